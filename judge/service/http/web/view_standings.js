// The standings: the chosen contest's scoreboard, or that of practice.
import { get } from "./api.js";
import { tabs } from "./controls.js";
import { button, card, fill, h, link, muted, note, path, select, table } from "./dom.js";
import { counted, points } from "./format.js";
import { addressedContest, contestAddress, contestRoute, mayObserve, minutesOf, publicRoute } from "./jury.js";
import { matcher, searchBox } from "./names.js";
import { RULES } from "./rules.js";
import { boardNotice, keepUp, legend, scoreboard, whyEmpty } from "./scoreboard.js";
import { signInView } from "./view_sign_in.js";

const TOP_ROWS = 100;

// From 2 s for a club's board to 30 s for one of thousands.
const restFor = (rows) => Math.min(2000 + 60 * rows.length, 30000);

// The practice standings, in the shape of a contest's scoreboard.
async function loadPractice(user) {
  const { problems, entries } = await get("standings");
  const cell = ([slug, { score, solved, minutes, rejected, pending }]) => ({
    problem_id: slug,
    score,
    solved,
    time: minutes === null ? undefined : minutes,
    num_judged: rejected + (score > 0),
    num_pending: pending,
  });
  const rows = entries.map((entry) => ({
    rank: entry.rank,
    team_id: entry.user,
    name: entry.user,
    score: { score: entry.score, total_time: entry.penalty_minutes },
    problems: Object.entries(entry.problems).map(cell),
  }));
  const own = rows.find((row) => row.name === user);
  return { rows, own, problems: problems.map((slug) => ({ id: slug, slug, label: slug })) };
}

// A contest that shows no scoreboard still tells a team its own row.
async function loadContest(contest, options) {
  const data = await get(contestRoute(contest, `/scoreboard?${new URLSearchParams(options)}`)).catch(async (error) => {
    if (error.status !== 403) throw error;
    const { row, problems } = await get(contestRoute(contest));
    return { rows: [], problems, own: row, withheld: true };
  });
  return options.view === "virtual" ? { ...data, own: data.rows.find((row) => row.team_id === "virtual") } : data;
}

export async function groupsOf(contest) {
  return get(publicRoute(contest, "/groups")).catch((error) => (error.status ? [] : Promise.reject(error)));
}

function subtaskCard({ own, problems }) {
  const cells = new Map((own ? own.problems : []).map((cell) => [cell.problem_id, cell]));
  const parted = problems.filter(({ id }) => cells.has(id) && (cells.get(id).subtasks || []).length > 1);
  const part = (score) => h("b", { class: `mark ${score ? "good" : "plain"}` }, points(score));
  const columns = [
    { title: "Problem", cell: ({ label, name }) => `${label}. ${name || ""}` },
    { title: "Subtasks", cell: ({ id }) => h("span", { class: "subtasks" }, cells.get(id).subtasks.map(part)) },
    { title: "Score", class: "number", cell: ({ id }) => points(cells.get(id).score || 0) },
  ];
  return parted.length > 0 && card("Your subtasks", table(columns, parted));
}

function viewsOf(contest) {
  return [
    mayObserve(contest) && ["jury", "Jury's view"],
    contest.virtual && ["virtual", "Your virtual run"],
    ["public", contest.virtual ? "The real contest" : "Public view"],
  ].filter(Boolean);
}

function notices(contest, view, data) {
  if (data.withheld) return [["plain", "This contest shows no ranking until its results are revealed."]];
  if (view === "virtual") {
    const minutes = Math.floor(Math.min(minutesOf(data.contest_time), minutesOf(contest.duration)));
    const text = `Your virtual run, against the teams as they stood after ${counted(minutes, "minute")}.`;
    return [["accent", text], data.frozen && boardNotice(contest, data)].filter(Boolean);
  }
  return [
    view === "jury" && contest.frozen && ["warn", "This view shows results that are still frozen for everybody else."],
    boardNotice(contest, data),
    data.frozen && data.own && ["plain", "Your own row has your real results, but your rank on the frozen board."],
  ].filter(Boolean);
}

// Redraws an element only when its data changes, so that it neither flickers nor is read out again.
function changing(element, draw) {
  let shown = null;
  return Object.assign(element, {
    show(data) {
      if (shown !== JSON.stringify(data)) fill(element, draw(data));
      shown = JSON.stringify(data);
    },
  });
}

export async function standingsView(page) {
  const { session, query } = page;
  if (!session && !page.contest) return signInView(null, () => page.reload());
  const contest = addressedContest(page);
  const views = contest ? viewsOf(contest) : [[]];
  const [view] = views.find(([name]) => name === query.get("view")) || views[0];
  const group = query.get("group") || "";
  const address = (route, changes) => contestAddress(contest, route) +
    Object.entries({ view, group, ...changes }).map(([key, value]) => (value ? path`&${key}=${value}` : "")).join("");
  const senderOf = ({ team_id: team, name }) =>
    (contest && team !== "virtual" ? path`contest=${contest.id}&team=${team}` : path`all=1&user=${name}`);
  const linkOf = session && ((row, problem) =>
    `#/submissions?${senderOf(row)}${problem ? path`&problem=${problem.slug}` : ""}`);

  const board = scoreboard(page);
  const said = changing(h("div", { class: "stack", id: "notices" }), (list) =>
    list.map(([kind, text]) => note(kind, text)));
  const subtasks = changing(h("div", { class: "stack" }), subtaskCard);
  const rules = changing(h("div", { class: "stack" }), ([name, penalty]) =>
    [legend(RULES[name]), muted(RULES[name].text(penalty))]);
  const more = button("Show every team", () => widen());
  const search = searchBox("Find a team", () => widen(show()));
  let data = null;
  let wantsAll = false;
  function widen() {
    if (!wantsAll) hurry();
    wantsAll = true;
  }
  function show() {
    if (page.closed) return;
    const rule = contest ? page.contest.rule : "classic";
    const matches = matcher(search.value);
    const rows = data.rows.filter((row) => matches(row.name, row.organization));
    const whenEmpty = search.value ? "No team matches." : data.withheld ? "" : whyEmpty(page.contest);
    // Outside a group of one's own, or a search that finds it, one's row would be out of place.
    const isOwnShown = data.own && (rows.some((row) => row.team_id === data.own.team_id) || (!group && !search.value));
    board.show({ rows, problems: data.problems, rule: RULES[rule], own: isOwnShown && data.own, linkOf, whenEmpty });
    board.hidden = Boolean(data.withheld && !data.own);
    said.show(contest ? notices(page.contest, view, data) : []);
    subtasks.show({ own: data.own, problems: data.problems });
    rules.show([rule, contest && page.contest.penalty_time]);
  }
  async function update() {
    const limit = contest && !wantsAll && view !== "virtual" && { rows: TOP_ROWS };
    data = contest ? await loadContest(contest, { view, ...(group && { group_id: group }), ...limit })
      : await loadPractice(session.user);
    more.hidden = !limit || data.rows.length < TOP_ROWS;
    show();
    return restFor(data.rows);
  }
  const hurry = await keepUp(page, update, (error) => said.show([["bad", error.message]]));
  page.on((name, event) => {
    const isSmall = data.rows.length <= TOP_ROWS;
    const isOwn = name === "submission" && event.user === session.user && event.status !== "running";
    if (isSmall && (isOwn || name === "contest" || (session && name === "online"))) hurry();
  });

  const groups = contest ? await groupsOf(contest) : [];
  const loadTitle = () => (contest ? page.contest.name : (page.session.round || { title: "Open practice" }).title);
  const groupChooser = select("group", [["", "All groups"], ...groups.map(({ id, name }) => [id, name])], group);
  groupChooser.setAttribute("aria-label", "Group");
  groupChooser.addEventListener("change", () =>
    location.assign(`#/${address("standings", { group: groupChooser.value })}`));
  return [
    h("div", { class: "heading" }, h("h1", null, "Standings"),
      groups.length > 0 && view !== "virtual" && groupChooser, search),
    await page.live(loadTitle, (title) => h("p", { class: "byline" }, title,
      contest && (!session || mayObserve(contest)) && [" · ", link(address("projector", { view: "" }), "Projector")])),
    views.length > 1 &&
      tabs("View", views.map(([name, title]) => [address("standings", { view: name }), title, name === view])),
    said, subtasks, board, more, rules,
  ];
}
