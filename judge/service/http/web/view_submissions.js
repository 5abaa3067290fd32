// Everyone's submissions, with filters.
import { get } from "./api.js";
import { checkbox, input, problemSelect } from "./controls.js";
import { button, card, field, form, h, link, path, select, table } from "./dom.js";
import { VERDICTS, duration, moment, pill, status } from "./format.js";
import { contestRoute, mayJudge, mayObserve, publicRoute, teamName } from "./jury.js";
import { fold, matcher } from "./names.js";
import { rulingButton } from "./rulings.js";

const PAGE_ROWS = 50;
const MAX_SUGGESTIONS = 20;
const FILTERS = ["problem", "verdict", "team", "mine", "before"]; // those that the daemon takes as they are

// To those who may not see it, a frozen result looks queued.
function result(submission) {
  const marks = ["late", "ignored", "overridden"].filter((mark) => submission[mark]);
  const isWithheld = submission.frozen && !submission.result && submission.status === "queued";
  return [isWithheld ? pill("plain", "pending") : status(submission), marks.map((mark) => [" ", pill("plain", mark)])];
}

const COLUMNS = [
  { title: "Id", cell: (s) => link(`submissions/${s.id}`, `#${s.id}`) },
  { title: "User", class: "name", cell: (s) => s.user },
  { title: "Problem", cell: (s) => link(path`problems/${s.problem}`, s.problem) },
  { title: "Result", cell: result },
  { title: "Time", class: "wide number", cell: ({ result: r }) => r && r.time_ms !== null && duration(r.time_ms) },
  { title: "Bytes", class: "wide number", cell: (s) => s.source_bytes },
  { title: "Language", class: "wide", cell: (s) => s.language },
  { title: "Sent", class: "wide", cell: (s) => moment(s.submitted_at) },
];

export function submissionTable(submissions, titles) {
  return table(COLUMNS.filter((column) => titles.includes(column.title)), submissions, "No submissions yet.");
}

// This view's address with some filters changed. An empty value removes one.
function addressWith(query, changes) {
  const entries = Object.entries({ ...Object.fromEntries(query), before: "", ...changes });
  return `submissions?${new URLSearchParams(entries.filter(([, value]) => value))}`;
}

// Each user whom the viewer can know of, with the name of their team.
async function knownUsers({ session, contest }) {
  const names = session.admin ? (await get("users")).users.map((user) => user.name)
    : (await get("submissions?limit=1000")).submissions.map((submission) => submission.user);
  const { teams = [], accounts = [] } = mayObserve(contest) ? await get(contestRoute(contest, "/people")) : {};
  const teamNames = new Map(teams.map((team) => [team.id, teamName(team)]));
  const members = accounts.map((one) => [one.username, teamNames.get(one.team_id)]);
  return [...new Map([...names.map((name) => [name]), ...members])];
}

// The daemon filters by a whole name. This gives the users whom part of one may mean.
async function usersMeant(page, part) {
  if ((await get(path`submissions?limit=1&user=${part}`)).submissions.length) return [part];
  const matches = matcher(part);
  const found = (await knownUsers(page)).filter((names) => matches(...names));
  const whole = found.filter((names) => names.some((name) => name && fold(name) === fold(part)));
  return (whole.length ? whole : found).map(([name]) => name);
}

// A scoreboard links here with a team, which this names.
async function teamBox({ query, contest }) {
  const id = query.get("team");
  const team = await get(publicRoute(contest, path`/teams/${id}`))
    .catch((error) => (error.status ? { name: id } : Promise.reject(error)));
  return checkbox("team", h("span", { class: "name" }, `Only the team ${teamName(team)}`), true);
}

async function filterForm(page) {
  const { query, contest } = page;
  function apply() {
    const { problem, verdict, user, team, mine, all } = element.elements;
    const ifTicked = (box, value) => (box && box.checked ? value : "");
    location.hash = `#/${addressWith(query, {
      problem: problem.value,
      verdict: verdict.value,
      user: user.value.trim(),
      team: all && !all.checked && ifTicked(team, query.get("team")),
      mine: ifTicked(mine, "true"),
      all: ifTicked(all, "1"),
    })}`;
  }
  const element = form("filter", apply,
    h("div", { class: "row" },
      field("Problem", await problemSelect(page, "Any", query.get("problem"))),
      field("Verdict", select("verdict", [["", "Any"], ...Object.entries(VERDICTS)], query.get("verdict"))),
      field("User", input("user", query.get("user"), { placeholder: "Part of a name" })),
      contest && query.has("team") && await teamBox(page),
      checkbox("mine", "Only mine", query.has("mine")),
      contest && checkbox("all", "Also outside this contest", query.has("all")),
      h("button", null, "Filter")));
  return element;
}

// Two ticked submissions can be compared. Ticks last while the filters change.
const ticked = new Set();

function comparer() {
  const inOrder = () => [...ticked].sort((a, b) => a - b);
  const compare = button("", () => {
    location.hash = `#/compare/${inOrder().join("/")}`;
  }, { class: "small" });
  function update() {
    compare.disabled = ticked.size !== 2;
    const [one, other] = inOrder().map((id) => `#${id}`);
    compare.textContent = one ? `Compare ${one} and ${other || "…"}` : "Tick two to compare";
    document.querySelectorAll(".tick").forEach((box) => Object.assign(box, { checked: ticked.has(Number(box.value)) }));
  }
  function toggle(id) {
    if (!ticked.delete(id)) ticked.add(id);
    if (ticked.size > 2) ticked.delete([...ticked][0]);
    update();
  }
  update();
  const box = ({ id }) => h("input", {
    type: "checkbox", class: "tick", value: id, checked: ticked.has(id), "aria-label": `Compare ${id}`,
    onchange: () => toggle(id),
  });
  return { button: compare, column: { title: h("span", { class: "unseen" }, "Compare"), cell: box } };
}

export async function submissionsView(page) {
  const { query, contest } = page;
  const comparing = comparer();
  const userColumn = { ...COLUMNS[1], cell: (s) => link(addressWith(query, { user: s.user }), s.user) };
  const columns = [comparing.column, COLUMNS[0], userColumn, ...COLUMNS.slice(2)];
  if (page.contests.some(mayJudge)) {
    const title = h("span", { class: "unseen" }, "Ruling");
    columns.push({ title, class: "wide", cell: (s) => rulingButton(page, s) });
  }
  const filters = new URLSearchParams([...query].filter(([key]) => FILTERS.includes(key)));
  if (contest && !query.has("all")) filters.set("contest", contest.id);
  else filters.delete("team");
  const part = (query.get("user") || "").trim();
  let users = [];
  async function load() {
    if (part && users.length !== 1) users = await usersMeant(page, part);
    if (part && users.length !== 1) return { users };
    return { users, ...await get(`submissions?limit=${PAGE_ROWS}&${filters}${part && path`&user=${users[0]}`}`) };
  }
  function draw({ submissions }) {
    if (!submissions) {
      return h("p", { class: "empty suggestions" }, users.length ? `Which "${part}"? ` : `No name has "${part}" in it.`,
        users.slice(0, MAX_SUGGESTIONS).map((user) => [" ", link(addressWith(query, { user }), user)]),
        users.length > MAX_SUGGESTIONS && ` and ${users.length - MAX_SUGGESTIONS} more`);
    }
    const isFiltered = part || FILTERS.some((key) => query.get(key));
    const older = submissions.length === PAGE_ROWS && addressWith(query, { before: submissions[PAGE_ROWS - 1].id });
    return [
      table(columns, submissions, isFiltered ? "No submission matches these filters." : "No submissions yet."),
      (older || query.has("before")) && h("p", { class: "row" },
        query.has("before") && link(addressWith(query, {}), "Newest"), older && link(older, "Older")),
    ];
  }
  const matters = (name) => name === "problem" || (name === "submission" && (!part || users.length === 1));
  const list = await page.live(load, draw, matters);
  return [
    h("div", { class: "heading" }, h("h1", null, "Submissions"), comparing.button),
    card(null, await filterForm(page), list),
  ];
}
