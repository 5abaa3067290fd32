// Who is signed in, which contests there are, and which of them this tab has chosen.
import { call, get, useToken } from "./api.js";

export const state = {
  session: null, // GET /session, or null for a visitor
  contests: [], // the summaries of GET /contests, each with `virtualRuns` as well
  contest: null, // the chosen one of them, or null in practice
};

let skewMs = 0;
let loadedToken = null;

// The daemon's time, in milliseconds.
export const now = () => Date.now() + skewMs;

// A token in sessionStorage is for this tab alone. All other tabs share the one in localStorage.
const storedToken = () => sessionStorage.getItem("token") || localStorage.getItem("token");

export const tokenHasChanged = () => storedToken() !== loadedToken;

// Gives the session that a token would open, and changes nothing.
export async function tryToken(token) {
  const wrong = Object.assign(new Error("This sign-in link is wrong or has been revoked. " +
    "Check that you have all of it and nothing more, or ask the organiser for a new one."), { status: 401 });
  if (!/^[!-~]+$/.test(token)) throw wrong;
  return call("GET", "session", undefined, { Authorization: `Bearer ${token}` })
    .catch((error) => Promise.reject(error.status === 401 ? wrong : error));
}

export function keepToken(token, thisTabOnly) {
  sessionStorage.removeItem("token");
  (thisTabOnly ? sessionStorage : localStorage).setItem("token", token);
}

function forgetToken(token) {
  for (const storage of [sessionStorage, localStorage]) {
    if (storage.getItem("token") === token) storage.removeItem("token");
  }
}

export function signOut() {
  // The next person at this browser must not find the sign-ins that an organiser has made.
  const accounts = `accounts:${state.session.user}`;
  const question = "Signing out forgets the links and passwords that you have to hand out. Sign out?";
  if (JSON.parse(localStorage.getItem(accounts) || "[]").length && !confirm(question)) return;
  call("DELETE", "session").catch(() => null);
  localStorage.removeItem(accounts);
  forgetToken(loadedToken);
}

// The choice is the user's in this tab. "" stands for practice.
const choiceKey = () => `contest:${state.session ? state.session.user : ""}`;

// Until the user chooses, it is the one of their contests that is most pressing.
function chosenContest() {
  const { contests, contest: last } = state;
  const choice = sessionStorage.getItem(choiceKey());
  if (choice === "") return null;
  const own = contests.filter((one) => one.role || !state.session);
  const recent = (one) => one.phase === "ended" && (one.frozen || now() - Date.parse(one.end) < 6 * 3600e3);
  const tests = [
    (one) => one.phase === "running",
    (one) => one.virtualRuns,
    (one) => one.phase === "before" && one.start,
    recent,
    (one) => one.phase === "before",
    () => !state.session,
  ];
  const best = tests.map((test) => own.filter(test)).find((found) => found.length) || [];
  const kept = last && best.find((one) => one.id === last.id);
  return contests.find((one) => one.id === choice) || kept || best[0] || null;
}

export function chooseContest(id) {
  sessionStorage.setItem(choiceKey(), id || "");
  state.contest = chosenContest();
}

// Gives the daemon's refusal if the stored token is no longer good, and forgets that token.
async function load() {
  const token = storedToken();
  let refusal = null;
  const session = token && await tryToken(token).catch((error) => {
    if (error.status !== 401) throw error;
    forgetToken(token);
    refusal = "Your sign-in has ended or has been revoked.";
    return null;
  });
  loadedToken = session ? token : null;
  useToken(loadedToken);
  state.session = session;
  const { now: time, contests } = await get("contests");
  skewMs = Date.parse(time) - Date.now();
  const virtualRuns = ({ virtual }) => Boolean(virtual) && Date.parse(virtual.end) > now();
  state.contests = contests.map((contest) => ({ ...contest, virtualRuns: virtualRuns(contest) }));
  state.contest = chosenContest();
  return refusal;
}

// One load runs at a time, so that an older reply never replaces a newer one.
let running = Promise.resolve();
let next = null;

export function loadState() {
  if (next) return next;
  next = running.then(() => {
    next = null;
    return load();
  });
  running = next.catch(() => null);
  return next;
}
