// Where a solution is written, tried and submitted, and where its verdict shows.
import { call, get } from "./api.js";
import { contestOf, runsForUser } from "./contest.js";
import { card, fill, form, h, link, note, path } from "./dom.js";
import { linesAtFault } from "./messages.js";
import { learn } from "./news.js";
import { compilerOutput, failureCard, groupTable, pendingCard, standingNotes, verdictCard } from "./result.js";
import { sourceBox } from "./source_box.js";
import { postOnce } from "./stored.js";
import { trialView } from "./trial.js";
import { upload } from "./upload.js";

const MAX_OUTPUTS_BYTES = 5 << 20;
const TALKING_TASKS = ["interactive", "multi-pass", "communication"];

// A contest that is running is named, so that a submission which arrives too late is marked so.
async function submit(page, slug, content) {
  const contest = contestOf(page, slug);
  const entering = runsForUser(contest) ? { contest: contest.id } : {};
  const submission = await postOnce("submissions", { problem: slug, ...content, ...entering });
  learn(submission);
  return submission;
}

// Only its beginning, so that the editor stays in view.
function reveal(region) {
  requestAnimationFrame(() => (region.firstElementChild || region).scrollIntoView({ block: "nearest" }));
}

// The last submission from this view, kept up to date.
async function latest(page, box) {
  let id = null;
  const goTo = box && box.goTo;
  function draw(submission) {
    if (!submission) return null;
    const { result, status } = submission;
    const more = h("p", null, link(`submissions/${id}`, `Submission ${id}`));
    if (status !== "done") return [pendingCard(submission, more), standingNotes(submission)];
    if (box && result.verdict === "CE") box.markLines(linesAtFault(result.compile.log));
    return [
      verdictCard(result, more),
      standingNotes(submission),
      compilerOutput(result, goTo),
      failureCard(result, goTo),
      result.groups && groupTable(result.groups),
    ];
  }
  const load = async () => id && get(`submissions/${id}`);
  const region = await page.live(load, draw, (name, data) =>
    name === "workers" || (name === "test" && data.submission === id) || (name === "submission" && data.id === id));
  function show(submission) {
    id = submission && submission.id;
    region.show(submission);
    if (submission) reveal(region);
    region.refresh();
  }
  return { region, show };
}

async function outputsBench(page, problem) {
  const outputs = upload("source", "One output", `output:${problem.slug}`);
  const verdict = await latest(page);
  async function send() {
    const file = outputs.file();
    if (file && file.size > MAX_OUTPUTS_BYTES) throw new Error(`${file.name} is over the limit of 5 MiB.`);
    const content = { language: "outputs", filename: file ? file.name : undefined, ...(await outputs.read()) };
    verdict.show(await submit(page, problem.slug, content));
  }
  const element = card("Submit your outputs",
    h("p", null, "Choose a zip file that has an output for each test, named like ", h("code", null, "TEST.out"),
      ", or one such file by itself. A test without an output earns nothing."),
    form("submit", send, problem.test_count === 1 && outputs.text,
      h("div", { class: "row" }, outputs.chooser, h("button", { class: "primary end" }, "Submit"))),
    verdict.region);
  element.classList.add("bench");
  return { element };
}

function languagesFor(page, problem) {
  const contest = contestOf(page, problem.slug);
  const ofContest = runsForUser(contest) && contest.language_names;
  const allows = (names, name) => !names || names.some((one) => one.toLowerCase() === name);
  return page.session.languages.filter(({ name }) => allows(problem.languages, name) && allows(ofContest, name));
}

// Trial runs have a form of their own, so that one which waits for a core does not hold up Submit.
function trialForm(problem, box, onStart) {
  const input = upload("input", "Input", `input:${problem.slug}`);
  const samples = h("button", { form: "run", title: "Alt+Enter" }, "Run the samples");
  const own = h("details", null,
    h("summary", null, "Try your own input"),
    h("div", { class: "stack" }, input.text,
      h("div", { class: "row" }, h("button", null, "Run this input"), input.chooser)));
  async function run(pressed) {
    const isOwnInput = pressed !== samples;
    const body = { ...box.read(), ...(isOwnInput && await input.read({ mayBeEmpty: true })) };
    onStart();
    const result = await call("POST", path`problems/${problem.slug}/runs`, body);
    box.markLines(result.verdict === "CE" ? linesAtFault(result.compile.log) : []);
    reveal(outcome);
    return trialView(result, isOwnInput, box.goTo);
  }
  const element = form("run", run, own);
  const outcome = element.querySelector(".outcome");
  function onKey(event) {
    if (event.key !== "Enter" || !event.altKey) return;
    event.preventDefault();
    if (!samples.hidden && !own.contains(event.target)) element.requestSubmit(samples);
    else if (!own.hidden) element.requestSubmit();
  }
  function update() {
    samples.hidden = !(problem.samples || []).length;
    own.hidden = TALKING_TASKS.includes(problem.checker);
  }
  return { element, samples, onKey, update, clear: () => fill(outcome) };
}

async function programBench(page, problem) {
  const box = await sourceBox(page, problem, () => languagesFor(page, problem));
  const verdict = await latest(page, box);
  const trial = trialForm(problem, box, () => verdict.show(null));
  async function send() {
    verdict.show(await submit(page, problem.slug, box.read()));
    trial.clear();
  }
  const sheet = form("submit", send, box.element,
    h("div", { class: "row" }, trial.samples, h("button", { class: "primary", title: "Ctrl+Enter" }, "Submit"),
      h("span", { class: "muted wide keys" },
        "Alt+Enter runs, Ctrl+Enter submits.", h("br"), "Esc, then Tab, leaves the editor.")));
  function update() {
    box.drawControls();
    trial.update();
  }
  update();
  page.on((name) => (name === "online" || name === "contest") && update());

  const notice = h("div", { role: "alert" });
  async function edit(id) {
    try {
      const { source, source_base64: base64, language } = await get(path`submissions/${id}`);
      if (typeof source !== "string") throw new Error(`The source of submission ${id} is not open to you.`);
      box.open({ text: source, base64, language }, `submission ${id}`);
      fill(notice);
      box.goTo(1);
    } catch (error) {
      fill(notice, note("bad", error.message));
    }
  }
  const element = h("section", { class: "card bench", onkeydown: trial.onKey },
    h("h2", { class: "unseen" }, "Your solution"), notice, sheet, trial.element, verdict.region);
  return { element, edit, update };
}

export const takesOutputs = ({ languages }) => (languages || [])[0] === "outputs";

// Gives {element}. For a program it also gives edit(id), which opens a submission, and update(),
// for when `problem` has been changed in place.
export function workbench(page, problem) {
  return (takesOutputs(problem) ? outputsBench : programBench)(page, problem);
}
