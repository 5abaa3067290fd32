// Taking files from the user.
import { base64Of } from "./api.js";
import { button, field, fill, h, muted, textarea } from "./dom.js";
import { memory } from "./format.js";
import { keepDraft } from "./stored.js";

// Unlike the browser's own control, it takes the same file again after that has been edited.
export function fileButton(text, onFile, attributes) {
  const chooser = h("input", { type: "file", name: "file", hidden: true, ...attributes });
  chooser.addEventListener("change", () => {
    const [file] = chooser.files;
    chooser.value = "";
    if (file) onFile(file);
  });
  return [button(text, () => chooser.click()), chooser];
}

export function takeDrops(element, onFile) {
  element.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  element.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    onFile(event.dataTransfer.files[0]);
  });
}

// A text area whose draft is kept under `key`, and a button for a file. The file stands in for the
// text without replacing it. read() gives {NAME: text}, or {NAME_base64: bytes} and the file.
export function upload(name, label, key) {
  const text = textarea(name, 5);
  const area = field(label, text);
  const chosen = h("span", { class: "chosen", role: "status" });
  let file = null;
  function choose(one) {
    file = one;
    area.hidden = Boolean(file);
    fill(chosen, file && [h("b", null, file.name), " ", muted(memory(Math.ceil(file.size / 1024))), " ",
      button("Remove", () => choose(null), { class: "small" })]);
  }
  async function read({ mayBeEmpty } = {}) {
    if (!mayBeEmpty && !(file ? file.size : text.value.trim())) {
      throw new Error(file ? `${file.name} is empty.` : "Paste some text or choose a file first.");
    }
    return file ? { [`${name}_base64`]: await base64Of(file) } : { [name]: text.value };
  }
  keepDraft(text, key);
  takeDrops(text, choose);
  return { text: area, chooser: [fileButton("Choose a file", choose), chosen], read, file: () => file };
}
