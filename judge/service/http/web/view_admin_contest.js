// Running one contest: starting, extending, freezing, revealing and finalizing it.
import { adminFrame, juryContest, phasePills } from "./admin.js";
import { call, getFile, newKey } from "./api.js";
import { ask, input } from "./controls.js";
import { button, card, download, field, form, h, link, note, path, table } from "./dom.js";
import { counted, moment } from "./format.js";
import { contestAddress, contestRoute, lengthOf, mayOrganise, minutesOf } from "./jury.js";
import { RULES } from "./rules.js";
import { now } from "./session.js";

function spoken(minutes) {
  const whole = Math.round(minutes);
  if (minutes < 1) return `${Math.round(minutes * 60)} s`;
  return [whole >= 60 && `${Math.floor(whole / 60)} h`, whole % 60 && `${whole % 60} min`].filter(Boolean).join(" ");
}

// What can be done to the contest now. Each step is a dialog's words, and what it then sends.
function stepsOf(contest, isAdmin) {
  const { name, phase, frozen, state } = contest;
  // One key for the dialog, so that a second press after a lost reply does not extend it twice.
  const once = { "Idempotency-Key": newKey() };
  const change = (body) => call("PATCH", contestRoute(contest), body, once);
  const post = (act) => () => call("POST", contestRoute(contest, `/${act}`), {});
  const minutes = minutesOf(contest.duration);
  return [
    phase === "before" && {
      confirm: "Start now",
      primary: true,
      title: `Start ${name} now?`,
      text: `The problems open at once, and it runs for ${spoken(minutes)}. A start cannot be taken back.`,
      send: () => change({ start_time: "now" }),
    },
    phase !== "before" && !state.thawed && !state.finalized && {
      confirm: "Extend",
      title: `Extend ${name}?`,
      text: phase === "running" ? `It now lasts ${spoken(minutes)}. Every team gets the time that you add.`
        : `It ended ${spoken((now() - Date.parse(contest.end)) / 60000)} ago. Add more than that, and it runs again.`,
      fields: field("Minutes to add", input("more", 15, { type: "number", min: 1, required: true })),
      send: ({ more }) => change({ extend: lengthOf(more.valueAsNumber) }),
    },
    phase === "running" && !frozen && {
      confirm: "Freeze now",
      title: `Freeze the scoreboard of ${name} now?`,
      text: "Teams still see their own verdicts, but not those of others, until you reveal the results after the end.",
      send: post("freeze"),
    },
    phase === "running" && {
      confirm: "End now",
      danger: true,
      title: `End ${name} now?`,
      text: `It has ${spoken((Date.parse(contest.end) - now()) / 60000)} left. Teams with extra time keep theirs.`,
      send: () => change({ duration: lengthOf(Math.max(now() - Date.parse(contest.start), 1) / 60000) }),
    },
    phase === "ended" && frozen && {
      confirm: "Reveal",
      primary: true,
      title: `Reveal the results of ${name}?`,
      text: "The scoreboard thaws, and everybody sees every verdict. This cannot be taken back.",
      send: post("thaw"),
    },
    phase === "ended" && !state.finalized && {
      confirm: "Finalize",
      primary: !frozen,
      title: `Finalize ${name}?`,
      text: "The results become final, and the awards are given. After that, nothing in it can be changed.",
      send: post("finalize"),
    },
    phase === "before" && isAdmin && !contest.round && {
      confirm: "Delete",
      danger: true,
      title: `Delete ${name}?`,
      text: "Its settings, teams and messages are deleted. Its users and problems stay.",
      send: () => call("DELETE", contestRoute(contest)).then(() => location.assign("#/admin")),
    },
  ].filter(Boolean);
}

function controls(page, contest) {
  const steps = () => stepsOf(contest, page.session.admin);
  const stepButton = ({ confirm, primary }) => button(`${confirm}…`, () => {
    const step = steps().find((one) => one.confirm === confirm);
    ask(page, step, (values) => step.send(values).then(() => page.reload()));
  }, { class: primary && "primary" });
  return h("div", { class: "row" }, steps().map(stepButton),
    !contest.state.finalized &&
      h("a", { class: "button", href: `#/${contestAddress(contest, "admin/settings")}` }, "Settings"));
}

function facts(contest) {
  const freeze = minutesOf(contest.scoreboard_freeze_duration);
  const fact = (label, value) => h("div", null, h("dt", null, label), h("dd", null, value));
  return h("dl", { class: "figures" },
    fact("State", phasePills(contest)),
    fact("Start", contest.start ? moment(contest.start) : "When you start it"),
    contest.end && fact("End", moment(contest.end)),
    fact("Length", spoken(minutesOf(contest.duration))),
    fact("Freeze", !contest.scoreboard ? "Throughout" : freeze ? `The last ${spoken(freeze)}` : "None"),
    fact("Rule", RULES[contest.rule].title),
    fact("Who takes part", contest.open ? "Every user" : link(contestAddress(contest, "admin/people"), "Its teams")));
}

function resultsCard(contest) {
  async function save({ value: format }) {
    download(`${contest.id}-results.${format}`, await getFile(contestRoute(contest, `/results?format=${format}`)));
  }
  return card("Scoreboard and results",
    h("p", null, link(contestAddress(contest, "standings"), "The scoreboard"), " has the jury's and the public view."),
    h("p", null, h("a", { href: `#/${contestAddress(contest, "projector")}`, target: "_blank" }, "The projector"),
      contest.public ? " shows only the public view, and needs no account."
        : " shows only the public view. It needs an account, as the contest is not public."),
    form("results", save, h("div", { class: "row" },
      h("button", { value: "csv" }, "Download CSV"), h("button", { value: "tsv" }, "Download ICPC's TSV"))));
}

export async function contestView(page) {
  juryContest(page);
  const columns = [
    { title: "Label", cell: (p) => h("b", null, p.label) },
    { title: "Problem", class: "grow", cell: (p) => link(path`problems/${p.slug}`, p.name || p.slug) },
    { title: "Tests", class: "number", cell: (p) => p.test_data_count },
    { title: "Limit", class: "number", cell: (p) => p.time_limit && `${p.time_limit} s` },
  ];
  const draw = (contest) => [
    h("h1", null, contest.name),
    card(null, facts(contest), mayOrganise(contest) && controls(page, contest),
      contest.round && note("plain", "This contest comes from the daemon's --round file.")),
    h("div", { class: "columns" },
      card(counted(contest.problems.length, "problem"), table(columns, contest.problems, "It has no problems yet.")),
      resultsCard(contest)),
  ];
  return adminFrame(page, "admin/contest", await page.live(() => ({ ...page.contest, now: null }), draw));
}
