// The bar above every view: navigation, the choice of contest, its clock and the account.
import { button, fill, h, link, select } from "./dom.js";
import { countdown } from "./format.js";
import { now, state } from "./session.js";

const LAST_MINUTES_MS = 5 * 60000;

const byId = (id) => document.getElementById(id);
const drawn = new Map();

// Leaves a part alone unless its data has changed, since it may hold the focus.
function drawPart(id, data, draw) {
  if (drawn.get(id) !== JSON.stringify(data)) fill(byId(id), draw());
  drawn.set(id, JSON.stringify(data));
}

// The next moment at which a contest changes by itself for this viewer, or null.
export function nextChange(contest) {
  const times = [contest.start, contest.end, contest.virtual && contest.virtual.end];
  const pending = [contest.phase === "before", contest.phase === "running", contest.virtualRuns];
  const time = times.find((one, index) => one && pending[index]);
  return time ? Date.parse(time) : null;
}

export function drawClock() {
  const { contest } = state;
  const left = contest && nextChange(contest) && Math.max(nextChange(contest) - now(), 0);
  const text = !contest ? ""
    : contest.phase === "before" ? (contest.start ? `starts in ${countdown(left)}` : "not scheduled")
      : contest.phase === "running" ? `${countdown(left)} left`
        : contest.virtualRuns ? `virtual, ${countdown(left)} left` : "ended";
  const clock = byId("clock");
  clock.classList.toggle("urgent", text.endsWith("left") && left < LAST_MINUTES_MS);
  if (clock.textContent !== text) clock.textContent = text;
}

// `tabs` holds {path, title, count, current}, where `count` is of what is unread.
export function drawFrame(tabs, { choose, signOut }) {
  const { session, contests, contest } = state;
  drawPart("navigation", tabs, () => tabs.map(({ path, title, count, current }) =>
    h("a", { href: `#/${path}`, "aria-current": current && "page" }, title,
      count > 0 && h("span", { class: "count" }, count, h("span", { class: "unseen" }, " unread")))));
  const choices = [...contests.map(({ id, name }) => [id, name]), ...(session ? [["", "Practice"]] : [])];
  const chosen = contest ? contest.id : "";
  drawPart("chooser", choices, () => {
    const chooser = select("contest", choices);
    chooser.setAttribute("aria-label", "Contest");
    chooser.addEventListener("change", () => choose(chooser.value));
    return contests.length > 0 && chooser;
  });
  if (contests.length) byId("chooser").firstChild.value = chosen;
  drawPart("account", session && session.user, () => (session
    ? [h("span", { class: "name" }, session.user), button("Sign out", signOut)]
    : link("problems", "Sign in")));
  drawClock();
}
