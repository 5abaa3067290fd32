// The jury's side of clarifications: answering questions, and announcing.
import { adminFrame, contestByline, juryContest } from "./admin.js";
import { get } from "./api.js";
import { ask, checkbox, liveSelect, prose } from "./controls.js";
import { button, card, field, form, h, muted, note } from "./dom.js";
import { moment, pill } from "./format.js";
import { contestRoute, mayJudge, teamName } from "./jury.js";
import { keepDraft, postOnce } from "./stored.js";
import { topicField, topicOf, topicTitle, topicsOf } from "./topics.js";

const send = (contest, body) => postOnce(contestRoute(contest, "/clarifications"), body);

function answer(page, contest, question, stockAnswers) {
  const text = prose("text", 4);
  const clear = keepDraft(text, `${contest.id}/${question.id}`);
  const stock = (words) => button(words, () => Object.assign(text, { value: words }).focus(), { class: "stock" });
  let again = Boolean(question.answered);
  ask(page, {
    title: `Answer ${question.from}`,
    fields: [
      h("blockquote", { class: "message" }, question.text),
      field("Answer", text),
      h("div", { class: "row" }, stockAnswers.map(stock)),
      checkbox("everybody", "Send it to every team. They do not see the question.", false),
    ],
    confirm: "Send",
  }, async ({ everybody }) => {
    const to = everybody.checked ? undefined : question.from_team_id;
    const body = { text: text.value, reply_to_id: question.id, to_team_id: to, again };
    await send(contest, { ...body, ...topicField(topicOf(question)) }).catch((error) => {
      if (error.status !== 409 || again) throw error;
      again = true;
      throw new Error("Another judge has answered this meanwhile. Press Send again to add your answer as well.");
    });
    clear();
  });
}

async function announcementForm(page, contest) {
  const text = prose("announcement", 4);
  const clear = keepDraft(text, `${contest.id}/announcement`);
  const topic = await liveSelect(page, "topic", () => topicsOf(page.contest));
  const to = await liveSelect(page, "to", async () => [["", "Every team"],
    ...(await get(contestRoute(contest, "/people"))).teams.map((team) => [team.id, teamName(team)])]);
  async function announce() {
    await send(contest, { text: text.value, to_team_id: to.value || undefined, ...topicField(topic.value) });
    clear();
    return note("good", `Sent to ${to.value ? to.selectedOptions[0].text : "every team"}.`);
  }
  return form("announce", announce, field("To", to), field("About", topic), field("Message", text),
    h("button", { class: "primary" }, "Announce"));
}

export async function questionsView(page) {
  const contest = juryContest(page);
  const filter = await liveSelect(page, "about", () => [["", "Every topic"], ...topicsOf(page.contest)]);
  filter.setAttribute("aria-label", "Topic");
  const message = (one) => [
    h("p", null, h("b", { class: "name" }, one.from || "Jury"),
      muted(!one.from && ` to ${one.to || "every team"}`, " · ", moment(one.time))),
    h("p", { class: "message" }, one.text),
  ];
  function draw({ clarifications, stock_answers: stockAnswers = [], about }) {
    const isOpen = (one) => Boolean(one.from_team_id) && !one.answered;
    const answers = new Map(clarifications.filter((one) => one.from_team_id).map((one) => [one.id, []]));
    const isAnswer = (one) => !one.from_team_id && answers.has(one.reply_to_id);
    clarifications.filter(isAnswer).forEach((one) => answers.get(one.reply_to_id).push(one));
    const thread = (first) => h("article", { class: `thread ${isOpen(first) ? "warn" : "plain"}` },
      h("div", { class: "heading" },
        h("span", null, pill("plain", topicTitle(page.contest, first))),
        first.from_team_id && mayJudge(contest) && button(first.answered ? "Answer again…" : "Answer…",
          () => answer(page, contest, first, stockAnswers), { class: first.answered ? "small" : "small primary" })),
      message(first),
      (answers.get(first.id) || []).map((one) => h("div", { class: "reply" }, message(one))));
    const threads = clarifications.filter((one) => !isAnswer(one) && (!about || topicOf(one) === about));
    const list = (id, title, shown, whenEmpty) => h("section", { id, class: "card" }, h("h2", null, title),
      shown.length ? shown.map(thread) : h("p", { class: "empty" }, whenEmpty));
    return [
      list("open", "Open questions", threads.filter(isOpen), "No question is waiting."),
      list("closed", "Answers and announcements", threads.filter((one) => !isOpen(one)).reverse(), "None yet."),
    ];
  }
  const load = async () => ({ ...await get(contestRoute(contest, "/clarifications")), about: filter.value });
  const threads = await page.live(load, draw, (name) => name === "clarification");
  filter.addEventListener("change", threads.refresh);
  return adminFrame(page, "admin/questions", h("div", { class: "heading" }, h("h1", null, "Questions"), filter),
    await contestByline(page),
    mayJudge(contest)
      ? h("div", { class: "columns" }, threads, card("Announce", await announcementForm(page, contest))) : threads);
}
