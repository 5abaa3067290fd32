// Tells of verdicts, the jury's messages and the clock, on screen and in the tab's title. It never
// takes the focus.
import { get } from "./api.js";
import { contestOf, entryOf, isLate } from "./contest.js";
import { h, link } from "./dom.js";
import { VERDICTS, earnsPart, points, verdictTone } from "./format.js";
import { contestRoute } from "./jury.js";
import { state } from "./session.js";
import { stored } from "./stored.js";

const SHOWN_MS = 8000;
const MAX_SHOWN = 3;
const BUSY_POLL_MS = 2000;
const IDLE_POLL_MS = 20000;

let title = "judge";
let headline = "";
let user = null;
let results = new Map(); // of the user's submissions, by id; null until there is one
let hasResults = false;
let inbox = { contest: null, ids: [] }; // the jury's messages
let watched = null; // the chosen contest, as it last was
let polled = 0;
let onUnread = () => null;

function drawTitle() {
  document.title = headline ? `${headline} · ${title}` : title;
}

export function setTitle(text) {
  title = text;
  drawTitle();
}

function announce(kind, short, route, text) {
  const list = document.getElementById("news");
  const item = h("p", { class: kind, onclick: () => item.remove() }, link(route, text));
  list.append(item);
  if (list.children.length > MAX_SHOWN) list.firstChild.remove();
  const expire = () => (document.hidden || item.matches(":hover, :focus-within") ? later() : item.remove());
  const later = () => setTimeout(expire, SHOWN_MS);
  later();
  headline = short;
  drawTitle();
}

function isOwn({ user: sender, contest: id, team_id: team }) {
  return sender === user || state.contests.some((one) => one.id === id && one.team && one.team.id === team);
}

// Announces a result of the user or their team, unless it is known already.
export function learn(submission, isOld = false) {
  const { id, problem, status, result } = submission;
  if (!isOwn(submission) || (!result && results.has(id))) return;
  const outcome = result ? `${result.verdict} ${result.score}` : null;
  const isNews = status === "done" && !isOld && results.get(id) !== outcome;
  results.set(id, outcome);
  if (!isNews) return;
  const score = earnsPart(result) && `${points(result.score)} points`;
  const contest = contestOf(state, problem);
  const entry = contest && entryOf(contest, problem);
  const name = entry ? `${entry.label}. ${entry.name || problem}` : problem;
  announce(verdictTone(result), score || result.verdict, `submissions/${id}`,
    `${score || VERDICTS[result.verdict]} on ${name}${isLate(submission) ? ", too late to count" : ""}`);
}

async function checkResults() {
  const [asker, isFirst] = [user, !hasResults];
  const { submissions } = await get("submissions?mine=true&limit=20");
  if (asker !== user) return;
  submissions.reverse().forEach((one) => learn(one, isFirst && results.get(one.id) !== null));
  hasResults = true;
}

const seenStore = (contest) => stored(`seen:${contest}`);

export function unread() {
  if (!state.session || !state.contest || inbox.contest !== state.contest.id) return [];
  const seen = seenStore(inbox.contest).get() || [];
  return inbox.ids.filter((id) => !seen.includes(id));
}

export const isFromJury = (message) => !message.from_team_id;

// Marks the jury's messages as read, and gives the ids of those that were new.
export function markRead(contest, clarifications) {
  const seen = seenStore(contest).get() || [];
  const fresh = clarifications.filter(isFromJury).map(({ id }) => id).filter((id) => !seen.includes(id));
  seenStore(contest).offer([...seen, ...fresh]);
  onUnread();
  return fresh;
}

async function checkInbox() {
  const { contest } = state;
  if (!contest || contest.role !== "team") return;
  const { clarifications } = await get(contestRoute(contest, "/clarifications"));
  const messages = clarifications.filter(isFromJury);
  const known = inbox.contest === contest.id ? inbox.ids : null;
  inbox = { contest: contest.id, ids: messages.map(({ id }) => id) };
  for (const { text, to_team_id: team } of messages.filter(({ id }) => known && !known.includes(id))) {
    const kind = team ? "Answer" : "Announcement";
    announce("accent", kind, "clarifications", `${kind}: ${text.length > 120 ? `${text.slice(0, 120)}…` : text}`);
  }
  onUnread();
}

function checkClock() {
  const [was, now] = [watched, state.contest];
  watched = now;
  if (!was || !now || was.id !== now.id || now.phase === "before") return;
  const tell = (short, text) => announce("accent", short, "problems", `${now.name} ${text}`);
  const end = new Date(now.end).toLocaleTimeString(undefined, { timeStyle: "short" });
  if (now.phase === "ended" && was.phase !== "ended") tell("Ended", "has ended");
  else if (was.phase === "before") tell("Started", "has started");
  else if (now.phase === "running" && was.end !== now.end) tell("New end", `now ends at ${end}`);
}

// The next "online" or poll makes up for a failure.
const attempt = (check) => check().catch((error) => error.status || error.away || console.error(error));

// For the router to call when the user or the contest may have changed.
export function followNews(redraw) {
  const current = state.session && state.session.user;
  onUnread = redraw;
  if (current !== user) {
    user = current;
    results = new Map();
    hasResults = false;
    inbox = { contest: null, ids: [] };
    watched = null;
    headline = "";
    document.getElementById("news").replaceChildren();
  }
  if (user) checkClock();
  if (user && state.contest && inbox.contest !== state.contest.id) attempt(checkInbox);
}

export function hearNews(name, data) {
  if (!user) return;
  if (name === "submission") learn(data);
  if (name === "online") attempt(checkResults);
  if (name === "online" || (name === "clarification" && !data.question)) attempt(checkInbox);
}

// A hidden tab has no stream, and it is the one whose title matters most.
function poll() {
  const waits = [...results.values()].includes(null);
  if (!user || !document.hidden) return;
  if (waits) attempt(checkResults);
  if (Date.now() - polled < IDLE_POLL_MS || !state.contest || state.contest.phase === "ended") return;
  polled = Date.now();
  attempt(checkInbox);
}

// A key or a click shows that the user is back.
function acknowledge() {
  headline = "";
  drawTitle();
}

setInterval(poll, BUSY_POLL_MS);
addEventListener("keydown", acknowledge, true);
addEventListener("pointerdown", acknowledge, true);
addEventListener("storage", () => onUnread());
