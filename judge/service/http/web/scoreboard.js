// The scoreboard's table. Of a long board it draws only the rows near the screen.
import { pause } from "./api.js";
import { fill, h } from "./dom.js";
import { counted, points } from "./format.js";
import { minutesOf } from "./jury.js";

// A board of up to this many rows is drawn whole, so that the browser can search and print it.
const MAX_WHOLE_ROWS = 150;
const SPARE_ROWS = 12;
const MAX_FITTING_PROBLEMS = 15;
const RETRY_MS = 3000;
const MOVE = { duration: 800, easing: "ease" };

// A cell's tone, its large and small text, and the same in words. No meaning rests on colour alone.
function reading({ solved, first, score, time, num_judged: judged, num_pending: pending }, rule) {
  const kind = first ? "first" : solved ? "good" : pending ? "accent" : score ? "warn" : "bad";
  const tries = counted(judged, "try", "tries");
  const minute = time !== undefined && rule.timed && `${time} min`;
  const waiting = pending > 0 && !solved && `${pending} pending`;
  const figure = rule.scored ? points(score || 0) : solved ? `+${judged - 1 || ""}` : `−${judged}`;
  const outcome = first ? "first to solve" : solved && "solved";
  const words = [outcome, rule.scored && counted(score || 0, "point"), minute, tries, waiting];
  return {
    kind,
    large: `${judged || score ? figure : ""}${waiting ? "?" : ""}`,
    small: waiting ? `${judged ? "+" : ""}${counted(pending, "try", "tries")}`
      : first ? `★ ${minute || "first"}` : minute || (rule.scored ? tries : ""),
    words: words.filter(Boolean).join(", "),
  };
}

export function legend(rule) {
  const key = (kind, sign, words) => h("li", null, h("b", { class: `mark ${kind}` }, sign), words);
  return h("ul", { class: "legend", "aria-label": "Legend" },
    rule.scored ? [key("good", "100", "solved"), key("warn", "40", "partly solved"), key("bad", "0", "tried")]
      : [key("good", "+1", "solved after a wrong try"), key("bad", "−2", "two wrong tries")],
    key("first", "★", "first to solve"), key("accent", "?", "pending"));
}

// The roles are spelled out because the rows are grids, which some browsers take for no table.
const cell = (attributes, ...children) => h("td", { role: "cell", ...attributes }, children);

function drawRow(row, { problems, rule, own, linkOf }) {
  const cells = new Map(row.problems.map((one) => [one.problem_id, one]));
  function result(problem) {
    const tried = cells.get(problem.id);
    if (!tried || !(tried.num_judged || tried.num_pending || tried.score)) return cell({ class: "try" });
    const { kind, large, small, words } = reading(tried, rule);
    const href = linkOf && linkOf(row, problem);
    // The keyboard reaches the same submissions through the name, without a stop at every cell.
    return cell({ class: "try", "aria-label": words },
      h(href ? "a" : "span", { class: `mark ${kind}`, title: `${problem.label}: ${words}`, href, tabindex: href && -1 },
        h("b", null, large), small && h("small", null, small)));
  }
  const href = linkOf && linkOf(row);
  return h("tr", { role: "row", class: own && own.team_id === row.team_id && "own" },
    cell({ class: "place" }, row.rank),
    h("th", { role: "rowheader", scope: "row", class: "team", title: row.name },
      h(href ? "a" : "span", { href }, row.name), row.organization && h("small", null, row.organization)),
    cell({ class: "total" }, rule.scored ? points(row.score.score) : row.score.num_solved),
    rule.timed && cell({ class: "penalty" }, row.score.total_time),
    problems.map(result));
}

function drawHead({ problems, rule, linkOf }) {
  const heading = (name, ...children) => h("th", { role: "columnheader", scope: "col", class: name }, children);
  function problemHeading({ label, name, slug, rgb }) {
    const href = linkOf && `#/problems/${encodeURIComponent(slug)}`;
    const element = heading("try",
      h(href ? "a" : "span", { href, title: name || label, class: label.length > 4 && "long" }, label));
    if (rgb) element.style.setProperty("--balloon", rgb);
    return element;
  }
  return h("tr", { role: "row", "aria-rowindex": 1 }, heading("place", "#"), heading("team", "Team"),
    heading("total", rule.scored ? "Score" : "Solved"), rule.timed && heading("penalty", "Penalty"),
    problems.map(problemHeading));
}

// Gives the element. Its show() takes {rows, problems, rule, own, whenEmpty} and, for links to
// submissions, `linkOf(row, problem)`.
export function scoreboard(page) {
  const [head, body, foot] = ["thead", "tbody", "tfoot"].map((tag) => h(tag, { role: "rowgroup" }));
  const table = h("table", { role: "table", "aria-label": "Scoreboard" }, head, body, foot);
  const empty = h("p", { class: "empty" });
  const element = h("div", { class: "board" }, table, empty);
  const moves = matchMedia("(prefers-reduced-motion: no-preference)");
  let board = { rows: [] };
  let columns = null;
  let drawn = new Map(); // from a team's id to {row, text, index, line}

  function draw() {
    const { rows } = board;
    const { top, height } = body.getBoundingClientRect();
    const rowHeight = height / rows.length;
    const isWhole = rows.length <= MAX_WHOLE_ROWS || !height;
    const first = isWhole ? 0 : Math.max(Math.floor(-top / rowHeight) - SPARE_ROWS, 0);
    const count = isWhole ? MAX_WHOLE_ROWS : Math.ceil(innerHeight / rowHeight) + 2 * SPARE_ROWS;
    const before = drawn;
    drawn = new Map(rows.slice(first, first + count).map((row, offset) => {
      const old = before.get(row.team_id);
      // One solve changes many ranks, and those rows need no more than a new number.
      const text = old && old.row === row ? old.text : JSON.stringify({ ...row, rank: null });
      const line = old && old.text === text ? old.line : drawRow(row, board);
      return [row.team_id, { row, text, line, index: first + offset }];
    }));
    const focused = [...before].find(([, { line }]) => line.contains(document.activeElement));
    before.forEach(({ line }, id) => (!drawn.has(id) || drawn.get(id).line !== line) && line.remove());
    let next = body.firstChild;
    drawn.forEach(({ row, line, index }, id) => {
      if (line === next) next = line.nextSibling;
      else body.insertBefore(line, next);
      const old = before.get(id);
      if (old && old.row.rank !== row.rank) fill(line.firstChild, row.rank);
      if (old && old.line === line && old.index === index) return;
      line.setAttribute("aria-rowindex", index + 2);
      line.style.top = `calc(${index} * var(--row))`;
      if (old && old.index !== index && moves.matches) {
        line.animate({ translate: [`0 ${(old.index - index) * rowHeight}px`, "0 0"] }, MOVE);
      }
    });
    const again = focused && drawn.has(focused[0]) && drawn.get(focused[0]).line;
    if (again && !again.contains(document.activeElement)) again.querySelector("a").focus({ preventScroll: true });
  }

  element.show = (fresh) => {
    const { problems, rule, own, rows, whenEmpty } = fresh;
    // One's own row has the results that the freeze hides from others.
    const seen = (row) => (own && row.team_id === own.team_id ? { ...own, rank: row.rank } : row);
    board = { ...fresh, rows: rows.map(seen) };
    const wanted = JSON.stringify([problems, rule, own && own.team_id]);
    if (columns !== wanted) {
      columns = wanted;
      drawn = new Map();
      fill(body);
      fill(head, drawHead(board));
      element.classList.toggle("timed", Boolean(rule.timed));
      const isCrowded = element.classList.toggle("crowded", problems.length > MAX_FITTING_PROBLEMS);
      element.tabIndex = isCrowded ? 0 : -1;
      element.style.setProperty("--problems", Math.max(problems.length, 1));
    }
    // It stays in view below a board on which it may be far down.
    const place = own ? rows.findIndex((row) => row.team_id === own.team_id) : 0;
    fill(foot, (place < 0 || place >= 10) && drawRow(place < 0 ? own : board.rows[place], board));
    fill(empty, whenEmpty).hidden = rows.length > 0 || foot.hasChildNodes();
    table.setAttribute("aria-rowcount", rows.length + 1 + foot.children.length);
    body.style.height = `calc(${rows.length} * var(--row))`;
    draw();
  };

  const follow = () => board.rows.length > MAX_WHOLE_ROWS && draw();
  for (const name of ["scroll", "resize"]) {
    addEventListener(name, follow);
    page.onClose(() => removeEventListener(name, follow));
  }
  return element;
}

// Calls `update()` now, and again after the milliseconds that it gives. A board is asked for at
// this pace, and not at each verdict, since it is large and many watch it. The returned function
// makes the next call come at once.
export async function keepUp(page, update, onRefusal) {
  let restMs = await update();
  let wake = null;
  let woken = false;
  function hurry() {
    woken = true;
    if (wake) wake();
  }
  function failed(error) {
    if (error.status && error.status < 429) onRefusal(error);
    else if (!error.status && !error.away) console.error(error);
    return RETRY_MS;
  }
  async function loop() {
    while (!page.closed) {
      if (!woken) await Promise.race([pause(restMs), new Promise((resolve) => (wake = resolve))]);
      woken = false;
      if (!page.closed && !document.hidden) restMs = await update().catch(failed);
      await pause(250);
    }
  }
  loop();
  return hurry;
}

export const whyEmpty = (contest) =>
  (contest && contest.phase === "before" ? "The contest has not started." : "Nobody is on the board yet.");

// What a board must say of itself, as [tone, text]: that it is frozen, or not yet final.
export function boardNotice(contest, { frozen, state }) {
  const minutes = Math.round(minutesOf(contest.scoreboard_freeze_duration));
  if (frozen && minutes) return ["warn", `Frozen with ${counted(minutes, "minute")} left. Later results are hidden.`];
  if (frozen) return ["warn", "Frozen. New results are hidden."];
  if (state.finalized) return ["good", "These results are final."];
  return state.ended ? ["plain", "The contest has ended, but these results are not final."] : null;
}
