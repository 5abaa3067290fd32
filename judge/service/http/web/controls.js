// Controls that several views share.
import { get } from "./api.js";
import { button, field, fill, form, h, note, options } from "./dom.js";

// `entries` holds [route, text, isCurrent].
export function tabs(label, entries) {
  const tab = ([route, text, current]) => h("a", { href: `#/${route}`, "aria-current": current && "true" }, text);
  return h("nav", { class: "tabs", "aria-label": label }, entries.filter(Boolean).map(tab));
}

export function input(name, value, attributes) {
  return h("input", { name, value, autocomplete: "off", ...attributes });
}

export function checkbox(name, label, checked, attributes) {
  return h("label", { class: "check" }, h("input", { type: "checkbox", name, checked, ...attributes }), label);
}

// Replaces a select's [value, text] pairs, and keeps the choice if it is still on offer.
export function offer(control, choices, choice = control.value) {
  fill(control, options(choices, choice));
}

// A select whose options follow `load()`, as a live region would.
export async function liveSelect(page, name, load, chosen, matters) {
  const control = h("select", { name });
  await page.live(load, (choices) => offer(control, choices, control.length ? control.value : chosen), matters);
  return control;
}

export function problemSelect(page, noneText, chosen) {
  const load = async () => [["", noneText], ...(await get("problems")).problems.map((one) => [one.slug, one.title])];
  return liveSelect(page, "problem", load, chosen, (name) => name === "problem");
}

export const prose = (name, rows) => h("textarea", { name, rows, required: true, class: "prose" });

export const reasonField = () => field("Reason, for the log", input("reason", ""));

// Asks before `action(controls)`, and gives those controls. A refusal is shown in the dialog.
export function ask(page, { title, text, fields, confirm, danger }, action) {
  const close = () => dialog.close();
  const opener = document.activeElement;
  // The action may have redrawn the button to which the focus would return.
  function onclose() {
    dialog.remove();
    if (opener.isConnected || page.closed) return;
    const twin = [...document.querySelectorAll("main button")].find((one) => one.isEqualNode(opener));
    (twin || document.querySelector("main")).focus({ preventScroll: true });
  }
  async function act() {
    await action(question.elements);
    close();
  }
  const question = form("question", act,
    h("h2", { id: "question-title" }, title),
    text && h("p", null, text),
    fields,
    h("div", { class: "row actions" },
      button("Cancel", close, { autofocus: !fields }),
      h("button", { class: danger ? "primary danger" : "primary" }, confirm)));
  const dialog = h("dialog", { "aria-labelledby": "question-title", onclose }, question);
  page.onClose(close);
  document.body.append(dialog);
  dialog.showModal();
  return question.elements;
}

// A small button whose name says on whom it acts.
export const rowButton = (text, target, onclick) => button(text, onclick, { "aria-label": `${text}: ${target}` });

// For a list that is too long to draw whole.
export function firstRows(rows, draw) {
  const limit = 100;
  return [
    draw(rows.slice(0, limit)),
    rows.length > limit && note("plain", `These are the first ${limit} of ${rows.length}. Search to find the others.`),
  ];
}
