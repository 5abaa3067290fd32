// Signing in, by password or by link.
import { call } from "./api.js";
import { button, card, field, form, h, note } from "./dom.js";
import { keepToken, tryToken } from "./session.js";

function basic(name, password) {
  const bytes = new TextEncoder().encode(`${name}:${password}`);
  return `Basic ${btoa(String.fromCharCode(...bytes))}`;
}

function panel(title, ...children) {
  return h("div", { class: "narrow" }, card(null, h("h1", null, title), children));
}

export function signInView(refusal, done) {
  const plain = { required: true, autocapitalize: "off", spellcheck: "false" };
  const name = h("input", { name: "username", autocomplete: "username", ...plain });
  const password = h("input", { name: "password", type: "password", autocomplete: "current-password", ...plain });
  const pasted = h("input", { name: "token", type: "password", autocomplete: "off", ...plain });
  async function byPassword() {
    const headers = { Authorization: basic(name.value.trim(), password.value) };
    keepToken((await call("POST", "session", {}, headers)).token);
    done();
  }
  async function byLink() {
    const token = pasted.value.trim().replace(/^.*#token=/, "");
    await tryToken(token);
    keepToken(token);
    done();
  }
  return panel("Sign in",
    refusal && note("bad", refusal),
    form("password", byPassword, field("Name", name), field("Password", password),
      h("button", { class: "primary" }, "Sign in")),
    h("p", { class: "or" }, "Or open the sign-in link that you were given, or paste it here."),
    form("sign-in", byLink, field("Link or token", pasted), h("button", null, "Use the link")));
}

// An organiser who opens a member's link most often only wants to try it.
export function switchView(current, wanted, token, done) {
  const choice = (text, act, attributes) => button(text, () => done(act()), attributes);
  const named = (user) => h("b", { class: "name" }, user);
  return panel("Switch user?",
    h("p", null, "You are signed in as ", named(current), ". This link is for ", named(wanted), "."),
    choice("Use it in this tab only", () => keepToken(token, true), { class: "primary" }),
    choice("Use it in every tab", () => keepToken(token)),
    choice("Stay as I am", () => null));
}
