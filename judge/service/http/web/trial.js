// Shows a trial run: on the samples, or on the user's own input.
import { h, muted, note, pre } from "./dom.js";
import { VERDICTS, badge, counted, duration, memory, tone } from "./format.js";
import { causeOf, compilerOutput, part, sampleName, testDetails } from "./result.js";

const figures = (test) => muted(`${duration(test.time_ms)}, ${memory(test.memory_kib)}`);

const printed = ({ stdout }) =>
  stdout !== undefined && part("Output", pre({ class: "stdout" }, stdout || muted("empty")));

function sampleRows(tests, goTo) {
  const failed = tests.find(({ verdict }) => verdict !== "AC");
  return tests.map((test) => h("details", { open: test === failed },
    h("summary", null, badge(test.verdict), ` ${sampleName(test)} `, figures(test)),
    h("div", { class: "stack" }, testDetails(test, goTo, test.verdict === "AC" && printed(test)))));
}

export function trialView(run, isOwnInput, goTo) {
  const { verdict, tests } = run;
  const passed = tests.filter((test) => test.verdict === "AC").length;
  const [first] = tests;
  const headline = !first || verdict === "JE" ? [VERDICTS[verdict], causeOf(run) && `: ${run.message}`]
    : isOwnInput ? [verdict === "AC" ? "It ran to its end" : VERDICTS[verdict], " ", figures(first)]
      : `${passed} of ${counted(run.test_count, "sample")} passed`;
  return [
    note(isOwnInput && verdict === "AC" ? "plain" : tone(verdict), h("b", { id: "trial" }, headline)),
    compilerOutput(run, goTo),
    first && (isOwnInput ? testDetails(first, goTo, printed(first)) : sampleRows(tests, goTo)),
  ];
}
