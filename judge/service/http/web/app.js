// The router: it shows the view that the address names, and passes events on to it.
//
// A view is `async function (page)`, which gives elements with one <h1>. Declare it in ROUTES, and
// list its files in meson.build. If it throws, the error is shown and the view is tried again.
//   page.subject, .subjects, .query   the first "*" of the path, all of them, and URLSearchParams
//   page.session                      GET /session; null for a visitor, on a `public` route
//   page.contest, .contests           the chosen contest's summary (null in practice), and all
//   page.live(load, draw, matters)    a region that keeps itself up to date; see page.js
//   page.on(listener), .onClose(f)    events as (name, data), and the end of the view
//   page.reload()                     loads the session and the summaries again, after a change
//   page.remake()                     makes the view anew
// The summaries are already fresh when a view hears "online" (anything may have changed) or
// "contest" (also sent when a clock runs out). A visitor has no stream, and hears "online" every
// few seconds. A view is made anew when the user or the chosen contest changes, and `?contest=ID`
// in any address chooses that contest.
import { listen } from "./api.js";
import { fill, h, link, loadAsset, note } from "./dom.js";
import { drawClock, drawFrame, nextChange } from "./frame.js";
import { followNews, hearNews, setTitle, unread } from "./news.js";
import { Page } from "./page.js";
import { chooseContest, keepToken, loadState, now, signOut, state, tokenHasChanged, tryToken } from "./session.js";
import { signInView, switchView } from "./view_sign_in.js";

const RETRY_MS = 3000;

const isOrganiser = ({ session, contests }) =>
  session.admin || session.role === "judge" || contests.some(({ role }) => role && role !== "team");

const isAtLeisure = ({ contest }) => !contest || contest.phase === "ended";

const OF_CONTEST = { when: ({ contest }) => contest, public: true, quiet: true };
const ADMIN = ["admin.css"];
const BOARD = { assets: ["board.css"], public: true, quiet: true };

// `view` is a module, which is loaded on first use, and its export. These keys are optional:
// `tab` is its title in the navigation, where it shows if `when(state)`; `assets` are style sheets
// and scripts to load first; `public` needs no account; `bare` has no bar above it; and `quiet`
// need not hear of other teams' submissions.
const ROUTES = [
  { path: "problems", view: "view_problems.js problemsView", tab: "Problems", quiet: true },
  { path: "problems/*", view: "view_problem.js problemView", quiet: true, assets: ["editor.css"] },
  { path: "submissions", view: "view_submissions.js submissionsView", tab: "Submissions", assets: ADMIN },
  { path: "submissions/*", view: "view_submission.js submissionView", assets: ["editor.css"] },
  { path: "leaderboards", view: "view_rankings.js leaderboardView", tab: "Leaderboards", when: isAtLeisure },
  { path: "leaderboards/*", view: "view_rankings.js leaderboardView" },
  { path: "standings", view: "view_standings.js standingsView", tab: "Standings", ...BOARD },
  { path: "projector", view: "view_projector.js projectorView", bare: true, ...BOARD },
  { path: "compare/*/*", view: "view_compare.js compareView", assets: ADMIN },
  { path: "clarifications", view: "view_clarifications.js clarificationsView", tab: "Clarifications", ...OF_CONTEST },
  { path: "booklet", view: "view_booklet.js bookletView", quiet: true },
  { path: "admin", view: "view_admin.js adminView", tab: "Admin", when: isOrganiser, assets: ADMIN },
  { path: "admin/new", view: "view_admin_settings.js newContestView", assets: ADMIN },
  { path: "admin/settings", view: "view_admin_settings.js settingsView", assets: ADMIN },
  { path: "admin/contest", view: "view_admin_contest.js contestView", assets: ADMIN },
  { path: "admin/log", view: "view_admin_log.js logView", assets: ADMIN },
  { path: "admin/people", view: "view_admin_people.js peopleView", assets: ADMIN },
  { path: "admin/questions", view: "view_admin_questions.js questionsView", assets: ADMIN },
  { path: "admin/rejudges", view: "view_admin_rejudges.js rejudgesView", assets: ADMIN },
  { path: "admin/rejudges/*", view: "view_admin_rejudges.js rejudgeView", assets: ADMIN },
  { path: "admin/users", view: "view_admin_users.js usersView", assets: ADMIN },
];

const byId = (id) => document.getElementById(id);
let route = ROUTES[0];
let page = null;
let shownFor = null; // the user and the contest
let loaded = false;
let offered = null; // the token of a sign-in link, until the daemon has been asked about it
let refusal = null; // why a sign-in failed or ended, until it has been shown
let lacksModule = false;
let stream = { route: null, stop: () => null };

const audience = () => JSON.stringify([state.session && state.session.user, state.contest && state.contest.id]);

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function readAddress() {
  const [, path, query] = /^#?\/?([^?]*)\??(.*)/.exec(location.hash);
  const parts = path.replace(/\/$/, "").split("/").map(decoded);
  const fits = (pattern) => pattern.length === parts.length && pattern.every((p, i) => p === "*" || p === parts[i]);
  route = ROUTES.find((one) => fits(one.path.split("/"))) || ROUTES[0];
  const subjects = parts.filter((part, index) => route.path.split("/")[index] === "*");
  return { subjects, subject: subjects[0], query: new URLSearchParams(query) };
}

// A hidden tab lets its stream go, since a browser allows only six connections to one host.
function followEvents() {
  const events = route.quiet && state.session && !isOrganiser(state) ? "events?only=mine" : "events";
  const wanted = state.session && !document.hidden ? events : null;
  const user = state.session && state.session.user;
  if (wanted === stream.route && user === stream.user) return;
  stream.stop();
  stream = { route: wanted, user, stop: wanted ? listen(wanted, hear) : () => null };
}

function choose(id) {
  chooseContest(id);
  const section = route.path.split("/")[0];
  history.replaceState(null, "", `#/${ROUTES.some(({ path }) => path === section) ? section : ""}`);
  show();
}

function redrawFrame() {
  const shows = (one) => one.tab && (state.session || one.public) && (!one.when || one.when(state));
  const count = (path) => (path === "clarifications" ? unread().length : 0);
  const section = route.path.split("/")[0];
  const tab = ({ path, tab: title }) => ({ path, title, count: count(path), current: path === section });
  drawFrame(ROUTES.filter(shows).map(tab), { choose, signOut: () => show(signOut()) });
}

function updateFrame() {
  redrawFrame();
  followNews(redrawFrame);
  followEvents();
}

async function load() {
  try {
    refusal = (await loadState()) || refusal;
    loaded = true;
    byId("offline").hidden = true;
  } catch (error) {
    loaded = false;
    byId("offline").hidden = false;
    throw error;
  }
}

// Loads the state again, and then tells the view.
async function reload(name = "contest", data = {}) {
  if (!(await load().then(() => true, () => false))) return;
  if (page.failed || audience() !== shownFor) return void show();
  updateFrame();
  page.hear(name, data);
}

function hear(name, data) {
  hearNews(name, data);
  if (name === "offline") byId("offline").hidden = false;
  else if (name === "online" || name === "revoked") reload("online");
  else if (name === "contest" || (name === "problem" && page.failed)) reload(name, data);
  else page.hear(name, data);
}

// The token travels in the fragment, which no server sees, and leaves the address at once.
function takeLink() {
  const match = /^#token=(.*)/.exec(location.hash);
  if (!match) return;
  offered = decoded(match[1]);
  history.replaceState(null, "", "#/problems");
}

// A link is tried before it replaces anything. Gives a view if the user must be asked first.
async function useLink() {
  const token = offered;
  const session = await tryToken(token).catch((error) => {
    if (!error.status) throw error;
    refusal = error.message;
  });
  offered = null;
  if (!session) return null;
  refusal = null;
  const current = state.session;
  if (current && current.user !== session.user && isOrganiser(state)) {
    return switchView(current.user, session.user, token, show);
  }
  keepToken(token);
  await load();
  return null;
}

// A browser remembers that a module failed to load, so only a new document can try again.
async function loadView() {
  if (lacksModule) await load().then(() => new Promise(() => location.reload()));
  const [file, name] = route.view.split(" ");
  const lacking = () => {
    lacksModule = true;
    throw new Error("The judge cannot be reached.");
  };
  const [module] = await Promise.all([import(`./${file}`).catch(lacking), ...(route.assets || []).map(loadAsset)]);
  return module[name];
}

async function render(opening) {
  if (!loaded || tokenHasChanged()) await load();
  const question = offered !== null && await useLink();
  if (opening.closed) return null;
  if (opening.query.has("contest")) chooseContest(opening.query.get("contest"));
  shownFor = audience();
  updateFrame();
  if (question) return question;
  const notice = refusal;
  refusal = null;
  if (!state.session && !route.public) return signInView(notice, show);
  return [notice && note("bad", notice), await (await loadView())(opening)];
}

function failureView(opening, error) {
  if (!error.status && !error.away && !lacksModule) console.error(error);
  opening.failed = true;
  if (error.status === 401) loaded = false;
  opening.retries = !error.status || error.status === 401 || error.status >= 429;
  return [
    h("h1", null, { 403: "Not allowed", 404: "Not found" }[error.status] || "Not loaded yet"),
    note(error.status ? "bad" : "warn", error.message),
    h("p", null, "This view will load by itself as soon as it can. ", link("problems", "Back to the problems")),
  ];
}

async function show() {
  takeLink();
  if (page) page.close();
  const opening = (page = Object.assign(new Page(), readAddress(), { reload, remake: show }));
  const content = await render(opening).catch((error) => failureView(opening, error));
  if (opening.closed) return;
  document.body.classList.toggle("bare", Boolean(route.bare) && !opening.failed);
  document.body.classList.toggle("roomy", route.path === "problems/*");
  const main = fill(byId("main"), content);
  const heading = main.querySelector("h1");
  setTitle(heading ? `${heading.textContent} · judge` : "judge");
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  opening.open();
}

// Whatever no event will tell of: a clock that has run out, a failure, and all that a visitor sees.
let asked = 0;
function tick() {
  drawClock();
  const due = state.contests.some((contest) => nextChange(contest) && nextChange(contest) <= now());
  const polls = !loaded || page.retries || (!state.session && !document.hidden);
  if (Date.now() - asked < (due ? 1000 : RETRY_MS) || !(due || polls) || page.missed) return;
  asked = Date.now();
  reload(polls ? "online" : "contest");
}

byId("skip").addEventListener("click", () => byId("main").focus());
addEventListener("hashchange", show);
addEventListener("storage", () => tokenHasChanged() && reload("online"));
document.addEventListener("visibilitychange", followEvents);
setInterval(tick, 250);
show();
