// One problem: its statement, beside the workbench and the user's submissions.
import { get } from "./api.js";
import { cellOf, cellState, contestOf, countingNote, label } from "./contest.js";
import { button, card, fill, h, link, muted, note, path, pre, table } from "./dom.js";
import { limits, moment, pill, points, status } from "./format.js";
import { isFromJury } from "./news.js";
import { chosenStatement, drawSamples, drawStatement, languageChooser, loadMaths } from "./statement.js";
import { threadList } from "./view_clarifications.js";
import { workbench } from "./workbench.js";

const SHOWN_SUBMISSIONS = 10;

function declarations({ signature }) {
  const names = { cpp: "C++", java: "Java", python: "Python" };
  return signature && h("details", { class: "tools" },
    h("summary", null, "You may write a class with one method, in place of a program"),
    h("div", { class: "stack" }, Object.entries(signature.declarations).map(([name, text]) =>
      h("div", null, h("h3", null, names[name]), pre({ class: "messages" }, text)))));
}

function describe(problem, title, redraw) {
  const statement = drawStatement(problem);
  title.textContent = statement.title;
  const groups = (problem.groups || []).map((group) => `${group.name} (${points(group.points)})`);
  return [
    problem.error && note("warn", problem.status === "ready"
      ? `The last good revision is in use: ${problem.error}` : `This problem cannot be judged: ${problem.error}`),
    card(null,
      h("p", { class: "facts" }, pill("plain", limits(problem)),
        problem.test_count > 0 && pill("plain", `${problem.test_count} tests`),
        groups.map((group) => pill("plain", group)),
        languageChooser(problem.statements || [], (chosenStatement(problem) || {}).language, redraw),
        link(path`leaderboards/${problem.slug}`, "Leaderboard")),
      statement.element,
      drawSamples(problem),
      declarations(problem)),
  ];
}

// The best score so far on each subtask, which is what counts under the IOI's rule.
function subtaskCard(groups = [], cell) {
  const scores = cell && cell.subtasks;
  if (!scores || scores.length !== groups.length) return null;
  const toneOf = (score, most) => (score >= most ? "good" : score ? "warn" : "plain");
  return card("Your best on each subtask", h("p", { class: "facts", id: "subtasks" }, groups.map((group, index) =>
    pill(toneOf(scores[index], group.points), `${group.name}: ${points(scores[index])} / ${points(group.points)}`))));
}

function ownSubmissions(slug, submissions, edit) {
  const editButton = ({ id }) =>
    button("Edit", () => edit(id), { class: "small", "aria-label": `Edit submission ${id}` });
  const columns = [
    { title: "Id", cell: (s) => link(`submissions/${s.id}`, `#${s.id}`) },
    { title: "Result", cell: (s) => [status(s), (s.late || s.ignored) && [" ", muted("does not count")]] },
    { title: "Language", class: "wide", cell: (s) => s.language },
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
    const kind = !cell ? null : cell.solved ? "good" : cell.num_pending ? "accent" : cell.score ? "warn" : "bad";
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
    const { id } = contest.problems.find((one) => one.slug === slug);
    const { clarifications: all } = await get(path`contests/${contest.id}/clarifications?category=${id}`);
    return { id, messages: contest.role === "team" ? all : all.filter((one) => isFromJury(one) && !one.to_team_id) };
  }
  const draw = (data) => data && [
    threadList(page.contest, data.messages),
    page.contest.role === "team" &&
      h("p", { class: "tools" }, link(path`clarifications?problem=${data.id}`, "Ask the jury about this problem")),
  ];
  return page.live(load, draw, (name) => name === "clarification");
}

export async function problemView(page) {
  const slug = page.subject;
  const problem = {};
  const [mark, title, state, others, counting] = ["span", "span", "span", "div", "div"].map((tag) => h(tag));

  async function loadProblem() {
    const fresh = await get(path`problems/${slug}`);
    await loadMaths([fresh]);
    return { ...fresh, references: null, solved: null, tried: null };
  }
  const description = await page.live(loadProblem, function draw(fresh) {
    Object.assign(problem, { languages: undefined }, fresh);
    return describe(fresh, title, () => fill(description, draw(fresh)));
  }, (name, data) => name === "problem" && data.problem === slug);
  const bench = await workbench(page, problem);

  async function loadOwn() {
    const contest = contestOf(page, slug);
    const [{ submissions }, summary] = await Promise.all([
      get(path`submissions?problem=${slug}&mine=true&limit=${SHOWN_SUBMISSIONS + 1}`),
      contest && get(path`contests/${contest.id}`),
    ]);
    return { submissions, summary: contest && { ...contest, ...summary, now: null } };
  }
  function drawOwn({ submissions, summary }) {
    const entry = summary && summary.problems.find((one) => one.slug === slug);
    const cell = entry && cellOf(summary, entry);
    fill(mark, entry && [label(entry), " "]);
    fill(state, cellState(cell, entry));
    fill(counting, countingNote(summary));
    if (!others.contains(document.activeElement)) fill(others, entry && switcher(summary, slug));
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
  return [
    h("div", { class: "heading" }, h("div", { class: "titled" }, h("h1", null, mark, title), state), others),
    h("div", { class: "columns solving" },
      h("div", { class: "stack" }, description, questions),
      h("div", { class: "stack" }, counting, bench.element, own)),
  ];
}
