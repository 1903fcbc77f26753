// What a running job is doing, with its Cancel button.

import { cancelJob, jobStatus } from "./api.js";
import { fill, h } from "./dom.js";
import { number } from "./format.js";

export const QUICK = 300; // milliseconds: work that ends sooner shows nothing
const PATIENCE = 2500; // for cancelled work to hand in what it has

/** Shows in `element` how the job gets on, until `running` is aborted. Cancel aborts it too, in the end. */
export async function showProgress(element, label, job, running) {
  const [task, count, bar] = [
    h("span", { role: "status" }, label),
    h("span.quiet"),
    h("progress", { "aria-label": label }),
  ];
  const cancel = () => {
    button.textContent = "Stopping…";
    cancelJob(job).catch(() => {});
    setTimeout(() => running.abort(), PATIENCE);
  };
  const button = h("button.small", { type: "button", onclick: cancel }, "Cancel");
  fill(element, h("div.progress", bar, h("span.task", task, count), button));
  const started = performance.now() - QUICK;
  while (!running.signal.aborted) {
    const step = (await jobStatus(job).catch(() => null))?.steps.at(-1);
    const seconds = Math.floor((performance.now() - started) / 1000);
    if (task.textContent !== (step?.task ?? label)) task.textContent = step?.task ?? label;
    count.textContent = [step && amount(step), seconds && `${seconds} s`].filter(Boolean).join(" · ");
    if (step?.total && step.done) bar.value = step.done / step.total;
    else bar.removeAttribute("value");
    await new Promise((resolve) => setTimeout(resolve, QUICK));
  }
}

function amount({ done, total, unit }) {
  if (unit === "checks" || !(done || total)) return "";
  const shown = (count) => number(unit === "B" ? Math.round(count / 1e6) : count);
  return `${shown(done)}${total ? ` of ${shown(total)}` : ""} ${unit === "B" ? "MB" : unit}`;
}
