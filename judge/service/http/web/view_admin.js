// The organiser's overview: what needs attention, the contests, the queue and the workers.
import { adminFrame, phasePills, refuse } from "./admin.js";
import { get } from "./api.js";
import { card, h, link, muted, note, path, table } from "./dom.js";
import { VERDICTS, counted, moment, pill } from "./format.js";
import { contestAddress, mayObserve } from "./jury.js";

const MAX_FAULTS = 50;

function problemWarnings({ slug, title, error, status, references }) {
  const name = () => link(path`problems/${slug}`, h("b", null, title));
  const failure = ({ file, verdict, message, failed_test: test }) => {
    const detail = (test && test.message) || message;
    return note("bad", name(), `: the reference solution ${file} gets ${VERDICTS[verdict]}`,
      test && ` on test ${test.name}`, ".", detail && h("code", null, detail));
  };
  return [
    error && note(status === "broken" ? "bad" : "warn", name(),
      status === "broken" ? " cannot be judged." : " is judged by its last good revision.", h("code", null, error)),
    references.filter((reference) => reference.verdict !== "AC").map(failure),
  ];
}

function contestWarnings(contest, problems) {
  const name = (view) => link(contestAddress(contest, view), h("b", null, contest.name));
  const absent = contest.problems.filter(({ slug }) => !problems.some((problem) => problem.slug === slug));
  return [
    contest.open_questions > 0 &&
      note("warn", name("admin/questions"), ` has ${counted(contest.open_questions, "open question")}.`),
    absent.length > 0 && contest.phase !== "ended" &&
      note("bad", name("admin/contest"), ` needs problems that are missing: ${absent.map((p) => p.slug).join(", ")}.`),
    contest.phase === "ended" && contest.frozen &&
      note("warn", name("admin/contest"), " has ended, and its scoreboard is still frozen."),
  ];
}

function warningsOf({ problems, contests, faults }, isAdmin) {
  const warnings = [
    problems.map(problemWarnings),
    faults > 0 && note("bad",
      link("submissions?verdict=JE&all=1",
        h("b", null, faults === MAX_FAULTS ? `${faults} or more submissions` : counted(faults, "submission"))),
      " got a judge error. Mend the cause, and then ", isAdmin ? link("admin/rejudges", "rejudge") : "rejudge", "."),
    contests.map((contest) => contestWarnings(contest, problems)),
  ];
  return warnings.flat(Infinity).filter(Boolean);
}

function contestsCard(contests, isAdmin) {
  const columns = [
    { title: "Name", class: "name grow", cell: (c) => link(contestAddress(c, "admin/contest"), c.name) },
    { title: "State", cell: phasePills },
    { title: "Start", class: "wide", cell: (c) => c.start && moment(c.start) },
    { title: "End", class: "wide", cell: (c) => c.end && moment(c.end) },
  ];
  return card(null,
    h("div", { class: "heading" }, h("h2", null, "Contests"),
      isAdmin && h("a", { class: "button", href: "#/admin/new" }, "New contest")),
    table(columns, contests, "There is no contest yet."));
}

function queueCard({ counts, jobs }) {
  const columns = [
    { title: "State", cell: (j) => pill(j.running ? "accent" : "plain", j.running ? "running" : "waiting") },
    { title: "Job", cell: (j) => [`${j.kind} `, j.file || link(`submissions/${j.submission}`, `#${j.submission}`)] },
    { title: "Problem", cell: (j) => j.problem },
    { title: "User", class: "name wide", cell: (j) => !j.file && j.user },
  ];
  const busy = counts.filter((count) => count.waiting + count.running);
  return h("section", { id: "queue", class: "card" },
    h("div", { class: "heading" }, h("h2", null, "Queue"),
      busy.map(({ kind, waiting, running }) => pill("plain", `${kind}: ${waiting + running}`))),
    table(columns, jobs.slice(0, 12), "Nothing is waiting."));
}

function workerCard({ workers, outage }) {
  const state = ({ ready, running, cores }) =>
    ready ? pill(running ? "accent" : "good", `${running} of ${cores} busy`) : pill("warn", "not ready");
  const columns = [
    { title: "Name", class: "name", cell: (w) => w.name },
    { title: "Cores", cell: state },
    { title: "Languages", class: "wide", cell: (w) => muted(w.languages.join(", ")) },
    { title: "Jobs", class: "number", cell: (w) => w.finished },
  ];
  return h("section", { id: "workers", class: "card" }, h("h2", null, "Workers"),
    table(columns, workers, outage ? "No worker is connected." : "No other machine has joined."));
}

function machineWarnings({ queue, workers: { workers, outage } }) {
  const reasons = new Set(queue.jobs.map((job) => job.waiting_reason).filter(Boolean));
  return [
    outage && note("bad", outage),
    [...reasons].map((reason) => note("warn", `Some jobs must wait: ${reason}.`)),
    workers.filter((worker) => !worker.ready).map(({ name }) => note("warn", `The worker ${name} is not ready.`)),
  ].flat().filter(Boolean);
}

export async function adminView(page) {
  const { admin, role } = page.session;
  if (!admin && role !== "judge" && !page.contests.some(mayObserve)) refuse("This view is for organisers.");
  async function load() {
    const [{ problems }, { submissions }, queue, workers] = await Promise.all([
      get("problems"), get(`submissions?verdict=JE&limit=${MAX_FAULTS}`),
      admin && get("queue"), admin && get("workers"),
    ]);
    const contests = page.contests.filter(mayObserve).map((contest) => ({ ...contest, now: null }));
    const faults = submissions.filter((one) => !one.ignored).length;
    return { problems, contests, faults, queue, workers };
  }
  function draw(data) {
    const warnings = [...warningsOf(data, admin), ...(admin ? machineWarnings(data) : [])];
    return [
      h("section", { id: "attention", class: "card" }, h("h2", null, "Needs attention"),
        warnings.length ? warnings : note("good", "Nothing needs attention.")),
      contestsCard(data.contests, admin),
      admin && h("div", { class: "columns" }, queueCard(data.queue), workerCard(data.workers)),
    ];
  }
  return adminFrame(page, "admin", h("h1", null, "Overview"), await page.live(load, draw, (name) => name !== "test"));
}
