// The frame around the organiser's views.
import { tabs } from "./controls.js";
import { h, link } from "./dom.js";
import { pill } from "./format.js";
import { addressedContest, contestAddress, mayObserve } from "./jury.js";

export function phasePills({ phase, start, frozen, state: { finalized } }) {
  const [kind, text] = phase === "running" ? ["good", "running"]
    : phase === "before" ? ["accent", start ? "scheduled" : "not scheduled"]
      : ["plain", finalized ? "final" : "ended"];
  return [pill(kind, text), frozen && [" ", pill("warn", "frozen")]];
}

// Puts the tabs above a view. `current` is the route of its tab.
export async function adminFrame(page, current, ...content) {
  function entries() {
    const { contest, session } = page;
    const own = (route, text) => mayObserve(contest) && [contestAddress(contest, route), text, route === current];
    const general = (route, text) => [route, text, route === current];
    const open = contest && contest.open_questions;
    return [
      general("admin", "Overview"),
      own("admin/contest", "Contest"),
      own("admin/people", "Teams"),
      own("admin/questions", open ? `Questions (${open})` : "Questions"),
      own("admin/log", "Log"),
      session.admin && general("admin/rejudges", "Rejudges"),
      session.admin && general("admin/users", "Users"),
    ];
  }
  page.on((name) => name === "clarification" && page.reload());
  return [await page.live(entries, (list) => tabs("Organiser", list)), content];
}

export function refuse(message) {
  throw Object.assign(new Error(message), { status: 403 });
}

// The chosen contest, of whose jury the user must be.
export function juryContest(page) {
  if (!addressedContest(page)) refuse("This view needs a contest. Choose one in the bar above.");
  return mayObserve(page.contest) ? page.contest : refuse(`You are not on the jury of ${page.contest.name}.`);
}

export const contestByline = (page) => page.live(() => page.contest.name,
  (name) => h("p", { class: "byline" }, "in ", link(contestAddress(page.contest, "admin/contest"), name)));
