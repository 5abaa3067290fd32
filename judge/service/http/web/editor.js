// The code editor, and highlighted source. Both use CodeMirror, if the daemon was built with it.
import { fill, h, loadAsset, pre, textarea } from "./dom.js";
import { modeOf } from "./languages.js";

const MAX_COLOURED_CHARACTERS = 100000;

// Gives null if it cannot be had.
async function loadLibrary(language) {
  try {
    await Promise.all([loadAsset("codemirror.css"), loadAsset("codemirror.js")]);
    if (modeOf(language).rare) await loadAsset("codemirror-rare.js");
    return window.CodeMirror;
  } catch {
    return null;
  }
}

function plainEditor(text, { label, onChange }) {
  const area = Object.assign(textarea("source", 18), { value: text, oninput: (e) => onChange(e.inputType) });
  area.setAttribute("aria-label", label);
  return {
    element: area,
    text: () => area.value,
    replace: (value) => Object.assign(area, { value }),
    goTo(line) {
      const start = area.value.split("\n").slice(0, line - 1).reduce((sum, one) => sum + one.length + 1, 0);
      area.setSelectionRange(start, start);
      area.focus();
    },
    setLanguage: () => null,
    markLines: () => null,
  };
}

// Tab indents only once the user is at work in the editor. On arriving by keyboard, and after
// Escape, it moves the focus as it does everywhere else.
function letTabLeave(editor) {
  const mode = { leaves: true };
  editor.on("keydown", (_, event) => {
    if (event.key === "Tab") event.codemirrorIgnore = mode.leaves;
    else if (event.key !== "Shift") mode.leaves = event.key === "Escape";
  });
  editor.on("mousedown", () => Object.assign(mode, { leaves: false }));
  editor.on("blur", () => document.hasFocus() && Object.assign(mode, { leaves: true }));
  return mode;
}

function richEditor(CodeMirror, text, { label, onChange }) {
  const element = h("div", { class: "editor" });
  const softTab = () => (editor.getOption("indentWithTabs") ? "insertTab" : "insertSoftTab");
  const editor = CodeMirror(element, {
    value: text,
    theme: "judge",
    inputStyle: "contenteditable", // Screen readers and phones can use only this one.
    screenReaderLabel: label,
    lineNumbers: true,
    lineWrapping: matchMedia("(max-width: 36rem)").matches,
    indentUnit: 4,
    matchBrackets: true,
    autoCloseBrackets: true,
    dragDrop: false,
    extraKeys: {
      Tab: () => editor.execCommand(editor.somethingSelected() ? "indentMore" : softTab()),
      "Shift-Tab": "indentLess",
      "Ctrl-/": "toggleComment",
      "Cmd-/": "toggleComment",
      "Ctrl-Enter": () => null, // The form around it acts on these.
      "Cmd-Enter": () => null,
      "Alt-Enter": () => null,
    },
  });
  const tab = letTabLeave(editor);
  editor.getInputField().setAttribute("role", "textbox");
  editor.getInputField().setAttribute("aria-multiline", "true");
  editor.on("changes", (_, [{ origin }]) =>
    origin !== "replace" && onChange(origin === "paste" ? "insertFromPaste" : origin));
  new ResizeObserver(() => editor.refresh()).observe(element);
  let marked = [];
  let language;
  return {
    element,
    text: () => editor.getValue(),
    // Unlike setValue(), this can be undone in one step.
    replace(value) {
      editor.replaceRange(value, { line: 0, ch: 0 }, { line: editor.lineCount(), ch: 0 }, "replace");
      editor.setCursor(0, 0);
    },
    goTo(line, column = 1) {
      element.scrollIntoView({ block: "nearest" });
      editor.focus();
      editor.setCursor(line - 1, column - 1);
      editor.scrollIntoView(null, 80);
      tab.leaves = false;
    },
    async setLanguage(name) {
      language = name;
      await loadLibrary(name);
      editor.setOption("mode", modeOf(language).mode);
      editor.setOption("indentWithTabs", Boolean(modeOf(language).tabs));
    },
    markLines(lines) {
      marked.forEach((line) => line && editor.removeLineClass(line, "background", "marked"));
      marked = lines.filter((line) => line <= editor.lineCount())
        .map((line) => editor.addLineClass(line - 1, "background", "marked"));
    },
  };
}

// `onChange(inputType)` hears of the user's edits, but not of replace(). Lines count from 1.
export async function createEditor(text, options) {
  const CodeMirror = !options.plain && await loadLibrary();
  return CodeMirror ? richEditor(CodeMirror, text, options) : plainEditor(text, options);
}

// Source with line numbers. Its colours come once the library has loaded.
export function sourceView(text, language) {
  const lines = text.replace(/\r?\n$/, "").split(/\r\n?|\n/);
  const rows = lines.map((line, index) => h("span", { class: "line", "data-line": index + 1 }, `${line}\n`));
  function colour(CodeMirror) {
    const tokens = lines.map(() => []);
    CodeMirror.runMode(lines.join("\n"), modeOf(language).mode, (piece, style, line) => piece !== "\n" &&
      tokens[line].push(style ? h("span", { class: style.replace(/(^| +)/g, " cm-") }, piece) : piece));
    rows.forEach((row, index) => fill(row, tokens[index], "\n"));
  }
  if (text.length <= MAX_COLOURED_CHARACTERS && modeOf(language).mode) {
    loadLibrary(language).then((CodeMirror) => CodeMirror && colour(CodeMirror));
  }
  function goTo(line) {
    rows.forEach((row, index) => row.classList.toggle("marked", index === line - 1));
    if (rows[line - 1]) rows[line - 1].scrollIntoView({ block: "center" });
  }
  return { element: pre({ id: "source", class: "cm-s-judge" }, rows), goTo };
}
