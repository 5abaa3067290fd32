// A contest's roles, addresses and lengths of time.
import { path } from "./dom.js";

export const mayOrganise = (contest) => Boolean(contest) && contest.role === "admin";
export const mayJudge = (contest) => Boolean(contest) && ["admin", "judge"].includes(contest.role);
export const mayObserve = (contest) => Boolean(contest && contest.role) && contest.role !== "team";

export const contestRoute = (contest, rest = "") => path`contests/${contest.id}` + rest;

// The address names the contest, so that a link or a reload never acts on another one.
export const contestAddress = (contest, view) => view + path`?contest=${contest.id}`;

export const teamName = (team) => team.display_name || team.name;

// The address of a route of the Contest API, which also serves teams and visitors.
export const publicRoute = (contest, rest) => `../${contestRoute(contest, rest)}`;

// The chosen contest. If the address names one that the user cannot see, no other takes its place,
// except that the daemon's round follows an earlier round.
export function addressedContest({ contest, query }) {
  const id = query.get("contest");
  if (!id || (contest && (contest.id === id || (contest.round && id.startsWith("round-"))))) return contest;
  throw Object.assign(new Error(`There is no contest "${id}" that you may see.`), { status: 404 });
}

// Contests measure in h:mm:ss.uuu, and people in minutes.
export function minutesOf(length) {
  const [hours, minutes, seconds] = (length || "0:0:0").split(":").map(Number);
  return hours * 60 + minutes + seconds / 60;
}

export function lengthOf(minutes) {
  const ms = Math.round(minutes * 60000);
  return Math.floor(ms / 3600000) + new Date(ms).toISOString().slice(13, 23);
}
