// Rejudging a problem, and the reports of past rejudges. Each report has its own address.
import { adminFrame } from "./admin.js";
import { call, get } from "./api.js";
import { ask, problemSelect } from "./controls.js";
import { button, card, field, form, h, link, note, path, table } from "./dom.js";
import { badge, counted, moment, pill, points } from "./format.js";
import { stored } from "./stored.js";

const PAGE_ROWS = 50;

async function begin(page, slug, dryRun) {
  const { id } = await call("POST", path`problems/${slug}/rejudge`, { dry_run: dryRun });
  if (!page.closed) location.hash = `#/admin/rejudges/${id}`;
}

function askToRejudge(page, slug, title) {
  ask(page, {
    title: `Rejudge ${title}?`,
    text: `Every submission to ${slug} is judged again, in practice and in contests. The new results replace the old.`,
    confirm: "Rejudge",
    danger: true,
  }, () => begin(page, slug, false));
}

const kindOf = (rejudge) => (rejudge.dry_run ? "Preview" : "Rejudge");

function pastTable(rejudges) {
  const outcome = (r) =>
    (r.status === "done" ? `${r.changed} of ${r.total}` : pill("accent", `${r.finished} of ${r.total} judged`));
  const columns = [
    { title: "Report", cell: (r) => link(`admin/rejudges/${r.id}`, `${kindOf(r)} ${r.id}`) },
    { title: "Problem", cell: (r) => r.problem },
    { title: "Changes", class: "number", cell: outcome },
    { title: "Begun", class: "wide number", cell: (r) => moment(r.requested_at) },
  ];
  return [
    table(columns, rejudges, "Nothing has been rejudged yet."),
    rejudges.length === PAGE_ROWS && link(`admin/rejudges?before=${rejudges[PAGE_ROWS - 1].id}`, "Older"),
  ];
}

export async function rejudgesView(page) {
  const choice = stored("rejudged");
  const problem = await problemSelect(page, "Choose a problem", choice.get());
  problem.required = true;
  problem.addEventListener("change", () => choice.set(problem.value));
  function act(pressed) {
    const { value, text } = problem.selectedOptions[0];
    return pressed && pressed.name === "apply" ? askToRejudge(page, value, text) : begin(page, value, true);
  }
  const before = page.query.has("before") ? path`&before=${page.query.get("before")}` : "";
  const past = await page.live(() => get(`rejudges?limit=${PAGE_ROWS}${before}`), (data) => pastTable(data.rejudges),
    (name) => name === "rejudge");
  return adminFrame(page, "admin/rejudges", h("h1", null, "Rejudges"),
    card(null, form("rejudge", act,
      h("p", null, "A preview shows which results would change, and changes none."),
      h("div", { class: "row" }, field("Problem", problem),
        h("button", { name: "preview", class: "primary" }, "Preview"), h("button", { name: "apply" }, "Rejudge…")))),
    card("Past rejudges", past));
}

function changeTable(changes) {
  const result = (verdict, score) => verdict && [badge(verdict), ` ${points(score)}`];
  return table([
    { title: "Submission", cell: (c) => link(`submissions/${c.submission}`, `#${c.submission}`) },
    { title: "User", class: "name", cell: (c) => link(path`submissions?all=1&user=${c.user}`, c.user) },
    { title: "Before", cell: (c) => result(c.old_verdict, c.old_score) },
    { title: "After", cell: (c) => result(c.new_verdict, c.new_score) },
  ], changes);
}

export async function rejudgeView(page) {
  const route = path`rejudges/${page.subject}`;
  const first = await get(route);
  // The problem may have left the workspace since.
  const { title } = await get(path`problems/${first.problem}`).catch(() => ({ title: first.problem }));
  function draw({ changes, total, finished, status, dry_run: dryRun, problem_error: fault, waiting_reason: reason }) {
    const share = `${changes.length} of ${counted(total, "submission")}`;
    return card(null,
      fault && note("warn", `The problem's files have a fault, so its last good revision is used: ${fault}`),
      reason && note("warn", `It must wait: ${reason}.`),
      status === "done"
        ? h("div", { class: "heading" },
          h("p", { id: "report" }, dryRun ? `${share} would change. Nothing was applied.` : `${share} changed.`),
          dryRun && button("Rejudge…", () => askToRejudge(page, first.problem, title), { class: "primary" }))
        : h("label", { class: "field" }, h("span", null, `${finished} of ${total} judged`),
          h("progress", { max: total, value: finished })),
      status === "done" && changes.length > 0 && changeTable(changes));
  }
  return adminFrame(page, "admin/rejudges",
    h("h1", null, `${kindOf(first)} ${first.id}: ${title}`),
    h("p", { class: "byline" }, link(path`problems/${first.problem}`, first.problem), " · ",
      moment(first.requested_at)),
    await page.live(() => get(route), draw, (name) => name === "workers" || name === "rejudge"));
}
