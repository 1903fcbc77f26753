// A place where one piece of work at a time shows its progress, its Cancel button or its failure.

import { call, cancelJob, Failure, jobStatus, upload } from "./api.js";
import { fill, h } from "./dom.js";
import { number, sentence } from "./format.js";

const QUICK = 300; // milliseconds: work that ends sooner shows nothing
const PATIENCE = 2500; // for cancelled work to hand in what it has

export function failureNote(failure, ...remedies) {
  return h(
    "div.failure",
    { role: "alert" },
    h("strong", sentence(failure.message)),
    failure.fix && h("span", sentence(failure.fix)),
    remedies,
  );
}

export class Work {
  /** `dimmed` is the element whose content the work will replace. */
  constructor(dimmed = null, afterCancel = "") {
    Object.assign(this, { dimmed, afterCancel, element: h("div.work") });
  }

  stop() {
    this.running?.abort();
    this.running = null;
    this.dimmed?.removeAttribute("aria-busy");
    fill(this.element);
  }

  /**
   * Runs `action({call, upload})` in place of any earlier one. Resolves to whether it got to its end.
   * `explain(failure)` may show a failure elsewhere, and then returns true.
   */
  async run(label, action, explain = () => false) {
    this.stop();
    const running = (this.running = new AbortController());
    const options = { job: crypto.randomUUID(), signal: running.signal };
    const timer = setTimeout(() => this.follow(label, options.job, running), QUICK);
    this.dimmed?.setAttribute("aria-busy", "true");
    let failure = null;
    try {
      await action({
        call: (name, values) => call(name, values, options),
        upload: (name, file, values) => upload(name, file, values, options),
      });
    } catch (error) {
      failure = error;
    }
    clearTimeout(timer);
    if (this.running !== running) return false;
    const wasCancelled = running.signal.aborted || failure?.status === 499;
    this.stop();
    if (!failure) return true;
    if (wasCancelled)
      fill(this.element, h("p.quiet", { role: "status" }, `Cancelled. ${this.afterCancel}`.trim()));
    else if (!(failure instanceof Failure && explain(failure))) fill(this.element, failureNote(failure));
    if (!wasCancelled && !(failure instanceof Failure)) reportError(failure);
    return false;
  }

  async follow(label, job, running) {
    if (this.running !== running) return;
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
    fill(this.element, h("div.progress", bar, h("span.task", task, count), button));
    const started = performance.now() - QUICK;
    while (this.running === running) {
      const step = (await jobStatus(job).catch(() => null))?.steps.at(-1);
      const seconds = Math.floor((performance.now() - started) / 1000);
      if (task.textContent !== (step?.task ?? label)) task.textContent = step?.task ?? label;
      count.textContent = [step && amount(step), seconds && `${seconds} s`].filter(Boolean).join(" · ");
      if (step?.total && step.done) bar.value = step.done / step.total;
      else bar.removeAttribute("value");
      await new Promise((resolve) => setTimeout(resolve, QUICK));
    }
  }
}

function amount({ done, total, unit }) {
  if (unit === "checks" || !(done || total)) return "";
  const shown = (count) => number(unit === "B" ? Math.round(count / 1e6) : count);
  return `${shown(done)}${total ? ` of ${shown(total)}` : ""} ${unit === "B" ? "MB" : unit}`;
}
