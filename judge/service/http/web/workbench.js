// Where a solution is written, tried and submitted, and where its verdict shows.
import { call, get } from "./api.js";
import { contestOf } from "./contest.js";
import { card, fill, form, h, link, muted, note, path } from "./dom.js";
import { linesNamed } from "./messages.js";
import { learn } from "./news.js";
import { compilerOutput, failureCard, groupTable, pendingCard, standingNotes, verdictCard } from "./result.js";
import { sourceBox } from "./source_box.js";
import { trialView } from "./trial.js";
import { upload } from "./upload.js";

const MAX_OUTPUTS_BYTES = 5 << 20;
const TALKING_TASKS = ["interactive", "multi-pass", "communication"];

// A contest that is running is named, so that a submission which arrives too late is marked so.
async function submit(page, slug, content) {
  const contest = contestOf(page, slug);
  const entering = contest && contest.role === "team" && contest.phase === "running" ? { contest: contest.id } : {};
  const submission = await call("POST", "submissions", { problem: slug, ...content, ...entering });
  learn(submission);
  return submission;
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
    if (box && result.verdict === "CE") box.markLines(linesNamed(result.compile.log));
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
    region.refresh();
  }
  return { region, show };
}

function reveal(element) {
  requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" }));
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
  return { element };
}

function languagesFor(page, problem) {
  const contest = contestOf(page, problem.slug);
  const ofContest = contest && contest.role === "team" && contest.phase === "running" && contest.language_names;
  const allows = (names, name) => !names || names.some((one) => one.toLowerCase() === name);
  return page.session.languages.filter(({ name }) => allows(problem.languages, name) && allows(ofContest, name));
}

async function programBench(page, problem) {
  const box = await sourceBox(page, problem, () => languagesFor(page, problem));
  const verdict = await latest(page, box);
  const input = upload("input", "Input", `input:${problem.slug}`);
  const hasSamples = (problem.samples || []).length > 0;

  async function run(isOwnInput) {
    const body = { ...box.read(), ...(isOwnInput && await input.read({ mayBeEmpty: true })) };
    const result = await call("POST", path`problems/${problem.slug}/runs`, body);
    verdict.show(null);
    box.markLines(result.verdict === "CE" ? linesNamed(result.compile.log) : []);
    reveal(element.querySelector(".outcome"));
    return trialView(result, isOwnInput, box.goTo);
  }
  async function act(pressed) {
    if (pressed && pressed.name) return run(pressed.name === "own");
    verdict.show(await submit(page, problem.slug, box.read()));
    return reveal(verdict.region);
  }

  const samples = h("button", { name: "samples", title: "Alt+Enter", hidden: !hasSamples }, "Run the samples");
  const own = h("button", { name: "own" }, "Run this input");
  const ownInput = h("details", { hidden: TALKING_TASKS.includes(problem.checker) },
    h("summary", null, "Try your own input"),
    h("div", { class: "stack" }, input.text, h("div", { class: "row" }, own, input.chooser)));
  const sheet = form("submit", act, box.element,
    h("div", { class: "row" }, samples, h("button", { class: "primary", title: "Ctrl+Enter" }, "Submit"),
      h("span", { class: "wide" }, muted("Alt+Enter runs. Ctrl+Enter submits. Esc, then Tab, leaves the editor."))),
    ownInput);
  // In the box for input, neither shortcut may cost a penalty.
  sheet.addEventListener("keydown", (event) => {
    const inInput = ownInput.contains(event.target);
    if (event.key !== "Enter" || !(event.altKey || (inInput && (event.ctrlKey || event.metaKey)))) return;
    event.stopPropagation();
    event.preventDefault();
    sheet.requestSubmit(inInput || !hasSamples ? own : samples);
  }, true);
  page.on((name) => ["online", "contest", "problem"].includes(name) && box.drawControls());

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
  const element = card(h("span", { class: "unseen" }, "Your solution"), notice, sheet, verdict.region);
  element.classList.add("bench");
  return { element, edit };
}

// Gives {element}, and for a program edit(id), which opens a submission. `problem` may be changed
// in place.
export function workbench(page, problem) {
  return ((problem.languages || [])[0] === "outputs" ? outputsBench : programBench)(page, problem);
}
