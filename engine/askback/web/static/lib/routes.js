// The address behind the # names a view and its parameters.

const given = new Map();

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

/** Parameters for a subset of ids, which is too long for an address and so lasts until a reload. */
export function hold(subset, label, notes = []) {
  const key = crypto.randomUUID().slice(0, 8);
  given.set(key, { subset, label, notes });
  return { given: key };
}

export function subsetIn(parameters) {
  return parameters.subset
    ? { subset: parameters.subset, label: parameters.subset, notes: [] }
    : given.get(parameters.given);
}
