// The fastest and the shortest solutions of each problem.
import { get } from "./api.js";
import { tabs } from "./controls.js";
import { card, h, link, path, table } from "./dom.js";
import { duration, staleMark } from "./format.js";

const RANK = { title: "#", class: "rank", cell: (entry) => entry.rank };
const USER = { title: "User", class: "name grow", cell: (e) => link(path`submissions?all=1&user=${e.user}`, e.user) };

const markOwn = (page) => (entry) => entry.user === page.session.user && "own";

export async function leaderboardView(page) {
  const loadProblems = async () => (await get("problems")).problems.map(({ slug, title }) => ({ slug, title }));
  const { slug } = page.subject ? { slug: page.subject } : (await loadProblems())[0] || {};
  const heading = h("h1", null, "Leaderboards");
  if (!slug) {
    const whenOpen = (problems) => void (problems.length && !page.closed && page.remake());
    await page.live(loadProblems, whenOpen, (name) => name === "problem");
    return [heading, card(null, h("p", { class: "empty" }, "No problems are open yet."))];
  }
  const list = await page.live(loadProblems,
    (problems) => tabs("Problem", problems.map((p) => [path`leaderboards/${p.slug}`, p.title, p.slug === slug])),
    (name) => name === "problem");
  const columns = [
    RANK,
    USER,
    { title: "Time", class: "number", cell: (e) => duration(e.time_ms) },
    { title: "Bytes", class: "number", cell: (e) => e.source_bytes },
    { title: "Language", class: "wide", cell: (e) => e.language },
    { title: "Entry", cell: (e) => [link(`submissions/${e.submission}`, `#${e.submission}`), staleMark(e.stale)] },
  ];
  const measure = (by, text, current) => [path`leaderboards/${slug}?by=${by}`, text, by === current];
  const board = await page.live(
    () => get(path`problems/${slug}/leaderboard?by=${page.query.get("by") || ""}`),
    ({ by, entries }) => [
      tabs("Measure", [measure("time", "Fastest", by), measure("bytes", "Shortest", by)]),
      table(columns, entries, "Nobody has solved this yet.", markOwn(page)),
    ],
    (name, data) => data.problem === slug && (name === "problem" || data.status === "done"));
  return [heading, list, card(null, board)];
}
