// What a user types and sends, kept so that neither a closed tab nor a lost reply loses it.
import { call, newKey } from "./api.js";
import { state } from "./session.js";

// A browser has room for about five million, and the drafts of solutions come first.
const MAX_SPARE_CHARACTERS = 250000;

// A value that outlasts the tab. Setting undefined removes it. set() throws if there is no room,
// and offer() is for what the page can do without.
export function stored(name) {
  const key = `${name}:${state.session.user}`;
  const set = (value) =>
    (value === undefined ? localStorage.removeItem(key) : localStorage.setItem(key, JSON.stringify(value)));
  function offer(value) {
    try {
      set((JSON.stringify(value) || "").length > MAX_SPARE_CHARACTERS ? undefined : value);
    } catch {
      set(undefined);
    }
  }
  return { get: () => JSON.parse(localStorage.getItem(key)), set, offer };
}

// Keeps what is typed into a control. The returned function empties it.
export function keepDraft(control, name) {
  const draft = stored(`typed:${name}`);
  control.value = draft.get() || control.value;
  control.addEventListener("input", () => draft.offer(control.value || undefined));
  return () => {
    control.value = "";
    draft.set(undefined);
  };
}

// Until a reply has come, the same request keeps its key, so that sending it again does it once.
export async function postOnce(route, body) {
  const unanswered = stored(`unanswered:${route}`);
  const request = JSON.stringify(body);
  const last = unanswered.get();
  const key = last && last.request === request ? last.key : newKey();
  unanswered.offer({ request, key });
  const reply = await call("POST", route, body, { "Idempotency-Key": key });
  unanswered.set(undefined);
  return reply;
}
