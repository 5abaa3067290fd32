// The daemon's API and its event stream.

const RETRY_MS = 1500;
const SILENCE_MS = 20000;

// Each tab holds its token in memory, so a request always speaks for the user whom the tab shows.
let token = null;

export function useToken(value) {
  token = value;
}

function authorization() {
  return token ? { Authorization: `Bearer ${token}` } : {};
}

export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

// crypto.randomUUID() exists only under HTTPS.
export function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

// Failures are errors with the daemon's message and, if it answered, a `status`. If it did not,
// they have `away`.
async function send(route, options) {
  const attempt = () => fetch(`api/v1/${route}`, options);
  const away = () => Object.assign(new Error("The judge cannot be reached."), { away: true });
  const reply = await attempt()
    .catch(() => pause(RETRY_MS).then(attempt))
    .catch(() => Promise.reject(away()));
  if (reply.ok) return reply;
  const { error } = await reply.json().catch(() => ({}));
  if (!error && reply.status > 500) throw away(); // A proxy answered in the daemon's place.
  throw Object.assign(new Error(error ? error.message : `HTTP ${reply.status}`), { status: reply.status });
}

// `headers` may replace the Idempotency-Key, so that a later retry is the same request.
export async function call(method, route, body, headers = {}) {
  const all = { ...authorization(), "Idempotency-Key": newKey(), ...headers };
  const reply = await send(route, { method, headers: all, body: JSON.stringify(body) });
  return reply.status === 204 ? {} : reply.json();
}

export const get = (route) => call("GET", route);

export async function getFile(route) {
  return (await send(route, { headers: authorization() })).blob();
}

// Waits until a submission, challenge or rejudge is done.
export async function finished(collection, thing) {
  while (thing.status !== "done") {
    thing = await get(`${collection}/${thing.id}?wait=true`);
    if (thing.status !== "done") await pause(RETRY_MS);
  }
  return thing;
}

// `method` is one of FileReader's. Unlike Blob.text(), its readAsText() heeds a byte order mark.
export function readFile(file, method) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(`${file.name} cannot be read; choose it again.`));
    reader[method](file);
  });
}

export const base64Of = async (file) => (await readFile(file, "readAsDataURL")).split(",")[1] || "";

// EventSource cannot send the token, so the stream is read with fetch().
async function readEvents(route, connection, listener) {
  const options = { headers: authorization(), signal: connection.signal };
  const reply = await fetch(`api/v1/${route}`, options);
  if (!reply.ok) return listener(reply.status === 401 ? "revoked" : "offline", {});
  listener("online", {});
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const watchdog = setTimeout(() => connection.abort(), SILENCE_MS);
    const { value, done } = await reader.read().finally(() => clearTimeout(watchdog));
    if (done) return undefined;
    const blocks = (rest + value).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const match = /event: (.*)\ndata: ([^\n]*)/.exec(block);
      if (match) listener(match[1], JSON.parse(match[2]));
    }
  }
}

// Calls `listener(name, data)` until the returned function is called. Besides the daemon's events
// it gets "online", after which anything may have changed, "offline" and "revoked".
export function listen(route, listener) {
  let connection = null;
  let stopped = false;
  (async () => {
    while (!stopped) {
      connection = new AbortController();
      await readEvents(route, connection, listener).catch(() => stopped || listener("offline", {}));
      await pause(RETRY_MS);
    }
  })();
  return () => {
    stopped = true;
    connection.abort();
  };
}
