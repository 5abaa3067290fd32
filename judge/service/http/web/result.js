// The parts of a result: its verdict, what went wrong, its groups, and its tests against the time limit.
import { isLate } from "./contest.js";
import { card, h, muted, note, pre, table } from "./dom.js";
import { VERDICTS, badge, duration, earnsPart, memory, pill, points, tone, verdictTone } from "./format.js";
import { messages } from "./messages.js";

// With limited feedback, times and memory are null.
const isKnown = (figure) => typeof figure === "number";

function timeBar(test, limitMs) {
  const bar = h("span", { class: tone(test.verdict) });
  const percent = (100 * test.time_ms) / limitMs;
  bar.style.width = `${Math.min(percent, 100)}%`;
  const label = `${percent.toFixed(1)}% of the time limit`;
  return h("span", { class: "meter", role: "img", "aria-label": label, title: label }, bar);
}

export function testTable(tests, count, limitMs) {
  const figures = [
    { title: "Time", class: "number", cell: (t) => isKnown(t.time_ms) && duration(t.time_ms) },
    { title: `Limit: ${duration(limitMs)}`, class: "grow", cell: (t) => isKnown(t.time_ms) && timeBar(t, limitMs) },
    { title: "Memory", class: "wide number", cell: (t) => isKnown(t.memory_kib) && memory(t.memory_kib) },
  ];
  const columns = [
    { title: "Test", cell: (t) => t.name },
    { title: "Result", cell: (t) => badge(t.verdict) },
    ...(tests.some((test) => isKnown(test.time_ms)) ? figures : []),
  ];
  return card(["Tests ", count > 0 && muted(`${tests.length} of ${count}`)],
    h("div", { class: "tests" }, table(columns, tests, "No test has run.")));
}

export function part(title, content) {
  return h("div", null, h("h3", null, title), content);
}

// The lines of an excerpt skip numbers where text is left out.
function excerpt(title, lines) {
  const line = (one, index) => [
    one.line > (index ? lines[index - 1].line : 0) + 1 && h("span", { class: "line", "data-line": "" }, "⋯"),
    h("span", { class: "line", "data-line": one.line },
      one.text, one.marked !== undefined && [h("mark", null, one.marked || " "), one.rest]),
  ];
  return lines && part(title, pre(null, lines.length ? lines.map(line) : muted("empty")));
}

// What happened on a sample or on the user's input. `output` may stand in for the excerpts,
// and `goTo` is as for messages().
export function testDetails({ message, detail, stderr }, goTo, output) {
  const errors = stderr || (detail && detail.stderr);
  return [
    message && h("p", null, errors ? message.split("; stderr: ")[0] : message),
    output || (detail && h("div", { class: "sample" },
      excerpt("Input", detail.input), excerpt("Expected", detail.expected), excerpt("Output", detail.output))),
    errors && part("Standard error", messages(errors, goTo)),
  ];
}

export const sampleName = ({ name }) => (/sample/i.test(name) ? name : `sample ${name}`);

export function failureCard({ tests }, goTo) {
  const test = tests.find(({ verdict }) => verdict !== "AC");
  if (!test || test.verdict === "JE") return null;
  if (!test.sample) return note("plain", `It failed on the secret test ${test.name}, whose data is not shown.`);
  return card([badge(test.verdict), ` on ${sampleName(test)}`], testDetails(test, goTo));
}

export function compilerOutput({ compile, verdict }, goTo) {
  return Boolean(compile && compile.log) &&
    h("details", { open: verdict === "CE" }, h("summary", null, "Compiler output"), messages(compile.log, goTo));
}

function groupPill({ skipped, verdict, score, max_score: most }) {
  if (skipped) return pill("plain", "skipped", "A group that it depends on has failed");
  return verdict === "AC" && score < most ? pill("warn", "partial") : badge(verdict);
}

export function groupTable(groups) {
  const columns = [
    { title: "Subtask", cell: (g) => g.name },
    { title: "Result", cell: groupPill },
    { title: "Points", class: "number", cell: (g) => `${points(g.score)} / ${points(g.max_score)}` },
  ];
  return table(columns, groups);
}

// A compiler's own words say more than the result's message.
export const causeOf = ({ verdict, message, compile }) => !(verdict === "CE" && compile && compile.log) && message;

// `more` goes below the verdict.
export function verdictCard(result, ...more) {
  const figure = (label, value) => h("div", null, h("dt", null, label), h("dd", null, value));
  const isPartial = result.verdict === "AC" && result.score < result.max_score;
  const isScored = isKnown(result.score) && (result.groups || earnsPart(result));
  const ran = isKnown(result.time_ms) && result.verdict !== "CE" && result.verdict !== "JE";
  return h("section", { class: `card verdict ${verdictTone(result)}` },
    h("div", null,
      h("h2", { id: "verdict" }, isPartial ? "Partly accepted" : VERDICTS[result.verdict]),
      Boolean(causeOf(result)) && h("p", null, result.message),
      more),
    (isScored || ran) && h("dl", null,
      Boolean(isScored) && figure("Score", `${points(result.score)} / ${points(result.max_score)}`),
      ran && [figure("Slowest", duration(result.time_ms)), figure("Memory", memory(result.memory_kib))]));
}

// What stands in for the verdict until there is one.
export function pendingCard({ status, progress, frozen, source_visible: isOwn, waiting_reason: reason }, ...more) {
  const isWithheld = frozen && !isOwn;
  const text = isWithheld ? "Hidden until the scoreboard thaws"
    : status === "queued" ? "Waiting in the queue…"
      : progress ? `Running test ${Math.min(progress.tests.length + 1, progress.test_count)} of ${progress.test_count}…`
        : "Being judged…";
  return [
    h("section", { class: `card verdict ${isWithheld ? "plain" : "busy"}` }, h("div", null, h("h2", null, text), more)),
    reason && note("warn", `It cannot start yet: ${reason}.`),
  ];
}

// Whatever bears on whether a submission counts.
export function standingNotes(submission) {
  const { ignored, overridden, status, result } = submission;
  const isStale = status === "done" && result.stale && result.verdict !== "CE";
  return [
    isLate(submission) && note("warn", "This was sent after the contest had ended, so it does not count in it."),
    ignored && note("warn", "The jury has ruled that this submission does not count."),
    overridden && note("plain", "The jury has set this verdict."),
    isStale && note("plain", "The problem's tests have changed since this was judged. " +
      "The result stands as it is, unless the organiser rejudges the problem."),
  ];
}
