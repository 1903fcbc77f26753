// Calls to the server. The token comes behind the # of the first address, and leaves it at once.

let token = null;

export function takeToken() {
  const given = location.hash.match(/^#token=([\w-]+)/)?.[1];
  if (given) history.replaceState(null, "", "/");
  try {
    if (given) localStorage.setItem("token", given);
    token = localStorage.getItem("token");
  } catch {
    token = given ?? token; // storage is switched off
  }
  return Boolean(given);
}

export class Failure extends Error {
  constructor({ cause, fix = "", span = null }, status) {
    super(cause);
    Object.assign(this, { fix, span, status });
  }
}

async function send(path, { method = "POST", body, type, job, signal }) {
  const headers = { Authorization: `Bearer ${token}` };
  if (type) headers["Content-Type"] = type;
  if (job) headers["X-Job"] = job;
  const response = await fetch(`/api/${path}`, { method, body, headers, signal }).catch((error) => {
    if (signal?.aborted) throw error;
    const fix = "if askback serve has stopped, start it again and open the address that it prints";
    throw new Failure(
      { cause: body instanceof File ? "the file could not be sent" : "the server does not answer", fix },
      0,
    );
  });
  const isJson = response.headers.get("content-type")?.includes("json");
  const result = await (isJson ? response.json() : response.blob());
  signal?.throwIfAborted();
  if (!response.ok) throw new Failure(result.error ?? { cause: response.statusText }, response.status);
  return result;
}

export const call = (name, values = {}, options = {}) =>
  send(name, { body: JSON.stringify(values), type: "application/json", ...options });

export const upload = (name, file, values = {}, options = {}) =>
  send(`${name}?${new URLSearchParams({ name: file.name, ...values })}`, { body: file, ...options });

export const jobStatus = (job) => send(`jobs/${job}`, { method: "GET" });
export const cancelJob = (job) => send(`jobs/${job}`, { method: "DELETE" });
