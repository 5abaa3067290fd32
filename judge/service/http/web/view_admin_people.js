// A contest's teams and staff.
import { handout, namesForm, replaceAccount } from "./accounts.js";
import { adminFrame, contestByline, juryContest } from "./admin.js";
import { call, get } from "./api.js";
import { ask, checkbox, firstRows, input, offer, reasonField, rowButton } from "./controls.js";
import { card, field, h, link, muted, path, select, table } from "./dom.js";
import { counted, pill } from "./format.js";
import { contestRoute, lengthOf, mayJudge, mayOrganise, minutesOf, teamName } from "./jury.js";
import { matcher, searchBox } from "./names.js";

const TYPES = [
  ["team", "Contestants"], ["judge", "Judges"], ["admin", "Admins of this contest"], ["analyst", "Observers"],
];

function editTeam(page, contest, team, { groups, organizations }) {
  const groupBoxes = groups.map(({ id, name }) => checkbox(null, name, team.group_ids.includes(id), { value: id }));
  const fields = [
    field("Name", input("shown", teamName(team), { required: true })),
    organizations.length > 0 && field("Organization",
      select("organization", [["", "None"], ...organizations.map(({ id, name }) => [id, name])], team.organization_id)),
    groups.length > 0 && h("fieldset", null, h("legend", null, "Groups"), h("div", { class: "row" }, groupBoxes)),
    h("div", { class: "fields" },
      field("Extra time, in minutes",
        input("extra", minutesOf(team.extra_time), { type: "number", min: 0, step: "any" })),
      field("Penalty minutes to add", input("penalty", team.penalty_minutes || 0, { type: "number" }))),
    checkbox("hide", "Hidden: it takes part, but has no rank", team.hidden && !team.disqualified),
    checkbox("disqualify", "Disqualified", Boolean(team.disqualified)),
    reasonField(),
  ];
  const read = ({ shown, organization, extra, penalty, hide, disqualify }) => ({
    [team.display_name ? "display_name" : "name"]: shown.value.trim(),
    organization_id: (organization && organization.value) || null,
    group_ids: groupBoxes.filter((box) => box.control.checked).map((box) => box.control.value),
    extra_time: extra.valueAsNumber ? lengthOf(extra.valueAsNumber) : null,
    penalty_minutes: penalty.valueAsNumber || 0,
    hidden: hide.checked || disqualify.checked,
    disqualified: disqualify.checked,
  });
  const words = { title: `Change ${teamName(team)} in ${contest.name}?`, fields, confirm: "Change the team" };
  const before = read(ask(page, words, async (controls) => {
    const changes = Object.entries(read(controls))
      .filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key]));
    const body = { ...Object.fromEntries(changes), reason: controls.reason.value };
    if (changes.length) await call("PATCH", contestRoute(contest, path`/teams/${team.id}`), body);
  }));
}

function marksOf({ hidden, disqualified, extra_time: extra, penalty_minutes: penalty }) {
  return [
    disqualified ? pill("bad", "disqualified") : hidden && pill("plain", "hidden"),
    minutesOf(extra) > 0 && pill("accent", `${minutesOf(extra)} min extra`),
    Boolean(penalty) && pill("warn", `penalty ${penalty}`),
  ].map((mark) => mark && [" ", mark]);
}

function addForm(contest, accounts, team, onAdded) {
  const type = select("type", TYPES);
  const [organization, group] = ["organization", "group"].map((name) => input(name, "", { placeholder: "None" }));
  const forNewTeams = h("div", { class: "fields" }, field("Organization", organization), field("Group", group));
  const forTeams = h("div", { class: "stack" }, field("Team", team), forNewTeams);
  function options() {
    if (type.value !== "team") return { type: type.value };
    if (team.value) return { team_id: team.value };
    return { organization: organization.value.trim() || undefined, group: group.value.trim() || undefined };
  }
  const element = namesForm(contestRoute(contest, "/people"), accounts, {
    label: "Add people",
    controls: [muted("A name that is not yet a user gets a link and a password."), field("As", type), forTeams],
    options,
    onAdded,
  });
  function hideUnused() {
    forTeams.hidden = type.value !== "team";
    forNewTeams.hidden = Boolean(team.value);
  }
  element.addEventListener("change", hideUnused);
  hideUnused();
  return element;
}

export async function peopleView(page) {
  const contest = juryContest(page);
  const accounts = await handout(page);
  const joined = select("team", []);
  const isOpen = () => !page.contest.state.finalized;
  const remove = (name) => ask(page, {
    title: `Remove ${name} from ${contest.name}?`,
    text: "They stay a user of the judge, and what they have submitted stays with their team.",
    confirm: "Remove",
    danger: true,
  }, () => call("DELETE", contestRoute(contest, path`/people/${name}`)));
  const member = ({ username: name }) => h("div", { class: "member" },
    link(path`submissions?contest=${contest.id}&user=${name}`, name),
    page.session.admin && name !== page.session.user &&
      rowButton("New sign-in", name, () => replaceAccount(page, accounts, name)),
    mayOrganise(contest) && isOpen() && rowButton("Remove", name, () => remove(name)));

  function draw({ people, part }) {
    const matches = matcher(part);
    const names = (things) => new Map(things.map(({ id, name }) => [id, name]));
    const [groups, organizations] = [names(people.groups), names(people.organizations)];
    const members = new Map(people.teams.map(({ id }) => [id, []]));
    const staff = [];
    people.accounts.forEach((account) => (members.get(account.team_id) || staff).push(account));
    const belongs = (team) =>
      [organizations.get(team.organization_id), ...team.group_ids.map((id) => groups.get(id))].filter(Boolean);
    const teamColumns = [
      {
        title: "Team",
        class: "name",
        cell: (team) => [link(path`submissions?contest=${contest.id}&team=${team.id}`, h("b", null, teamName(team))),
          marksOf(team), h("div", null, muted(belongs(team).join(" · ")))],
      },
      { title: "Members", class: "name", cell: (team) => members.get(team.id).map(member) },
      mayJudge(contest) && isOpen() && {
        title: "Actions",
        class: "number",
        cell: (team) => rowButton("Change", teamName(team), () => editTeam(page, contest, team, people)),
      },
    ].filter(Boolean);
    const teams = people.teams
      .filter((team) => matches(teamName(team), ...belongs(team), ...members.get(team.id).map((one) => one.username)));
    offer(joined, [["", "A team of their own for each"], ...people.teams.map((t) => [t.id, `Join ${teamName(t)}`])]);
    return [
      h("section", { id: "teams", class: "card" }, h("h2", null, counted(teams.length, "team")),
        firstRows(teams, (rows) => table(teamColumns, rows, part ? "No team matches." : "There is no team yet."))),
      staff.length > 0 && h("section", { id: "staff", class: "card" }, h("h2", null, "Staff"),
        table([{ title: "Role", cell: (one) => one.type }, { title: "Name", class: "name", cell: member }], staff)),
    ];
  }
  const search = searchBox("Find a team", () => list.refresh());
  async function load() {
    return { people: await get(contestRoute(contest, "/people")), part: search.value, isOpen: isOpen() };
  }
  const list = await page.live(load, draw);
  return adminFrame(page, "admin/people", h("div", { class: "heading" }, h("h1", null, "Teams"), search),
    await contestByline(page), accounts,
    page.session.admin && isOpen()
      ? h("div", { class: "columns side" }, card("Add people", addForm(contest, accounts, joined, list.refresh)), list)
      : list);
}
