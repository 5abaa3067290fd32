// What the jury has done in a contest, newest first.
import { adminFrame, contestByline, juryContest } from "./admin.js";
import { get } from "./api.js";
import { firstRows } from "./controls.js";
import { card, h, link, muted, table } from "./dom.js";
import { moment } from "./format.js";
import { contestRoute, teamName } from "./jury.js";
import { matcher, searchBox } from "./names.js";

const MAX_DETAIL = 300;

const ruled = ({ subject, submission }) =>
  (submission ? `Ruled on submission ${submission}` : `Ruled on the imported submission ${subject}`);

const ACTS = {
  create: () => "Created the contest",
  change: ({ detail }) =>
    `${detail.start_time === "now" ? "Started" : detail.extend ? "Extended" : "Changed"} the contest`,
  freeze: () => "Froze the scoreboard",
  thaw: () => "Revealed the results",
  finalize: () => "Finalized the contest",
  add: () => "Added people",
  remove: ({ subject }) => `Removed ${subject}`,
  team: ({ subject }, teams) => `Changed the team ${teams.get(subject) || subject}`,
  ignore: ruled,
  override: ruled,
};

function plain(value) {
  if (Array.isArray(value)) return value.map(plain).join(", ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  return value === null ? "none" : `${value.slug || value}`.replace(/^(\d+:\d\d:\d\d)\.\d+$/, "$1");
}

function inWords(entry, teams) {
  const { act, subject, detail } = entry;
  const what = ACTS[act] ? ACTS[act](entry, teams) : `${act} ${subject || ""}`;
  const parts = Object.entries(detail || {}).map(([key, value]) => `${key.replace(/_/g, " ")}: ${plain(value)}`);
  return { ...entry, what, detail: parts.join("; ") };
}

export async function logView(page) {
  const contest = juryContest(page);
  const shortened = (text) => (text.length > MAX_DETAIL ? `${text.slice(0, MAX_DETAIL)}…` : text);
  const columns = [
    { title: "Time", cell: (entry) => moment(entry.time) },
    { title: "Who", class: "name", cell: (entry) => entry.user },
    {
      title: "What",
      class: "act",
      cell: ({ what, submission, detail, reason }) => [
        h("b", null, submission ? link(`submissions/${submission}`, what) : what),
        h("div", null, muted(shortened(detail))),
        reason && h("div", null, `Reason: ${reason}`),
      ],
    },
  ];
  const search = searchBox("Search the log", () => list.refresh());
  async function load() {
    const [{ log }, people] = await Promise.all(["/log", "/people"].map((rest) => get(contestRoute(contest, rest))));
    const teams = new Map(people.teams.map((team) => [team.id, teamName(team)]));
    const matches = matcher(search.value);
    return log.map((entry) => inWords(entry, teams))
      .filter((one) => matches(one.user, one.what, one.detail, one.reason));
  }
  const list = await page.live(load, (log) => firstRows(log, (rows) => table(columns, rows, "Nothing is logged.")),
    (name, data) => name === "submission" && data.contest === contest.id && data.status !== "running");
  return adminFrame(page, "admin/log", h("div", { class: "heading" }, h("h1", null, "Log"), search),
    await contestByline(page), card(null, list));
}
