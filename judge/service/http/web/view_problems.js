// The list of problems: the chosen contest's, and then the rest.
import { get } from "./api.js";
import { contestCard, entryOf, label, ownState, withOwnRow } from "./contest.js";
import { card, h, link, muted, note, path, table } from "./dom.js";
import { badge, duration, limits, pill } from "./format.js";

function references(problem) {
  const one = (reference) =>
    h("span", { class: "reference", title: reference.file },
      badge(reference.verdict), " ", muted(duration(reference.time_ms)));
  return [problem.references.map(one), problem.status === "ready" && problem.error && pill("warn", "bad edit")];
}

// A row is a problem, with its `entry` in the contest if it has one.
function problemTable(page, rows, contest) {
  const title = ({ slug, title: text, status, entry }) => h("span", { class: "titled" },
    entry && label(entry),
    link(path`problems/${slug}`, h("b", null, text)),
    status !== "ready" && pill(status === "broken" ? "bad" : "busy", status));
  const columns = [
    { title: "Problem", class: "half", cell: title },
    { title: "You", class: "quarter", cell: (p) => ownState(p, contest) },
    { title: "Limits", class: "wide", cell: limits },
    { title: "Tests", class: "wide number", cell: (p) => p.test_count },
    ...(page.session.admin ? [{ title: "Reference", class: "wide", cell: references }] : []),
  ];
  return table(columns, rows, "No problems are open yet.");
}

function contestPart(page, contest, problems) {
  const rows = contest.problems.flatMap((entry) =>
    problems.filter(({ slug }) => slug === entry.slug).map((problem) => ({ ...problem, entry })));
  return [
    contestCard(page, contest),
    rows.length > 0 || contest.phase !== "before" ? card(null, problemTable(page, rows, contest))
      : note("plain", `The problems of ${contest.name} appear here when it starts.`),
  ];
}

export async function problemsView(page) {
  async function load() {
    const [{ problems }, contest] = await Promise.all([get("problems"), withOwnRow(page.contest)]);
    return { problems, contest };
  }
  function draw({ problems, contest }) {
    const rest = problems.filter(({ slug }) => !contest || !entryOf(contest, slug));
    return [
      contest && contestPart(page, contest, problems),
      (!contest || rest.length > 0) && card(contest && "Other problems", problemTable(page, rest)),
      problems.length > 0 && h("p", null, link("booklet", "Booklet for printing")),
    ];
  }
  const matters = (name, data) => name === "problem" || (name === "submission" && data.status !== "running");
  return [h("h1", null, "Problems"), await page.live(load, draw, matters)];
}
