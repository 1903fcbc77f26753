// Files that are dropped anywhere on the page.

/** `target()` gives the view that would take them now. */
export function acceptDrops(target) {
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  const { dataset } = document.body;
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    dataset.drop = target().dropHint;
  });
  addEventListener("dragleave", (event) => event.relatedTarget || delete dataset.drop);
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    delete dataset.drop;
    target().take(event.dataTransfer.files);
  });
}
