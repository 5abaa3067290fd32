// The editor of one problem with its language, and the draft that keeps both for each user.
import { base64Of, readFile } from "./api.js";
import { button, fill, h, note, options } from "./dom.js";
import { createEditor } from "./editor.js";
import { betterLanguage, languageOfFile, languageTitle, skeleton } from "./languages.js";
import { stored } from "./stored.js";
import { fileButton, takeDrops } from "./upload.js";

const MAX_SOURCE_BYTES = 1 << 20;
const BODY_INDENT = " ".repeat(8);

const isBlank = (text) => !text.trim();

// `languages()` gives those that the problem takes at present.
//
// The draft is {text, language}, and may have more. `base64` holds the bytes that the text
// was opened from, which are sent until it is edited. `typed` says that the text exists nowhere
// else, and `replaced` is the last such draft that something has taken the place of.
export async function sourceBox(page, problem, languages) {
  const store = stored(`draft:${problem.slug}`);
  const lastLanguage = stored("language");
  const plain = stored("plain-editor");
  let draft = { text: "", ...store.get() };
  let editor;
  let isChosen = false; // The user has named the language here, so it is not guessed.

  const chooser = h("select", { name: "language", "aria-label": "Language" });
  const offer = button("Insert the class", insertClass);
  const undo = button("Bring back the replaced text", () => open(draft.replaced, "earlier text"), { class: "link" });
  const told = h("span", { role: "status" });
  const trouble = h("div", { role: "alert" });
  const holder = h("div", { class: "holder" });
  const isTaken = (name) => languages().some((one) => one.name === name);

  function drawControls() {
    const only = languages().length === 1 && languages()[0].name;
    const chosen = [draft.language, lastLanguage.get(), only].find(isTaken) || "";
    const choices = languages().map(({ name }) => [name, languageTitle(name)]);
    const all = chosen ? choices : [["", "Choose a language"], ...choices];
    if (chooser.dataset.drawn !== String(all)) fill(chooser, options(all));
    chooser.dataset.drawn = all;
    chooser.value = chosen;
    offer.hidden = !skeleton(problem.signature, chosen);
    undo.hidden = !draft.replaced;
    editor.setLanguage(chosen);
  }

  function save(changes) {
    draft = { ...draft, ...changes };
    try {
      store.set(draft);
      fill(trouble);
    } catch {
      fill(trouble, note("warn", "This browser has no room for the draft. Keep a copy before you leave."));
    }
  }

  function setLanguage(language) {
    save({ language });
    drawControls();
  }

  function guessLanguage() {
    const better = !isChosen && betterLanguage(draft.text, chooser.value);
    const name = better && [better, better === "python" && "pypy", better === "c" && "cpp"].find(isTaken);
    if (!name) return;
    setLanguage(name);
    fill(told, `This looks like ${languageTitle(name)}, so that is now the language. `);
  }

  function onChange(how) {
    save({ text: editor.text(), language: chooser.value, base64: undefined, typed: true });
    fill(told);
    editor.markLines([]);
    if (how === "insertFromPaste") guessLanguage();
  }

  function open({ text, base64, language, typed }, what) {
    const isLost = draft.typed && !isBlank(draft.text) && draft.text !== text;
    const kept = draft.replaced && draft.replaced.text !== text ? draft.replaced : undefined;
    const replaced = isLost ? { text: draft.text, language: chooser.value, typed: true } : kept;
    editor.replace(text);
    editor.markLines([]);
    isChosen = isTaken(language);
    const isGarbled = Boolean(base64) && text.includes("\ufffd");
    const isSame = editor.text() === text && !isGarbled;
    save({ text: editor.text(), base64: isSame ? undefined : base64, typed, replaced });
    setLanguage(isTaken(language) ? language : chooser.value);
    fill(told, `Opened the ${what}. `, isGarbled && "It is not in UTF-8, so editing it here loses some characters. ");
  }

  function insertClass() {
    const text = skeleton(problem.signature, chooser.value);
    open({ text, language: chooser.value }, "class");
    editor.goTo(text.split("\n").findIndex((line) => line.startsWith(BODY_INDENT)) + 1, BODY_INDENT.length + 1);
  }

  async function openFile(file) {
    try {
      if (file.size > MAX_SOURCE_BYTES) throw new Error(`${file.name} is over the limit of 1 MiB for a source.`);
      const [text, base64] = await Promise.all([readFile(file, "readAsText"), base64Of(file)]);
      if (isBlank(text)) throw new Error(`${file.name} is empty.`);
      if (text.includes("\0")) throw new Error(`${file.name} is not a text file. Choose the source of your program.`);
      const language = languageOfFile(file.name, languages(), chooser.value);
      open({ text, base64, language }, `file ${file.name}`);
      guessLanguage();
    } catch (error) {
      fill(trouble, note("bad", error.message));
    }
  }

  async function drawEditor() {
    editor = await createEditor(draft.text, { label: "Source", onChange, plain: plain.get() });
    fill(holder, editor.element);
    drawControls();
  }

  // Another tab has this problem open too, and the two must not overwrite each other.
  function follow() {
    const theirs = store.get();
    if (!theirs || JSON.stringify(theirs) === JSON.stringify(draft)) return;
    draft = theirs;
    if (editor.text() !== draft.text) editor.replace(draft.text);
    drawControls();
  }

  // The language and source of a request.
  function read() {
    if (isBlank(draft.text)) throw new Error("Write or open a solution first.");
    if (!draft.language) guessLanguage();
    if (!chooser.value) {
      chooser.focus();
      throw new Error("Choose the language first.");
    }
    lastLanguage.offer(chooser.value);
    return { language: chooser.value, ...(draft.base64 ? { source_base64: draft.base64 } : { source: draft.text }) };
  }

  await drawEditor();
  chooser.addEventListener("change", () => {
    isChosen = true;
    setLanguage(chooser.value);
    lastLanguage.offer(chooser.value);
  });
  addEventListener("storage", follow);
  page.onClose(() => removeEventListener("storage", follow));
  const toggle = h("input", { type: "checkbox", checked: Boolean(plain.get()) });
  toggle.addEventListener("change", () => drawEditor(plain.offer(toggle.checked)));
  const element = h("div", { class: "source-box" },
    h("div", { class: "row" }, chooser, fileButton("Open a file", openFile), offer,
      h("label", { class: "muted end" }, toggle, " Plain text box")),
    holder,
    h("p", { class: "muted told" }, told, undo),
    trouble);
  takeDrops(element, openFile);
  return {
    element,
    read,
    open,
    drawControls,
    goTo: (line, column) => editor.goTo(line, column),
    markLines: (lines) => editor.markLines(lines),
  };
}
