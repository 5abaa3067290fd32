// Builds elements. Strings always become text nodes, so nothing that users write can be markup.

export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes || {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined && value !== null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

// Replaces the children. Null, undefined and booleans are left out, so `test && h(...)` works.
export function fill(element, ...children) {
  const wanted = (child) => child !== null && child !== undefined && typeof child !== "boolean";
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity).filter(wanted)) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

// A template tag that escapes each value: path`problems/${slug}`.
export function path(parts, ...values) {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export function link(route, ...children) {
  return h("a", { href: `#/${route}` }, children);
}

export function card(title, ...children) {
  return h("section", { class: "card" }, title && h("h2", null, title), children);
}

export function note(kind, ...children) {
  return h("p", { class: `note ${kind}` }, children);
}

export function muted(...children) {
  return h("span", { class: "muted" }, children);
}

// A column is {title, cell, class}; the class "wide" hides it on a phone.
export function table(columns, rows, whenEmpty, rowClass = () => false) {
  if (!rows.length) return h("p", { class: "empty" }, whenEmpty);
  const heading = (column) => h("th", { scope: "col", class: column.class }, column.title);
  const line = (row) =>
    h("tr", { class: rowClass(row) }, columns.map((c) => h("td", { class: c.class }, c.cell(row))));
  return h("div", { class: "scroll", tabindex: 0 },
    h("table", null,
      h("thead", null, h("tr", null, columns.map(heading))),
      h("tbody", null, rows.map(line))));
}

export function field(label, control) {
  return h("label", { class: "field" }, h("span", null, label), control);
}

// Text that may scroll, which the keyboard must be able to reach.
export function pre(attributes, ...children) {
  return h("pre", { tabindex: 0, ...attributes }, children);
}

export function button(text, onclick, attributes) {
  return h("button", { type: "button", onclick, ...attributes }, text);
}

// navigator.clipboard exists only under HTTPS, and a club's judge often has none.
function copy(text) {
  function oncopy(event) {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener("copy", oncopy, true);
  const copied = document.execCommand("copy");
  removeEventListener("copy", oncopy, true);
  return copied;
}

// `text` may be a function that gives it.
export function copyButton(text, label = "Copy") {
  return button(label, ({ currentTarget: self }) => {
    self.textContent = copy(typeof text === "function" ? text() : text) ? "Copied" : "Cannot copy";
    setTimeout(() => fill(self, label), 1500);
  }, { class: "small", "aria-live": "polite" });
}

// A blob's address has the page's origin, so the file gets a type that nothing displays.
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

const assets = new Map();

// Loads a style sheet or a plain script from static/, once.
export function loadAsset(name) {
  function add(onload, reject) {
    const address = `static/${name}`;
    function onerror() {
      assets.delete(name);
      reject(Object.assign(new Error("The judge cannot be reached."), { away: true }));
    }
    document.head.append(name.endsWith(".css")
      ? h("link", { rel: "stylesheet", href: address, onload, onerror })
      : Object.assign(h("script", { src: address, onload, onerror }), { async: false }));
  }
  if (!assets.has(name)) assets.set(name, new Promise(add));
  return assets.get(name);
}

// `choices` holds [value, text] pairs.
export function options(choices, chosen) {
  return choices.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
}

export function select(name, choices, chosen) {
  return h("select", { name }, options(choices, chosen));
}

export function textarea(name, rows, placeholder) {
  return h("textarea", { name, rows, placeholder, spellcheck: "false", autocapitalize: "off" });
}

// Runs `action(submitter)` on submit or Ctrl+Enter, and shows what it returns or throws.
export function form(name, action, ...children) {
  const outcome = h("div", { class: "outcome", role: "status" });
  let busy = false;
  async function onsubmit(event) {
    event.preventDefault();
    if (busy) return;
    busy = true;
    fill(outcome, muted("Working…"));
    try {
      fill(outcome, await action(event.submitter));
    } catch (error) {
      fill(outcome, note("bad", error.message));
      outcome.scrollIntoView({ block: "nearest" });
    }
    busy = false;
  }
  function onkeydown(event) {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (!event.repeat) event.currentTarget.requestSubmit();
  }
  return h("form", { id: name, onsubmit, onkeydown }, children, outcome);
}
