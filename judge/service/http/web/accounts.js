// New sign-in links and passwords. The daemon tells them once, so this browser keeps them.
import { call, get } from "./api.js";
import { ask, checkbox } from "./controls.js";
import { button, card, copyButton, download, field, form, h, muted, note, path, textarea } from "./dom.js";
import { counted } from "./format.js";
import { keepDraft, postOnce, stored } from "./stored.js";

// A spreadsheet would run a cell that begins like a formula.
const csvCell = (text) => `"${text.replace(/^[=+\-@\t\r]/, "'$&").replace(/"/g, "\"\"")}"`;

function csv(accounts) {
  const rows = [["name", "link", "password"], ...accounts.map((one) => [one.name, one.link, one.password || ""])];
  return `\ufeff${rows.map((row) => `${row.map(csvCell).join(",")}\r\n`).join("")}`;
}

const line = ({ name, link, password }) => [name, link, password].filter(Boolean).join("\t");

const isLocal = (address) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(address).hostname);

// A daemon behind a proxy may not know the address at which people reach it, but this page does.
function accountOf({ name, link, password, token, token_id: tokenId }) {
  const isWrong = isLocal(link) && !isLocal(location);
  return { name, link: isWrong ? `${location.origin}${location.pathname}#token=${token}` : link, password, tokenId };
}

function printSlips(accounts) {
  const slip = ({ name, link, password }) => h("section", null,
    h("h2", null, name),
    password && h("p", null, "Sign in at ", h("code", null, link.split("#")[0]), " with this name and the password ",
      h("code", null, h("b", null, password))),
    h("p", null, password ? "Or open " : "To sign in, open ", h("code", null, link)));
  const slips = h("div", { class: "slips" }, accounts.map(slip));
  document.body.append(slips);
  addEventListener("afterprint", () => slips.remove(), { once: true });
  print();
}

function accountItem(account) {
  return h("li", null,
    h("b", { class: "name" }, account.name),
    h("span", null, h("code", { class: "link" }, account.link),
      account.password && h("span", null, muted("password "), h("code", { class: "password" }, account.password))),
    copyButton(account.password ? line(account) : account.link));
}

// Gives the region that shows the accounts, with `keep(users)` to add to them.
export async function handout(page) {
  const store = stored("accounts");
  const kept = () => store.get() || [];
  async function load() {
    const before = kept();
    if (!before.length || !page.session.admin) return before;
    const tokens = new Map((await get("users")).users.map((user) => [user.name, user.token_id]));
    const dead = new Set(before.filter((one) => tokens.get(one.name) !== one.tokenId).map((one) => one.link));
    store.set(kept().filter((one) => !dead.has(one.link)));
    return kept();
  }
  function forget(accounts) {
    ask(page, {
      title: `Forget ${counted(accounts.length, "account")} in this browser?`,
      text: "They go on working, but their links and passwords cannot be shown again.",
      confirm: "Forget",
      danger: true,
    }, () => {
      const shown = new Set(accounts.map((one) => one.link));
      store.set(kept().filter((one) => !shown.has(one.link)));
      region.refresh();
    });
  }
  const draw = (accounts) => accounts.length > 0 && card(null,
    h("div", { class: "heading" },
      h("h2", null, `${counted(accounts.length, "account")} to hand out`),
      copyButton(accounts.map((one) => `${line(one)}\n`).join(""), "Copy all"),
      button("Download", () => download("accounts.csv", csv(accounts)), { class: "small" }),
      button("Print", () => printSlips(accounts), { class: "small" }),
      button("Forget…", () => forget(accounts), { class: "small" })),
    note("warn", "Only this browser has them, until you forget them or sign out.",
      isLocal(accounts[0].link) && " The links work only on the judge's own machine; see judged's --listen."),
    h("ul", { id: "accounts", class: "accounts", tabindex: 0, "aria-label": "Accounts" }, accounts.map(accountItem)));
  const region = await page.live(load, draw, (name) => name === "users" || name === "revocation");
  region.keep = (users) => {
    const fresh = users.filter((user) => user.link).map(accountOf);
    const names = new Set(fresh.map((one) => one.name));
    store.set([...fresh, ...kept().filter((one) => !names.has(one.name))]);
    region.refresh();
  };
  return region;
}

// A form that posts {names, ...options()} to `route`, and keeps the accounts that this makes.
export function namesForm(route, accounts, { label, controls, options, onAdded }) {
  const names = textarea("names", 4, "One name on each line");
  const clear = keepDraft(names, route);
  // After a lost reply only the very same request gets the links, so its choices are kept too.
  const choices = stored(`chosen:${route}`);
  async function add() {
    const wanted = names.value.split("\n").map((name) => name.trim()).filter(Boolean);
    if (!wanted.length) throw new Error("Type at least one name.");
    choices.set(chosen.map(({ value, checked }) => ({ value, checked })));
    const { users } = await postOnce(route, { names: wanted, ...options() }).catch((error) => {
      if (error.away) error.message += ` Press "${label}" again when it is back: nobody is added twice.`;
      throw error;
    });
    accounts.keep(users);
    choices.set(undefined);
    clear();
    onAdded();
    return note("good", `Added ${counted(users.length, "name")}.`);
  }
  const element = form("add-users", add, field("Names", names), controls, h("button", { class: "primary" }, label));
  const chosen = [...element.querySelectorAll("input, select")];
  (choices.get() || []).forEach((values, index) => Object.assign(chosen[index], values));
  return element;
}

export function replaceAccount(page, accounts, name) {
  ask(page, {
    title: `Give ${name} a new sign-in?`,
    text: "Their old link and password stop working, and they are signed out. Their submissions stay.",
    fields: checkbox("password", "With a password as well as a link", true),
    confirm: "Replace",
  }, async ({ password }) => {
    accounts.keep([await call("POST", path`users/${name}/credentials`, password.checked ? { password: true } : {})]);
    scrollTo(0, 0);
  });
}
