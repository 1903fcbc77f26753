// A place where one piece of work at a time shows its progress, its Cancel button or its failure.

import { call, Failure, upload } from "./api.js";
import { fill, h } from "./dom.js";
import { failureNote } from "./messages.js";
import { QUICK, showProgress } from "./progress.js";

/** No answer, an old token, or a database that is away: the same call may work later. */
export const isPassing = (failure) => [0, 401, 503].includes(failure.status);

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
  async run(label, action, explain = () => false, isReplacing = false) {
    this.stop();
    const running = (this.running = new AbortController());
    const options = { job: crypto.randomUUID(), signal: running.signal };
    const timer = setTimeout(() => {
      if (running.signal.aborted) return;
      this.dimmed?.setAttribute("aria-busy", "true"); // not sooner: it has the whole result painted anew
      showProgress(this.element, label, options.job, running);
    }, QUICK);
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
    if (isReplacing) fill(this.dimmed);
    const again = () => this.run(label, action, explain, isReplacing);
    const retry = isPassing(failure) && h("button.small", { type: "button", onclick: again }, "Try again");
    if (wasCancelled)
      fill(this.element, h("p.quiet", { role: "status" }, `Cancelled. ${this.afterCancel}`.trim()));
    else if (!(failure instanceof Failure && explain(failure)))
      fill(this.element, failureNote(failure, retry));
    if (!wasCancelled && !(failure instanceof Failure)) reportError(failure);
    return false;
  }

  /** As `run`, for a new question: if it gets no answer, that of the last one must not stand under it. */
  replace(label, action, explain) {
    return this.run(label, action, explain, true);
  }
}
