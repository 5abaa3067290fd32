// One submission: its tests as they end, its result, its source, and challenges against it.
import { call, finished, get, getFile } from "./api.js";
import { button, card, copyButton, download, fill, form, h, link, loadAsset, muted, note, path, table } from "./dom.js";
import { sourceView } from "./editor.js";
import { badge, moment, pill, points } from "./format.js";
import { languageTitle } from "./languages.js";
import { redraw } from "./page.js";
import {
  compilerOutput, failureCard, groupTable, pendingCard, standingNotes, testTable, verdictCard,
} from "./result.js";
import { upload } from "./upload.js";

const OUTCOME_TONES = { succeeded: "good", failed: "bad", invalid: "warn" };

function challengeForm(id) {
  const input = upload("input", "An input on which this solution fails", `challenge:${id}`);
  async function send() {
    await finished("challenges", await call("POST", `submissions/${id}/challenges`, await input.read()));
  }
  return form("challenge", send, input.text,
    h("div", { class: "row" }, h("button", { class: "primary" }, "Challenge"), input.chooser));
}

function outcomeNote({ outcome, message }) {
  return outcome ? note(OUTCOME_TONES[outcome], h("b", null, `Challenge ${outcome}: `), message)
    : note("accent", "Your challenge is being judged…");
}

function challengeTable(challenges) {
  const columns = [
    { title: "By", class: "name", cell: (c) => c.user },
    { title: "Outcome", cell: (c) => pill(OUTCOME_TONES[c.outcome] || "busy", c.outcome || c.status) },
    { title: "Result", cell: (c) => c.verdict && badge(c.verdict) },
    { title: "Sent", cell: (c) => moment(c.submitted_at) },
  ];
  return card("Challenges", table(columns, challenges));
}

function historyTable(history) {
  const columns = [
    { title: "Result", cell: (r) => badge(r.verdict) },
    { title: "Score", class: "number", cell: (r) => typeof r.score === "number" && points(r.score) },
    { title: "From", cell: (r) => r.cause },
    { title: "Revision", class: "wide", cell: (r) => h("code", null, (r.revision || "").slice(0, 8)) },
    { title: "Judged", cell: (r) => r.judged_at && moment(r.judged_at) },
  ];
  return card("Earlier results", table(columns, history));
}

// Gives {element}, and goTo(line) if there is text.
function sourceCard({ languages }, { id, problem, language, source, source_visible: visible, source_bytes: bytes }) {
  if (!visible) {
    const rule = "Others' sources open once you have solved the problem, and any contest on it is over.";
    return { element: note("plain", rule) };
  }
  const isZip = (source || "").startsWith("PK\x03\x04");
  const isProgram = language !== "outputs";
  const view = isZip ? { element: muted("A zip file of outputs.") } : sourceView(source || "", language);
  const known = languages.find(({ name }) => name === language);
  const extension = isZip ? ".zip" : (known && known.extensions[0]) || ".txt";
  const save = () => getFile(`submissions/${id}/source`).then(
    (file) => download(`${problem}-${id}${extension}`, file), (error) => element.append(note("bad", error.message)));
  const element = card(null,
    h("div", { class: "heading" },
      h("h2", null, isProgram ? "Source " : "Outputs ", muted(`${bytes} bytes`)),
      isProgram && h("a", { class: "button small", href: `#/${path`problems/${problem}?edit=${id}`}` }, "Edit"),
      !isZip && copyButton(source),
      button("Download", save, { class: "small" })),
    view.element);
  return { element, goTo: view.goTo };
}

function resultParts(submission, limitMs, goTo) {
  const { result, progress, status, source_visible: visible } = submission;
  if (status !== "done") {
    return { top: pendingCard(submission), side: progress && testTable(progress.tests, progress.test_count, limitMs) };
  }
  const log = compilerOutput(result, goTo);
  return {
    top: [
      verdictCard(result,
        result.cause === "challenge" && h("p", null, muted("after a challenge")),
        result.worker && result.worker !== "local" && h("p", { id: "worker" }, muted(`judged by ${result.worker}`))),
      log && card(null, log),
      visible && failureCard(result, goTo),
    ],
    side: [
      result.groups && card("Subtasks", groupTable(result.groups)),
      result.tests.length > 0 && testTable(result.tests, result.test_count, result.limits.time_ms),
      result.feedback && muted(result.feedback === "verdict" ? "This contest tells only the verdict."
        : "This contest tells only the subtasks' scores, the samples and the first failure."),
    ],
  };
}

// The jury's button needs files that nobody else does.
async function loadRulings({ contests }, { contest: id }) {
  const contest = contests.find((one) => one.id === id);
  if (!contest || !["admin", "judge"].includes(contest.role)) return () => null;
  await loadAsset("admin.css");
  return (await import("./rulings.js")).rulingButton;
}

export async function submissionView(page) {
  const route = path`submissions/${page.subject}`;
  const first = await get(route);
  // The problem may have left the workspace since.
  const problem = await get(path`problems/${first.problem}`).catch(() => ({ title: first.problem }));
  const rulingButton = await loadRulings(page, first);
  const [ruling, side, sourceHolder] = [h("span"), h("div", { class: "stack" }), h("div", { class: "stack" })];
  const outcome = h("div", { id: "challenged", role: "status" });
  const challenging = challengeForm(first.id);
  const challenger = card("Challenge", outcome, challenging);
  let source = {};

  async function load() {
    const submission = await get(route);
    const { challenges } = await get(`${route}/challenges`)
      .catch((error) => (error.status === 403 ? {} : Promise.reject(error)));
    return { submission, challenges };
  }
  function draw({ submission, challenges }) {
    const { result, history, source_visible: visible } = submission;
    if (source.visible !== visible) {
      source = { visible, ...sourceCard(page.session, submission) };
      fill(sourceHolder, source.element);
    }
    const last = (challenges || []).filter(({ user }) => user === page.session.user).pop();
    const isTarget = problem.takes_challenges && result && result.verdict === "AC" && first.user !== page.session.user;
    challenging.hidden = !(challenges && visible && isTarget);
    challenger.hidden = challenging.hidden && !last;
    fill(outcome, last && outcomeNote(last));
    fill(ruling, rulingButton(page, submission));
    const parts = resultParts(submission, problem.limits ? problem.limits.time_ms : 1, source.goTo);
    redraw(side, [
      parts.side,
      history.length > 0 && historyTable(history),
      challenges && challenges.length > 0 && challengeTable(challenges),
    ]);
    return [standingNotes(submission), parts.top];
  }
  const matters = (name, data) => name === "workers" ||
    (name === "problem" ? data.problem === first.problem : (data.submission || data.id) === first.id);
  return [
    h("div", { class: "heading" }, h("h1", null, `Submission ${first.id}`), ruling),
    h("p", { class: "byline" }, link(path`problems/${first.problem}`, problem.title), " · ",
      h("span", { class: "name" }, first.user), ` · ${languageTitle(first.language)} · `, moment(first.submitted_at)),
    await page.live(load, draw, matters),
    h("div", { class: "columns" }, sourceHolder, h("div", { class: "stack" }, challenger, side)),
  ];
}
