// Two submissions side by side: their results, their sources and their tests.
import { get } from "./api.js";
import { checkbox } from "./controls.js";
import { MAX_LINES, alignLines, differingPart } from "./diff.js";
import { card, h, link, muted, note, path, table } from "./dom.js";
import { badge, counted, duration, memory, moment, status } from "./format.js";

const isKnown = (figure) => typeof figure === "number";

function summary(submission) {
  const { id, user, problem, language, result, submitted_at: time, source_bytes: bytes } = submission;
  const figures = result && isKnown(result.time_ms) ? [duration(result.time_ms), memory(result.memory_kib)] : [];
  return card([link(`submissions/${id}`, `#${id}`), " ", status(submission)],
    h("p", null, h("b", { class: "name" }, user), " · ", link(path`problems/${problem}`, problem), " · ", moment(time)),
    muted([language, `${bytes} bytes`, ...figures].join(" · ")));
}

function whyNoSource({ id, source, source_visible: visible }) {
  if (!visible) return `You cannot see the source of #${id}.`;
  return (typeof source !== "string" || source.startsWith("PK\x03\x04")) && `What #${id} sent is not text.`;
}

function sources(pair, ignoresSpacing) {
  const reasons = pair.map(whyNoSource).filter(Boolean);
  if (reasons.length) return note("plain", reasons.join(" "));
  const whole = pair.map(({ source }) => source.replace(/^\ufeff|\r?\n$/g, "").split(/\r?\n/));
  const [left, right] = whole.map((lines) => lines.slice(0, MAX_LINES));
  const compared = (lines) => (ignoresSpacing ? lines.map((line) => line.replace(/\s+/g, "")) : lines);
  const rows = alignLines(compared(left), compared(right));
  function side(tag, index, line, other) {
    if (index === null) return h("span", { class: "gap" });
    const [start, middle, end] = tag === "span" || other === undefined ? [line] : differingPart(line, other);
    return h(tag, { "data-line": index + 1 }, start, middle && h("mark", null, middle), end);
  }
  const changed = rows.filter((row) => !row.same).length;
  return [
    h("p", { id: "difference" }, changed ? `They differ in ${counted(changed, "line")}.` : "No line differs."),
    whole.some((lines) => lines.length > MAX_LINES) && note("warn", `Only the first ${MAX_LINES} lines are compared.`),
    h("div", { class: "diff" }, rows.map((row) => h("div", { class: row.same && "same" },
      side(row.same ? "span" : "del", row.left, left[row.left], right[row.right]),
      side(row.same ? "span" : "ins", row.right, right[row.right], left[row.left])))),
  ];
}

function tests(pair) {
  const byName = pair.map(({ result }) => new Map((result ? result.tests : []).map((test) => [test.name, test])));
  const names = [...new Set(byName.flatMap((ones) => [...ones.keys()]))];
  const outcome = (test) =>
    (test ? [badge(test.verdict), isKnown(test.time_ms) && ` ${duration(test.time_ms)}`] : muted("not run"));
  const column = ({ id }, index) => ({ title: `#${id}`, cell: (name) => outcome(byName[index].get(name)) });
  return names.length > 0 && pair[0].problem === pair[1].problem &&
    card("Tests", table([{ title: "Test", cell: (name) => name }, ...pair.map(column)], names));
}

export async function compareView(page) {
  const spacing = checkbox("spacing", "Ignore spacing", false, { onchange: () => region.refresh() });
  async function load() {
    const pair = await Promise.all(page.subjects.map((id) => get(path`submissions/${id}`)));
    return { pair, ignoresSpacing: spacing.control.checked };
  }
  const draw = ({ pair, ignoresSpacing }) => [
    h("div", { class: "pair" }, pair.map(summary)),
    card(null, h("div", { class: "heading" }, h("h2", null, "Sources"), spacing), sources(pair, ignoresSpacing)),
    tests(pair),
  ];
  const matters = (name, data) => name === "submission" && page.subjects.includes(`${data.id}`);
  const region = await page.live(load, draw, matters);
  return [h("h1", null, `Submissions ${page.subjects.join(" and ")}`), region];
}
