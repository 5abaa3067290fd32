// The chosen contest's problems, or all of them if there is no contest, laid out for paper.
import { get } from "./api.js";
import { fill, h, note, path } from "./dom.js";
import { limits } from "./format.js";
import { chosenStatement, drawSamples, drawStatement, languageChooser, loadMaths } from "./statement.js";

function letter(index) {
  return (index >= 26 ? letter(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
}

async function loadProblems(contest) {
  const { problems: visible } = await get("problems");
  const entries = (contest ? contest.problems : visible).filter(({ slug }) => visible.some((one) => one.slug === slug));
  const problems = await Promise.all(entries.map(async ({ slug, label }, index) =>
    ({ ...(await get(path`problems/${slug}`)), label: label || letter(index) })));
  await loadMaths(problems);
  return problems;
}

function cover(contest, sheets) {
  const row = ({ label, title, problem }) =>
    h("tr", null, [label, title, problem.slug, limits(problem)].map((text) => h("td", null, text)));
  return h("section", { class: "card cover" },
    h("h1", null, contest ? contest.name : "Problems"),
    contest && contest.start &&
      h("p", null, new Date(contest.start).toLocaleDateString(undefined, { dateStyle: "long" })),
    h("table", null, h("tbody", null, sheets.map(row))));
}

function sheet({ label, title, problem, element }) {
  return h("article", { class: "card" },
    h("h1", null, `${label}. ${title}`),
    h("p", { class: "muted" }, `${problem.slug} · ${limits(problem)}`),
    element,
    drawSamples(problem));
}

function drawBooklet(page, problems) {
  const booklet = h("div", { class: "stack booklet" });
  function draw() {
    const sheets = problems.map((problem) => ({ problem, label: problem.label, ...drawStatement(problem) }));
    const chosen = problems.map(chosenStatement).filter(Boolean);
    const apart = problems.filter((problem) => (chosenStatement(problem) || {}).text === null).map((p) => p.slug);
    const button = h("button", { class: "primary", disabled: true, onclick: () => print() }, "Print");
    const all = problems.flatMap((problem) => problem.statements || []);
    const wanted = all.find(({ language }) => language === localStorage.getItem("statement")) || chosen[0] || {};
    fill(booklet,
      h("div", { class: "row tools" }, button, languageChooser(all, wanted.language, draw),
        apart.length > 0 && note("warn", `Print the PDF statements separately: ${apart.join(", ")}.`)),
      cover(page.contest, sheets),
      sheets.map(sheet));
    Promise.all(sheets.map(({ loaded }) => loaded)).then(() => button.removeAttribute("disabled"));
  }
  draw();
  return booklet;
}

export async function bookletView(page) {
  return page.live(() => loadProblems(page.contest), (problems) => (problems.length ? drawBooklet(page, problems)
    : [h("h1", null, "Booklet"), note("plain", "No problems are open yet.")]), (name) => name === "problem");
}
