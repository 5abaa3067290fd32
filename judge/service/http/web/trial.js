// Shows a trial run: on the samples, or on the user's own input.
import { h, muted, note, pre } from "./dom.js";
import { VERDICTS, badge, duration, memory, tone } from "./format.js";
import { messages } from "./messages.js";
import { compilerOutput, difference, part } from "./result.js";

const figures = (test) => muted(`${duration(test.time_ms)}, ${memory(test.memory_kib)}`);

function printed(test, goTo) {
  return [
    test.message && h("p", null, test.message),
    test.stdout !== undefined && part("Output", pre({ class: "stdout" }, test.stdout || muted("empty"))),
    test.stderr && part("Standard error", messages(test.stderr, goTo)),
  ];
}

function sampleRows(tests, goTo) {
  const failed = tests.find(({ verdict }) => verdict !== "AC");
  return tests.map((test) => h("details", { open: test === failed },
    h("summary", null, badge(test.verdict), ` Sample ${test.name} `, figures(test)),
    h("div", { class: "stack" }, test.verdict === "AC" ? printed(test, goTo) : difference(test, goTo))));
}

export function trialView(run, isOwnInput, goTo) {
  const { verdict, tests } = run;
  const passed = tests.filter((test) => test.verdict === "AC").length;
  const [first] = tests;
  const headline = !first || verdict === "JE" ? [VERDICTS[verdict], run.message && `: ${run.message}`]
    : isOwnInput ? [verdict === "AC" ? "It ran to its end" : VERDICTS[verdict], " ", figures(first)]
      : `${passed} of ${run.test_count} ${run.test_count === 1 ? "sample" : "samples"} passed`;
  return [
    note(isOwnInput && verdict === "AC" ? "plain" : tone(verdict), h("b", { id: "trial" }, headline)),
    compilerOutput(run, goTo),
    first && (isOwnInput ? printed(first, goTo) : sampleRows(tests, goTo)),
  ];
}
