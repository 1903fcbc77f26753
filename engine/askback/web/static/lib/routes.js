// The address behind the # names a view and its parameters.

import { recall, remember } from "./session.js";

const given = new Map();
const stored = new Set();

export function address(view, parameters = {}) {
  const filled = Object.entries(parameters).filter(([, value]) => value != null && value !== "");
  return `#/${view}${filled.length ? `?${new URLSearchParams(filled)}` : ""}`;
}

export function currentRoute() {
  const [, view, query] = location.hash.match(/^#\/(\w+)\??(.*)/) ?? [];
  return { view, parameters: Object.fromEntries(new URLSearchParams(query)) };
}

/** Goes there, and runs the view even if it shows that already. */
export function go(view, parameters) {
  if (address(view, parameters) !== location.hash) history.pushState(null, "", address(view, parameters));
  dispatchEvent(new Event("navigate"));
}

/** Parameters for a subset of ids, which is too long for an address. */
export function hold(subset, label, notes = []) {
  const key = crypto.randomUUID().slice(0, 8);
  given.set(key, { subset, label, notes });
  return { given: key };
}

/** Ids are stored only once they are used: many are held for links that nobody follows. */
export function subsetIn({ subset, given: key }) {
  if (subset) return { subset, label: subset, notes: [] };
  if (!key) return null;
  if (!given.has(key)) given.set(key, recall(key));
  else if (!stored.has(key)) remember(key, given.get(key));
  stored.add(key);
  return given.get(key);
}
