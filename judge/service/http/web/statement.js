// A problem's statement in one of its languages, with its pictures, files and samples.
import { getFile, readFile } from "./api.js";
import { copyButton, download, fill, h, loadAsset, note, options, path, pre } from "./dom.js";

// What LaTeX has and KaTeX lacks.
const MACROS = { "\\mbox": "\\text{#1}", "\\textsc": "\\text{#1}", "\\emph": "\\textit{#1}", "\\ensuremath": "#1" };

function languageName(code) {
  try {
    return code ? new Intl.DisplayNames([code], { type: "language" }).of(code) : "Main";
  } catch {
    return code;
  }
}

// The reader's last choice, else the main one.
export function chosenStatement(problem) {
  const all = problem.statements || [];
  return all.find(({ language }) => language === localStorage.getItem("statement")) || all[0];
}

export function languageChooser(statements, chosen, redraw) {
  const codes = [...new Set(statements.map(({ language }) => language || ""))];
  function onchange(event) {
    localStorage.setItem("statement", event.target.value);
    redraw();
  }
  return codes.length > 1 && h("select", { "aria-label": "Language of the statement", onchange },
    options(codes.map((code) => [code, languageName(code)]), chosen || ""));
}

const load = (slug, name) => getFile(path`problems/${slug}/file?name=${name}`);

// A blob's address has the page's origin, and an SVG opened from there could read the token. So
// pictures get data addresses, which have none.
async function showPicture(slug, image) {
  const width = /^width=(\d+%)$/.exec(image.title);
  if (width) {
    image.style.width = width[1];
    image.removeAttribute("title");
  }
  try {
    const src = await readFile(await load(slug, image.dataset.file), "readAsDataURL");
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src }));
  } catch {
    image.replaceWith(h("span", { class: "muted" }, `[${image.alt || image.dataset.file} cannot be shown]`));
  }
}

function offerDownload(slug, anchor) {
  const name = anchor.dataset.file;
  anchor.href = location.hash;
  anchor.addEventListener("click", async (event) => {
    event.preventDefault();
    try {
      download(name.replace(/^statement\./, `${slug}.`).split("/").pop(), await load(slug, name));
    } catch (error) {
      anchor.after(note("bad", error.message));
    }
  });
}

// KaTeX is large, so it loads only for statements with formulas. Without it they show their TeX.
export async function loadMaths(problems) {
  const texts = problems.flatMap((one) => [one.statement_html, ...(one.statements || []).map(({ html }) => html)]);
  if (!texts.some((text) => (text || "").includes("<x-equation"))) return;
  await Promise.all(["katex.min.css", "katex.min.js"].map(loadAsset)).catch(() => null);
}

function typeset(element) {
  const macros = { ...MACROS };
  for (const formula of window.katex ? element.querySelectorAll("x-equation") : []) {
    const displayMode = formula.getAttribute("type") === "display";
    window.katex.render(formula.textContent, formula, { displayMode, macros, throwOnError: false, strict: false });
  }
}

// A paragraph of nothing but pictures is a figure, and one in italics after it is its caption.
function markFigures(element) {
  for (const paragraph of element.querySelectorAll("p")) {
    if (!paragraph.querySelector("img") || paragraph.textContent.trim()) continue;
    paragraph.classList.add("figure");
    const next = paragraph.nextElementSibling;
    if (next && next.childNodes.length === 1 && next.firstChild.tagName === "EM") next.classList.add("figure");
  }
}

function files(problem, statement) {
  const names = [statement && statement.pdf, ...(problem.attachments || [])].filter(Boolean);
  const repeats = names.length === 1 && statement && statement.pdf && statement.text; // Not for paper.
  const one = (name) => h("li", null, h("a", { "data-file": name }, name.replace(/^attachments\//, "")));
  return names.length > 0 && h("div", { class: repeats ? "files tools" : "files" },
    h("h2", null, "Files"), h("ul", null, names.map(one)));
}

// Gives {element, title, loaded}; `loaded` settles when the pictures are there. This is the one
// place where HTML enters the page: the daemon renders it with the author's tags escaped.
export function drawStatement(problem) {
  const statement = chosenStatement(problem);
  const element = h("div", { class: "statement", lang: statement && statement.language, dir: "auto" });
  element.innerHTML = statement ? statement.html : problem.statement_html;
  const first = element.firstElementChild;
  const heading = first && first.tagName === "H1" && element.removeChild(first);
  const translated = heading && statement && statement.language && !heading.querySelector("x-equation");
  if (!element.firstElementChild) {
    const reason = statement && statement.pdf ? "The statement is a PDF file." : "There is no statement.";
    fill(element, h("p", { class: "empty" }, reason));
  }
  element.append(files(problem, statement) || "");
  markFigures(element);
  typeset(element);
  // Each of these may scroll sideways, which the keyboard must be able to do too.
  element.querySelectorAll("pre, table, x-equation[type=display]").forEach((one) => one.setAttribute("tabindex", 0));
  element.querySelectorAll("a[data-file]").forEach((anchor) => offerDownload(problem.slug, anchor));
  const pictures = [...element.querySelectorAll("img[data-file]")].map((image) => showPicture(problem.slug, image));
  return { element, title: translated ? heading.textContent : problem.title, loaded: Promise.all(pictures) };
}

export function drawSamples({ samples = [] }) {
  const part = (title, text) => h("div", null,
    h("div", { class: "heading" }, h("h3", null, title), h("span", { class: "tools" }, copyButton(text))),
    pre(null, text));
  const sample = ({ name, input, answer }) =>
    h("div", { class: "sample" }, part(`Input · ${name}`, input), part("Answer", answer));
  return samples.length > 0 && [h("h2", null, "Samples"), samples.map(sample)];
}
