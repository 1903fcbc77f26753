// Calls to the server. The token comes behind the # of the first address, and leaves it at once.

let lastGiven = null; // for where storage is switched off

/** `view` takes the token's place in the address. */
export function takeToken(view = "") {
  const given = location.hash.match(/^#token=([\w-]+)/)?.[1];
  if (!given) return false;
  history.replaceState(null, "", `/${view}`);
  try {
    localStorage.setItem("token", given);
  } catch {
    lastGiven = given;
  }
  return true;
}

/** Read at each call: after a restart of the server, another tab may have brought the new one. */
function token() {
  try {
    return lastGiven ?? localStorage.getItem("token");
  } catch {
    return null;
  }
}

const LOCKED = {
  cause: "this page needs its token",
  fix: "open the whole address that askback serve printed. Each start has a new one",
};
const GONE = {
  cause: "the server does not answer",
  fix: "if askback serve has stopped, start it again and open the address that it prints",
};
const UNSENT = {
  cause: "the file could not be sent",
  fix: "a folder must be zipped first. Else see that the file is still there, and askback serve still runs",
};

export class Failure extends Error {
  constructor({ cause, fix = "", span = null }, status) {
    super(cause);
    Object.assign(this, { fix, span, status });
  }
}

async function send(path, { method = "POST", body, type, job, signal }) {
  const headers = { Authorization: `Bearer ${token()}` };
  if (type) headers["Content-Type"] = type;
  if (job) headers["X-Job"] = job;
  const response = await fetch(`/api/${path}`, { method, body, headers, signal }).catch((error) => {
    if (signal?.aborted) throw error;
    throw new Failure(body instanceof File ? UNSENT : GONE, 0);
  });
  if (response.status === 401) throw new Failure(LOCKED, 401);
  const isJson = response.headers.get("content-type")?.includes("json");
  const result = await (isJson ? response.json() : response.blob());
  signal?.throwIfAborted();
  if (!response.ok) throw new Failure(result.error ?? { cause: response.statusText }, response.status);
  return result;
}

export const call = (name, values = {}, options = {}) =>
  send(name, { body: JSON.stringify(values), type: "application/json", ...options });

/** The server takes no name that some system could read as a path, or find too long. */
const plainName = (file) => {
  const letters = [...file.name.replace(/[\\/:]|(?! )[\p{C}\p{Z}]/gu, "_")];
  while (new TextEncoder().encode(letters.join("")).length > 200) letters.shift();
  return letters.join("");
};

export const upload = (name, file, values = {}, options = {}) =>
  send(`${name}?${new URLSearchParams({ name: plainName(file), ...values })}`, { body: file, ...options });

export const jobStatus = (job) => send(`jobs/${job}`, { method: "GET" });
export const cancelJob = (job) => send(`jobs/${job}`, { method: "DELETE" });
