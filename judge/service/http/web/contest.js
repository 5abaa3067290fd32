// What the contestant's views say about the chosen contest.
import { call } from "./api.js";
import { card, form, h, link, muted, note, path } from "./dom.js";
import { moment, pill, points } from "./format.js";

// The chosen contest, if it has this problem.
export function contestOf({ contest }, slug) {
  return contest && contest.problems.some((one) => one.slug === slug) ? contest : null;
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

export function cellState(cell, entry) {
  if (!cell) return null;
  const tries = `${cell.num_judged} ${cell.num_judged === 1 ? "try" : "tries"}`;
  const scored = cell.score !== undefined && cell.num_judged > 0 &&
    points(cell.score) + (entry.max_score ? ` / ${points(entry.max_score)}` : "");
  return [
    cell.solved ? pill("good", "solved") : cell.num_judged > 0 && pill(cell.score ? "warn" : "bad", scored || "tried"),
    cell.num_pending > 0 && !cell.solved && [" ", pill("busy", "judging")],
    cell.num_judged > 0 && [" ", muted(tries)],
  ];
}

function rules(contest) {
  const minutes = (length) => length.split(":").reduce((sum, part) => sum * 60 + Number(part), 0) / 60;
  const { max_submissions: most, max_submissions_per_problem: each, submission_interval: interval } = contest;
  return [
    {
      icpc: `Most problems solved wins. Each wrong try before a solve adds ${contest.penalty_time} minutes.`,
      ioi: "Each subtask counts with the best score of all your submissions.",
      "ioi-2013": "Your best submission to each problem counts.",
      classic: "Your best submission to each problem counts, and ties go by time.",
    }[contest.rule],
    most && `You may submit ${most} times in all.`,
    each && `You may submit ${each} times to each problem.`,
    interval && `Submissions must be ${Math.round(minutes(interval) * 60)} s apart.`,
  ].filter(Boolean).join(" ");
}

function virtualForm(page, contest) {
  const runs = contest.virtualRuns;
  async function toggle() {
    if (runs && !confirm(`End your virtual run of ${contest.name}? Its results leave your scoreboard.`)) return;
    await call(runs ? "DELETE" : "POST", path`contests/${contest.id}/virtual`);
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
        h("p", { class: "muted" }, start ? [moment(start), " to ", moment(end)] : "Not scheduled yet",
          team && [" · ", h("span", { class: "name" }, team.display_name || team.name)])),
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
export function countingNote(contest) {
  if (!contest) return null;
  if (contest.virtualRuns) return note("accent", "Your submissions count in your virtual run.");
  if (contest.phase === "ended") return note("plain", `${contest.name} has ended, so submissions do not count in it.`);
  return contest.role !== "team" && note("plain", `You are not a team in ${contest.name}, so nothing you send counts.`);
}
