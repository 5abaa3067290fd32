// The public scoreboard for a room. It never shows more than a visitor may see, whoever is signed in.
import { get } from "./api.js";
import { button, fill, h, link, note } from "./dom.js";
import { countdown } from "./format.js";
import { addressedContest, contestAddress, contestRoute } from "./jury.js";
import { RULES } from "./rules.js";
import { boardNotice, keepUp, scoreboard, whyEmpty } from "./scoreboard.js";
import { now } from "./session.js";
import { groupsOf } from "./view_standings.js";

const TURN_MS = 10000;
const IDLE_MS = 4000;

function clockText({ phase, start, end }) {
  const until = (time) => countdown(Math.max(Date.parse(time) - now(), 0));
  if (phase === "before") return start ? `Starts in ${until(start)}` : "Not started";
  return phase === "running" ? `${until(end)} left` : "Ended";
}

// Shows the next screenful of rows, and after the last one the first.
function turnPage(board) {
  const behavior = matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth";
  const row = board.querySelector("tbody tr");
  if (!row) return;
  const isLast = scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
  const { height } = row.getBoundingClientRect();
  const room = innerHeight - board.querySelector("thead").getBoundingClientRect().bottom;
  const top = (Math.round(scrollY / height) + Math.max(Math.floor(room / height), 1)) * height;
  scrollTo({ top: isLast ? 0 : top, behavior });
}

export async function projectorView(page) {
  const { query } = page;
  const contest = addressedContest(page);
  if (!contest) throw Object.assign(new Error("There is no public contest to show."), { status: 404 });
  const group = query.has("group") && (await groupsOf(contest)).find(({ id }) => id === query.get("group"));
  const options = new URLSearchParams({ view: "public", ...(group && { group_id: group.id }) });
  if (query.has("rows")) options.set("rows", query.get("rows"));
  const board = scoreboard(page);
  const title = h("h1");
  const notice = h("div", { id: "notices" });
  const say = (words) => fill(notice, words && note(...words));
  async function update() {
    fill(title, page.contest.name, group && `: ${group.name}`);
    const data = await get(contestRoute(contest, `/scoreboard?${options}`)).catch((error) => {
      if (error.away) say(["bad", "No connection to the judge. This board may be out of date."]);
      if (error.status !== 403) throw error;
      return { rows: [], problems: [], state: {} };
    });
    if (page.closed) return 0;
    // The daemon shows the jury what it still keeps from the room.
    const { phase, scoreboard: isRanked, state, rule } = page.contest;
    const isWithheld = !isRanked && !state.thawed;
    const { rows, problems } = phase === "before" || isWithheld ? { rows: [], problems: [] } : data;
    const whenEmpty = isWithheld ? "The ranking is not revealed yet." : whyEmpty(page.contest);
    board.show({ rows, problems, rule: RULES[rule], whenEmpty });
    say(!isWithheld && boardNotice(page.contest, data));
    return 2000 + 1.5 * rows.length;
  }
  const hurry = await keepUp(page, update, (error) => say(["bad", error.message]));
  page.on((name) => name === "contest" && hurry());

  // The choice is in the address, so that a projector goes on after a reload.
  const turner = button("Turn pages", () => {
    if (query.has("turn")) query.delete("turn");
    else query.set("turn", "1");
    history.replaceState(null, "", `#/projector?${query}`);
    turner.setAttribute("aria-pressed", query.has("turn"));
  }, { "aria-pressed": String(query.has("turn")) });
  const fullScreen = () =>
    (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  const clock = h("b", { role: "timer" }, clockText(page.contest));
  let touched = Date.now();
  function tick() {
    if (page.contest && clock.textContent !== clockText(page.contest)) fill(clock, clockText(page.contest));
    element.classList.toggle("idle", Date.now() - touched > IDLE_MS);
  }
  const wake = () => (touched = Date.now());
  const timers = [
    setInterval(tick, 250),
    setInterval(() => query.has("turn") && turnPage(board), TURN_MS),
  ];
  page.onClose(() => timers.forEach(clearInterval));
  const element = h("div", { class: "projector", onpointermove: wake, onpointerdown: wake },
    h("div", { class: "banner" }, title, notice, clock),
    board,
    h("nav", { "aria-label": "Projector" }, turner, document.fullscreenEnabled && button("Full screen", fullScreen),
      link(contestAddress(contest, "standings"), "Leave")));
  return element;
}
