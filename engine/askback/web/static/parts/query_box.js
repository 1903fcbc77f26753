// A box for a query: it grows with its text, completes names, and underlines the place of an error.

import { call } from "../lib/api.js";
import { fill, h, newId } from "../lib/dom.js";
import { number } from "../lib/format.js";
import { failureNote } from "../lib/messages.js";

const PAUSE = 40; // milliseconds without a key before names are asked for

export class QueryBox {
  /** With `entity`, the whole text is one entity's name. */
  constructor(label, placeholder, { entity = false } = {}) {
    Object.assign(this, { entity, completes: true, offered: [], chosen: -1 });
    this.list = h("ul.completions", {
      id: newId(),
      role: "listbox",
      "aria-label": "Completions",
      hidden: true,
      tabindex: -1,
    });
    this.problem = h("div", { id: newId() });
    this.mirror = h("div.mirror", { "aria-hidden": true });
    this.input = h("textarea", {
      rows: 1,
      placeholder,
      spellcheck: "false",
      autocapitalize: "off",
      role: "combobox",
      "aria-label": label,
      "aria-autocomplete": "list",
      "aria-expanded": false,
      "aria-controls": this.list.id,
      "aria-describedby": this.problem.id,
      oninput: () => this.typed(),
      onkeydown: (event) => this.pressed(event),
      onblur: () => this.close(),
      onclick: () => this.close(),
    });
    this.element = h("div.query-box", h("div.layers", this.mirror, this.input, this.list), this.problem);
    this.reflect();
  }

  get value() {
    return this.input.value;
  }

  set value(text) {
    this.input.value = text;
    this.reflect();
  }

  /** Shows a failure here, and returns true, if it points into a query. */
  explain(failure, ...remedies) {
    if (!failure.span) return false;
    const characters = [...this.value]; // the server counts characters, and not UTF-16 units
    const [before, wrong, after] = [
      [0, failure.span.start],
      [failure.span.start, failure.span.end],
      [failure.span.end],
    ].map((range) => characters.slice(...range).join(""));
    fill(this.mirror, before, h("mark", wrong || " "), after, " ");
    fill(this.problem, failureNote(failure, remedies));
    this.input.setAttribute("aria-invalid", "true");
    this.input.focus();
    this.input.setSelectionRange(before.length + wrong.length, before.length + wrong.length);
    return true;
  }

  reflect() {
    fill(this.mirror, this.value, " ");
    fill(this.problem);
    this.input.removeAttribute("aria-invalid");
    this.close();
  }

  typed() {
    const stale = this.offered;
    this.reflect();
    const text = this.value.slice(0, this.input.selectionStart);
    if (!this.completes || !text.trim()) return;
    this.list.hidden = !stale.length; // left standing until the next list comes, or it would flicker
    const { signal } = (this.asking = new AbortController());
    const ask = async () => {
      const offered = await call("views/complete", { text, entity: this.entity }).catch(() => []);
      if (!signal.aborted) this.offer(offered);
    };
    setTimeout(() => signal.aborted || ask(), PAUSE);
  }

  offer(offered) {
    Object.assign(this, { offered, chosen: -1 });
    const option = (completion, place) =>
      h(
        "li",
        {
          id: `${this.list.id}-${place}`,
          role: "option",
          onmousedown: (event) => (event.preventDefault(), this.accept(completion)),
        },
        h("span", completion.label),
        h("span.quiet", completion.uses === null ? "field" : number(completion.uses)),
      );
    fill(this.list, offered.map(option));
    this.list.hidden = !offered.length;
    this.input.setAttribute("aria-expanded", String(offered.length > 0));
    this.input.removeAttribute("aria-activedescendant");
  }

  close() {
    this.asking?.abort();
    Object.assign(this, { offered: [], chosen: -1 });
    this.list.hidden = true;
    this.input.setAttribute("aria-expanded", "false");
    this.input.removeAttribute("aria-activedescendant");
  }

  accept(completion) {
    if (!this.offered.includes(completion)) return;
    const end = this.input.selectionStart;
    const replaced = completion.replaces
      ? [...this.value.slice(0, end)].slice(-completion.replaces).join("")
      : "";
    this.input.setRangeText(completion.text, end - replaced.length, end, "end");
    if (completion.uses === null) this.typed();
    else this.reflect();
  }

  pressed(event) {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const count = this.offered.length;
    if (step && count)
      this.choose(this.chosen < 0 && step < 0 ? count - 1 : (this.chosen + step + count) % count);
    else if (["Enter", "Tab"].includes(event.key) && this.chosen >= 0) this.accept(this.offered[this.chosen]);
    else if (event.key === "Escape" && !this.list.hidden) this.close();
    else if (event.key === "Enter" && !event.shiftKey) {
      this.close();
      this.input.form.requestSubmit();
    } else {
      if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key)) this.close();
      return;
    }
    event.preventDefault();
  }

  choose(place) {
    this.chosen = place;
    [...this.list.children].forEach((option, other) =>
      option.setAttribute("aria-selected", String(other === place)),
    );
    this.input.setAttribute("aria-activedescendant", this.list.children[place].id);
  }
}
