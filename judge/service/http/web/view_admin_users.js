// The daemon's users: adding them, and replacing or revoking their sign-in.
import { handout, namesForm, replaceAccount } from "./accounts.js";
import { adminFrame } from "./admin.js";
import { call, get } from "./api.js";
import { ask, checkbox, firstRows, rowButton } from "./controls.js";
import { card, field, h, link, path, select, table } from "./dom.js";
import { pill } from "./format.js";
import { matcher, searchBox } from "./names.js";

const ROLES = [["user", "User"], ["judge", "Judge of every contest"], ["grader", "Grader: a program that sends jobs"]];

export async function usersView(page) {
  const accounts = await handout(page);
  const revoke = (name) => ask(page, {
    title: `Revoke the sign-in of ${name}?`,
    text: "They are signed out until you give them a new one. Their submissions stay.",
    confirm: "Revoke",
    danger: true,
  }, () => call("DELETE", path`users/${name}`));
  const actions = ({ name, admin, revoked }) => !admin && h("div", { class: "actions" },
    rowButton("New sign-in", name, () => replaceAccount(page, accounts, name)),
    !revoked && rowButton("Revoke", name, () => revoke(name)));
  const columns = [
    { title: "Name", class: "name", cell: (user) => link(path`submissions?all=1&user=${user.name}`, user.name) },
    { title: "Role", cell: (user) => (user.revoked ? pill("plain", "revoked") : user.role) },
    { title: "Actions", class: "number", cell: actions },
  ];
  const search = searchBox("Find a user", () => list.refresh());
  async function load() {
    const matches = matcher(search.value);
    return (await get("users")).users.filter((user) => matches(user.name));
  }
  const list = await page.live(load, (users) => firstRows(users, (rows) => table(columns, rows, "Nobody matches.")),
    (name) => name === "users" || name === "revocation");

  const role = select("role", ROLES);
  const passwords = checkbox("passwords", "With passwords as well as links", false);
  const add = namesForm("users", accounts, {
    label: "Add users",
    controls: [field("Role", role), passwords],
    options: () => ({ role: role.value, passwords: passwords.control.checked || undefined }),
    onAdded: list.refresh,
  });
  return adminFrame(page, "admin/users", h("h1", null, "Users"), accounts,
    h("div", { class: "columns side" },
      card("Add users", add),
      h("section", { id: "users", class: "card" },
        h("div", { class: "heading" }, h("h2", null, "All users"), search), list)));
}
