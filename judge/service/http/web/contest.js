// What the contestant's views say about the chosen contest.
import { call, get } from "./api.js";
import { card, form, h, link, muted, note, path } from "./dom.js";
import { counted, moment, pill, points } from "./format.js";
import { contestRoute, minutesOf, teamName } from "./jury.js";
import { RULES } from "./rules.js";
import { state } from "./session.js";

export const entryOf = (contest, slug) => contest.problems.find((one) => one.slug === slug);

export const runsForUser = (contest) => Boolean(contest) && contest.role === "team" && contest.phase === "running";

// The contest in which a submission to this problem would count, else the chosen one if it has it.
export function contestOf({ contest: chosen, contests }, slug) {
  const holding = [chosen, ...contests].filter((one) => one && entryOf(one, slug));
  return holding.find(runsForUser) || holding.find((one) => one === chosen) || null;
}

// Once a contest is over, the daemon takes a submission as practice, and does not mark it as late.
export function isLate({ late, contest: entered, problem, user, submitted_at: sent }) {
  const { contest, session } = state;
  if (entered || !contest || contest.role !== "team" || user !== session.user) return late;
  const isAfter = (time) => Date.parse(sent) >= Date.parse(time);
  const isVirtual = contest.virtual && isAfter(contest.virtual.start) && !isAfter(contest.virtual.end);
  return Boolean(entryOf(contest, problem)) && isAfter(contest.end) && !isVirtual;
}

// With the user's `row` of the scoreboard, and without the time, which would differ at every load.
export async function withOwnRow(contest) {
  return contest && { ...contest, ...(await get(contestRoute(contest))), now: null };
}

// A problem's letter, with the colour of its balloon.
export function label({ label: text, rgb }) {
  const element = h("span", { class: "label" }, text);
  if (rgb) element.style.borderColor = rgb;
  return element;
}

// The viewer's cell of the scoreboard. `summary` comes from GET /contests/{id}.
export function cellOf(summary, { id }) {
  return summary.row && summary.row.problems.find((cell) => cell.problem_id === id);
}

function cellState(cell, entry) {
  const scored = cell.score !== undefined && cell.num_judged > 0 &&
    points(cell.score) + (entry.max_score ? ` / ${points(entry.max_score)}` : "");
  return [
    cell.solved ? pill("good", "solved") : cell.num_judged > 0 && pill(cell.score ? "warn" : "bad", scored || "tried"),
    cell.num_pending > 0 && !cell.solved && [" ", pill("busy", "judging")],
    cell.num_judged > 0 && [" ", muted(counted(cell.num_judged, "try", "tries"))],
  ];
}

// How the user stands on a problem. What is solved after the end shows apart from what counted.
export function ownState({ slug, solved, tried }, summary) {
  const entry = summary && entryOf(summary, slug);
  const cell = entry && cellOf(summary, entry);
  if (!entry || summary.role !== "team") return solved ? pill("good", "solved") : tried && pill("warn", "tried");
  const isUpsolved = summary.phase === "ended" && solved && !(cell && cell.solved);
  return [cell && cellState(cell, entry), isUpsolved && [" ", pill("good", "solved in practice")]];
}

const seconds = (length) => Math.round(minutesOf(length) * 60);

function rules(contest) {
  const extra = contest.team && contest.team.extra_time && seconds(contest.team.extra_time);
  const { max_submissions: most, max_submissions_per_problem: each, submission_interval: interval } = contest;
  return [
    RULES[contest.rule].text(contest.penalty_time),
    most && `You may submit ${most} times in all.`,
    each && `You may submit ${each} times to each problem.`,
    interval && `Submissions must be ${seconds(interval)} s apart.`,
    extra && `Your clock includes ${counted(Math.round(extra / 60), "minute")} of extra time.`,
  ].filter(Boolean).join(" ");
}

function virtualForm(page, contest) {
  const runs = contest.virtualRuns;
  async function toggle() {
    if (runs && !confirm(`End your virtual run of ${contest.name}? Its results leave your scoreboard.`)) return;
    await call(runs ? "DELETE" : "POST", contestRoute(contest, "/virtual"));
    await page.reload();
  }
  return form("virtual", toggle, h("div", { class: "row" },
    h("button", null, runs ? "End the virtual run" : "Take part virtually"),
    contest.virtual ? link(path`standings?contest=${contest.id}&view=virtual`, "Your virtual scoreboard")
      : muted("Your own clock starts, and you race the teams as they stood at each minute.")));
}

export function contestCard(page, contest) {
  const { row, team, start, end, phase } = contest;
  const figure = (name, value) => value !== undefined && value !== null &&
    h("div", null, h("dt", null, name), h("dd", null, value));
  const isScored = row && row.score.score !== undefined;
  return card(null,
    h("div", { class: "overview" },
      h("div", null,
        h("h2", null, contest.formal_name || contest.name),
        h("p", { class: "muted" }, start ? [moment(start, "short"), " to ", moment(end, "short")] : "Not scheduled yet",
          team && [" · ", h("span", { class: "name" }, teamName(team))])),
      Boolean(row) && phase !== "before" && h("dl", null,
        contest.scoreboard !== false && figure(contest.frozen ? "Frozen rank" : "Rank", row.rank),
        isScored ? figure("Score", points(row.score.score)) : figure("Solved", row.score.num_solved),
        figure("Penalty", row.score.total_time))),
    h("p", { class: "muted" }, rules(contest)),
    contest.frozen && contest.scoreboard !== false &&
      note("accent", "The scoreboard is frozen. You still see your own verdicts, but not those of other teams."),
    !contest.role && phase !== "ended" && note("plain", "You are watching this contest, and not taking part in it."),
    team && team.disqualified && note("bad", "Your team has been disqualified."),
    phase === "ended" && !contest.frozen && virtualForm(page, contest));
}

// Says so if a submission to one of the contest's problems would not count in it.
export function countingNote(contest, chosen) {
  if (!contest) return null;
  if (!chosen || chosen.id !== contest.id) return note("accent", `Your submissions count in ${contest.name}.`);
  if (contest.virtualRuns) return note("accent", "Your submissions count in your virtual run.");
  if (contest.phase === "ended") return note("plain", `${contest.name} has ended, so submissions do not count in it.`);
  return contest.role !== "team" && note("plain", `You are not a team in ${contest.name}, so nothing you send counts.`);
}
