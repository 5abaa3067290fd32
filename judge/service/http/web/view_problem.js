// One problem: its statement, beside the workbench and the user's submissions.
import { get } from "./api.js";
import {
  cellOf, contestOf, countingNote, entryOf, isLate, label, ownState, runsForUser, withOwnRow,
} from "./contest.js";
import { button, card, fill, h, link, muted, note, path, pre, table } from "./dom.js";
import { counted, limits, moment, pill, points, status } from "./format.js";
import { contestRoute } from "./jury.js";
import { languageTitle } from "./languages.js";
import { isFromJury } from "./news.js";
import { redraw } from "./page.js";
import { chosenStatement, drawSamples, drawStatement, languageChooser, loadMaths } from "./statement.js";
import { threadList } from "./view_clarifications.js";
import { takesOutputs, workbench } from "./workbench.js";

const SHOWN_SUBMISSIONS = 10;

function declarations({ signature }) {
  const names = { cpp: "C++", java: "Java", python: "Python" };
  return signature && h("details", { class: "tools" },
    h("summary", null, "You may write a class with one method, in place of a program"),
    h("div", { class: "stack" }, Object.entries(signature.declarations).map(([name, text]) =>
      h("div", null, h("h3", null, names[name]), pre({ class: "messages" }, text)))));
}

function describe(problem, title, onLanguage, hasBoard) {
  const statement = drawStatement(problem);
  title.textContent = statement.title;
  const groups = (problem.groups || []).map((group) => `${group.name} (${points(group.points)})`);
  return [
    problem.error && note("warn", problem.status === "ready"
      ? `The last good revision is in use: ${problem.error}` : `This problem cannot be judged: ${problem.error}`),
    card(null,
      h("p", { class: "facts" }, !takesOutputs(problem) && pill("plain", limits(problem)),
        problem.test_count > 0 && pill("plain", counted(problem.test_count, "test")),
        groups.map((group) => pill("plain", group)),
        languageChooser(problem.statements || [], (chosenStatement(problem) || {}).language, onLanguage),
        hasBoard && link(path`leaderboards/${problem.slug}`, "Leaderboard")),
      statement.element,
      drawSamples(problem),
      declarations(problem)),
  ];
}

// The best score so far on each subtask, which is what counts under the IOI's rule.
function subtaskCard(groups = [], cell) {
  const scores = cell && cell.subtasks;
  if (!scores || !scores.length || scores.length !== groups.length) return null;
  const toneOf = (score, most) => (score >= most ? "good" : score ? "warn" : "plain");
  return card("Your best on each subtask", h("p", { class: "facts", id: "subtasks" }, groups.map((group, index) =>
    pill(toneOf(scores[index], group.points), `${group.name}: ${points(scores[index])} / ${points(group.points)}`))));
}

function ownSubmissions(slug, submissions, edit) {
  const editButton = ({ id }) =>
    button("Edit", () => edit(id), { class: "small", "aria-label": `Edit submission ${id}` });
  const columns = [
    { title: "Id", cell: (s) => link(`submissions/${s.id}`, `#${s.id}`) },
    { title: "Result", cell: (s) => [status(s), (isLate(s) || s.ignored) && [" ", muted("does not count")]] },
    { title: "Language", class: "wide", cell: (s) => languageTitle(s.language) },
    { title: "Sent", cell: (s) => moment(s.submitted_at) },
    ...(edit ? [{ title: h("span", { class: "unseen" }, "Edit"), class: "number", cell: editButton }] : []),
  ];
  return card("Your submissions",
    h("div", { id: "own" }, table(columns, submissions.slice(0, SHOWN_SUBMISSIONS), "No submissions yet.")),
    submissions.length > SHOWN_SUBMISSIONS &&
      h("p", null, link(path`submissions?problem=${slug}&mine=true&all=1`, "All your submissions to this problem")));
}

// The contest's other problems, each in the colour of the user's state on it.
function switcher(summary, slug) {
  function tab(entry) {
    const cell = cellOf(summary, entry);
    const kind = !cell ? null : cell.solved ? "good" : cell.num_pending ? "accent"
      : cell.score ? "warn" : cell.num_judged > 0 && "bad";
    const word = { good: ", solved", accent: ", being judged", warn: ", tried", bad: ", tried" }[kind] || "";
    const attributes = { href: `#/${path`problems/${entry.slug}`}`, class: kind, title: entry.name };
    return h("a", { ...attributes, "aria-current": entry.slug === slug && "page" },
      entry.label, cell && cell.solved && h("span", { "aria-hidden": "true" }, " ✓"),
      h("span", { class: "unseen" }, word));
  }
  return h("nav", { class: "switcher tools", "aria-label": "Problems" }, summary.problems.map(tab));
}

async function clarifications(page, slug) {
  async function load() {
    const contest = contestOf(page, slug);
    if (!contest) return null;
    const { id } = entryOf(contest, slug);
    const { clarifications: all } = await get(contestRoute(contest, path`/clarifications?category=${id}`));
    const messages = contest.role === "team" ? all : all.filter((one) => isFromJury(one) && !one.to_team_id);
    return { contest: { ...contest, now: null }, id, messages };
  }
  const draw = (data) => data && [
    threadList(data.contest, data.messages),
    data.contest.role === "team" && h("p", { class: "tools" },
      link(path`clarifications?contest=${data.contest.id}&problem=${data.id}`, "Ask the jury about this problem")),
  ];
  return page.live(load, draw, (name) => name === "clarification");
}

export async function problemView(page) {
  const slug = page.subject;
  const problem = {};
  const [mark, title, state, others, counting] = ["span", "span", "span", "div", "div"].map((tag) => h(tag));
  let bench = null;

  async function loadProblem() {
    const fresh = await get(path`problems/${slug}`);
    await loadMaths([fresh]);
    return { ...fresh, references: null, solved: null, tried: null, hasBoard: !runsForUser(contestOf(page, slug)) };
  }
  const description = await page.live(loadProblem, function draw(fresh) {
    if (bench && takesOutputs(fresh) !== takesOutputs(problem)) page.remake();
    Object.assign(problem, { languages: undefined }, fresh);
    if (bench && bench.update) bench.update();
    return describe(fresh, title, () => fill(description, draw(fresh)), fresh.hasBoard);
  }, (name, data) => name === "problem" && data.problem === slug);
  bench = await workbench(page, problem);

  async function loadOwn() {
    const contest = contestOf(page, slug);
    const [{ submissions }, summary, { solved, tried }] = await Promise.all([
      get(path`submissions?problem=${slug}&mine=true&limit=${SHOWN_SUBMISSIONS + 1}`),
      withOwnRow(contest),
      runsForUser(contest) ? {} : get(path`problems/${slug}`),
    ]);
    return { submissions, summary, practice: { slug, solved, tried } };
  }
  function drawOwn({ submissions, summary, practice }) {
    const entry = summary && entryOf(summary, slug);
    fill(mark, entry && [label(entry), " "]);
    fill(state, ownState(practice, summary));
    fill(counting, countingNote(summary, page.contest));
    redraw(others, entry && switcher(summary, slug));
    const cell = entry && cellOf(summary, entry);
    return [subtaskCard(problem.groups, cell), ownSubmissions(slug, submissions, bench.edit)];
  }
  const [own, questions] = await Promise.all([
    page.live(loadOwn, drawOwn, (name, data) => name === "submission" && data.problem === slug),
    clarifications(page, slug),
  ]);
  if (page.query.has("edit") && bench.edit && !page.closed) {
    history.replaceState(null, "", `#/${path`problems/${slug}`}`);
    await bench.edit(page.query.get("edit"));
  }
  const jump = button("Solve ↓", () => bench.element.scrollIntoView(), { class: "small jump tools" });
  return h("div", { class: "columns solving" },
    h("div", { class: "stack" }, others, h("div", { class: "titled" }, h("h1", null, mark, title), state, jump),
      description, questions),
    h("div", { class: "stack desk" }, counting, bench.element, own));
}
