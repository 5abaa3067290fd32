// The form that creates a contest or changes its settings.
import { adminFrame, contestByline, juryContest, refuse } from "./admin.js";
import { call, get } from "./api.js";
import { ask, checkbox, input, rowButton } from "./controls.js";
import { card, field, fill, form, h, link, muted, select } from "./dom.js";
import { contestAddress, contestRoute, lengthOf, mayOrganise, minutesOf } from "./jury.js";
import { fold } from "./names.js";
import { RULES } from "./rules.js";
import { stored } from "./stored.js";

const DEFAULTS = { duration: "2:00:00", rule: "icpc", public: true, scoreboard: true, medals: [4, 4, 4], problems: [] };

const FEEDBACK = [
  ["", "As is usual for the rule"], ["verdict", "The verdict"], ["subtasks", "Each subtask"], ["tests", "Every test"],
];

// A setting has an `element`, a `label`, and read(), which gives null for "none".
function setting(label, control, read) {
  return { label, element: field(label, control), control, read: () => (control.value ? read(control) : null) };
}

const text = (label, name, value, attributes) => setting(label, input(name, value, attributes), (c) => c.value.trim());

const choice = (label, name, options, value) => setting(label, select(name, options, value), (c) => c.value);

function number(label, name, value, attributes, convert = (count) => count) {
  const control = input(name, value, { type: "number", min: 0, ...attributes });
  return setting(label, control, () => convert(control.valueAsNumber));
}

// A length in a unit of `perMinute` to the minute.
function length(label, name, value, attributes, perMinute = 1) {
  const shown = value && Number((minutesOf(value) * perMinute).toFixed(3));
  return number(label, name, shown, { step: "any", ...attributes }, (count) => lengthOf(count / perMinute));
}

function flag(label, name, value) {
  const element = checkbox(name, label, Boolean(value));
  return { label, element, control: element.control, read: () => element.control.checked };
}

function start(time) {
  const local = time && new Date(Date.parse(time) - new Date(time).getTimezoneOffset() * 60000).toISOString();
  const control = input("start_time", local && local.slice(0, 16), { type: "datetime-local" });
  return setting("Start, in your time zone", control, () => new Date(control.value).toISOString());
}

function medals(counts) {
  const parts = ["Gold", "Silver", "Bronze"]
    .map((metal, index) => number(`${metal} medals`, metal, counts[index], { required: true }));
  return { label: "Medals", element: parts.map((part) => part.element), read: () => parts.map((part) => part.read()) };
}

// A contest may name languages in another system's words, and those stay on offer.
function languages(offered, chosen) {
  const titles = new Map([...chosen.map((id) => [id, id]), ...offered.map(({ name, title }) => [name, title])]);
  const boxes = [...titles].map(([id, title]) => checkbox(`language-${id}`, title, chosen.includes(id), { value: id }));
  const element = h("fieldset", null, h("legend", null, "Languages; all of them if none is ticked"),
    h("div", { class: "row" }, boxes));
  function read() {
    const ticked = boxes.filter((box) => box.control.checked).map((box) => box.control.value);
    return ticked.length ? ticked : null;
  }
  return { label: "Languages", element, read };
}

// The contest's problems in order. Labels stay in place when a problem moves.
async function problemList(page, initial) {
  let known = [];
  const rows = initial.map((problem) => ({ ...problem }));
  const list = h("ol", { class: "picked" });
  const spare = h("div", { class: "row spare" });
  const element = h("div", { class: "stack" }, list, spare);
  const titleOf = (slug) => (known.find((problem) => problem.slug === slug) || { title: slug }).title;
  function change(edit, focusOf) {
    edit();
    draw();
    (focusOf() || element.querySelector("button")).focus();
    element.dispatchEvent(new Event("input", { bubbles: true }));
  }
  function add(slug) {
    const letters = (n) => (n < 26 ? "" : letters(Math.floor(n / 26) - 1)) + String.fromCharCode(65 + (n % 26));
    let place = 0;
    while (rows.some((row) => row.label === letters(place))) place += 1;
    change(() => rows.push({ id: slug, slug, label: letters(place) }), () => spare.firstChild);
  }
  function raise(index) {
    const [above, row] = rows.slice(index - 1, index + 1);
    change(() => rows.splice(index - 1, 2, { ...row, label: above.label }, { ...above, label: row.label }),
      () => list.children[index - 1].querySelector("button"));
  }
  function item(row, index) {
    const title = titleOf(row.slug);
    const oninput = ({ target }) => Object.assign(row, { label: target.value.trim() });
    return h("li", null,
      input(null, row.label, { "aria-label": `Label of ${title}`, required: true, oninput }),
      h("span", null, title),
      index > 0 && rowButton("Move up", title, () => raise(index)),
      rowButton("Remove", title, () => change(() => rows.splice(index, 1), () => spare.firstChild)));
  }
  function draw() {
    fill(list, rows.map(item));
    drawSpare();
  }
  function drawSpare() {
    fill(spare, known.filter(({ slug }) => !rows.some((row) => row.slug === slug))
      .map(({ slug, title }) => fill(rowButton("Add", title, () => add(slug)), `+ ${title}`)));
  }
  const load = async () => (await get("problems")).problems.map(({ slug, title }) => ({ slug, title }));
  await page.live(load, (problems) => {
    known = problems;
    drawSpare();
  }, (name) => name === "problem");
  draw();
  return { label: "Problems", element, read: () => rows.map((row, ordinal) => ({ ...row, ordinal })) };
}

async function settingsOf(page, contest) {
  const unlimited = { placeholder: "No limit" };
  return {
    name: text("Name", "name", contest.name, { required: true }),
    start_time: start(contest.start_time),
    duration: length("Length, in minutes", "duration", contest.duration, { required: true }),
    scoreboard_freeze_duration:
      length("Freeze for the last minutes", "freeze", contest.scoreboard_freeze_duration, { placeholder: "No freeze" }),
    rule: choice("Rule", "rule", Object.entries(RULES).map(([id, { title }]) => [id, title]), contest.rule),
    penalty_time: number("Penalty for a wrong try, in minutes", "penalty", contest.penalty_time, { placeholder: 20 }),
    feedback: choice("Teams are told", "feedback", FEEDBACK, contest.feedback),
    open: flag("Every user takes part, as a team of one", "open", contest.open),
    public: flag("Visitors with no account may watch", "public", contest.public),
    scoreboard: flag("Teams see the scoreboard", "scoreboard", contest.scoreboard),
    problems: await problemList(page, contest.problems),
    max_submissions: number("Submissions in all", "most", contest.max_submissions, unlimited),
    max_submissions_per_problem:
      number("Submissions to one problem", "each", contest.max_submissions_per_problem, unlimited),
    submission_interval: length("Seconds between submissions", "interval", contest.submission_interval, unlimited, 60),
    medals: medals(contest.medals),
    languages: languages(page.session.languages, contest.languages || []),
  };
}

const valuesOf = (settings) => Object.fromEntries(Object.entries(settings).map(([key, { read }]) => [key, read()]));

function settingsForm(settings, save, ...buttons) {
  const elements = (...keys) => keys.map((key) => settings[key].element);
  const grid = (...keys) => h("div", { class: "fields" }, elements(...keys));
  const explanation = muted();
  function explain() {
    const rule = settings.rule.read();
    fill(explanation, RULES[rule].text(settings.penalty_time.read()));
    settings.penalty_time.element.hidden = rule !== "icpc";
  }
  const element = form("settings", save,
    card("Name and time", grid("name", "start_time", "duration", "scoreboard_freeze_duration"),
      muted("Leave the start empty to start it by hand.")),
    card("Problems", elements("problems")),
    card("Rules", grid("rule", "feedback", "penalty_time"), explanation, elements("open", "public", "scoreboard")),
    card(null, h("details", null, h("summary", null, "Limits for each team, medals and languages"),
      h("div", { class: "stack" },
        grid("max_submissions", "max_submissions_per_problem", "submission_interval"), grid("medals"),
        elements("languages")))),
    h("div", { class: "row" }, buttons));
  // Each rule has its usual feedback.
  settings.rule.control.addEventListener("input", () => Object.assign(settings.feedback.control, { value: "" }));
  element.addEventListener("input", explain);
  explain();
  return element;
}

// An id for addresses, made from the name.
function freeId(name, contests) {
  const base = fold(name).replace(/[^a-z0-9]+/g, "-").slice(0, 30).replace(/^-|-$/g, "") || "contest";
  const isTaken = (id) => contests.some((contest) => contest.id === id);
  let id = base;
  for (let count = 2; isTaken(id); count += 1) id = `${base}-${count}`;
  return id;
}

export async function newContestView(page) {
  if (!page.session.admin) refuse("Only the admin can create a contest.");
  const draft = stored("typed:contest");
  const settings = await settingsOf(page, draft.get() || DEFAULTS);
  // Those that were there first, so that a second press after a lost reply makes no second contest.
  const { contests } = page;
  async function create() {
    const { problems, ...contest } = valuesOf(settings);
    if (!problems.length) throw new Error("Add at least one problem.");
    const id = freeId(contest.name, contests);
    const made = await call("POST", "contests", { contest: { ...contest, id }, problems });
    draft.set(undefined);
    await page.reload();
    location.hash = `#/${contestAddress(made, "admin/contest")}`;
  }
  const element = settingsForm(settings, create, h("button", { class: "primary" }, "Create the contest"));
  element.addEventListener("input", () => draft.set(valuesOf(settings)));
  return adminFrame(page, "admin", h("h1", null, "New contest"), element);
}

export async function settingsView(page) {
  const contest = juryContest(page);
  if (!mayOrganise(contest)) refuse(`Only an admin can change ${contest.name}.`);
  const back = contestAddress(contest, "admin/contest");
  const settings = await settingsOf(page, contest);
  const before = valuesOf(settings);
  for (const key of ["start_time", "rule", "scoreboard"]) settings[key].control.disabled = contest.phase !== "before";
  if (!page.session.admin) settings.problems.element = muted("Only the judge's admin can change them.");
  // Only what was edited is sent, so that a change made elsewhere meanwhile stays.
  function save() {
    const changes = Object.entries(valuesOf(settings))
      .filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key]));
    async function send() {
      if (changes.length) await call("PATCH", contestRoute(contest), Object.fromEntries(changes));
      await page.reload();
      location.hash = `#/${back}`;
    }
    if (page.contest.phase === "before" || !changes.length) return send();
    const edited = changes.map(([key]) => settings[key].label).join("; ");
    ask(page, {
      title: `Change ${contest.name}?`,
      text: `It has begun, so its results may change. You edited: ${edited}.`,
      confirm: "Change",
    }, send);
    return null;
  }
  return adminFrame(page, "admin/contest", h("h1", null, "Settings"), await contestByline(page),
    settingsForm(settings, save, h("button", { class: "primary" }, "Save"), link(back, "Cancel")));
}
