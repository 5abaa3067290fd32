// Asking the jury, and reading its answers and announcements.
import { get } from "./api.js";
import { liveSelect, prose } from "./controls.js";
import { card, field, form, h, link, muted, note, path } from "./dom.js";
import { moment, pill } from "./format.js";
import { contestRoute } from "./jury.js";
import { isFromJury, markRead } from "./news.js";
import { keepDraft, postOnce } from "./stored.js";
import { topicField, topicTitle, topicsOf } from "./topics.js";

// Each question with its answers, and each message that stands alone, the latest change first.
function threads(clarifications) {
  const byId = new Map();
  const all = new Set();
  for (const message of clarifications) {
    const thread = byId.get(message.reply_to_id) || [];
    thread.push(message);
    byId.set(message.id, thread);
    all.delete(thread);
    all.add(thread);
  }
  return [...all].reverse();
}

export function threadList(contest, clarifications, fresh = new Set()) {
  function entry(message) {
    const { id, text, time, from, to, to_team_id: team } = message;
    const isOwn = contest.team && [message.from_team_id, team].includes(contest.team.id);
    const who = !isFromJury(message) ? (isOwn ? "You asked" : `${from} asked`)
      : `The jury, to ${!team ? "everybody" : isOwn ? "you" : to}`;
    return h("div", { class: isFromJury(message) ? "said jury" : "said" },
      h("p", null, muted(h("span", { class: "name" }, who), " · ", moment(time)),
        fresh.has(id) && [" ", pill("accent", "new")]),
      h("p", { class: "text", dir: "auto" }, text));
  }
  return threads(clarifications).map((thread) =>
    card([topicTitle(contest, thread[0]), thread[0].answered === false && [" ", pill("plain", "no answer yet")]],
      thread.map(entry)));
}

async function askForm(page, route, onAsked) {
  const { id } = page.contest;
  const chosen = `problem_id=${page.query.get("problem")}`;
  const about = await liveSelect(page, "about", () => topicsOf(page.contest), chosen);
  const text = prose("text", 4);
  const empty = keepDraft(text, `question:${id}`);
  async function ask() {
    await postOnce(route, { text: text.value, ...topicField(about.value) });
    empty();
    onAsked();
    return note("good", "Your question has gone to the jury. You will be told when it answers.");
  }
  return form("ask", ask, field("About", about), field("Question", text), h("button", { class: "primary" }, "Ask"));
}

export async function clarificationsView(page) {
  const heading = h("h1", null, "Clarifications");
  if (!page.contest) return [heading, note("plain", "Clarifications belong to a contest, and none is chosen.")];
  const { id, role } = page.contest;
  const route = contestRoute(page.contest, "/clarifications");
  const fresh = new Set();
  function draw({ clarifications }) {
    if (page.session) markRead(id, clarifications).forEach((one) => fresh.add(one));
    return clarifications.length ? threadList(page.contest, clarifications, fresh)
      : card(null, h("p", { class: "empty" }, "There are no questions or announcements yet."));
  }
  const load = async () => ({ ...(await get(route)), problems: page.contest.problems });
  const list = await page.live(load, draw, (name) => name === "clarification");
  if (role === "team") {
    const asking = card("Ask the jury", await askForm(page, route, list.refresh));
    return [heading, h("div", { class: "columns ask" }, asking, list)];
  }
  return [heading, role && h("p", null, link(path`admin/questions?contest=${id}`, "Answer and announce")), list];
}
