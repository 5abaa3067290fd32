// A contest's roles, addresses and lengths of time.
import { path } from "./dom.js";

export const mayOrganise = (contest) => Boolean(contest) && contest.role === "admin";
export const mayJudge = (contest) => Boolean(contest) && ["admin", "judge"].includes(contest.role);
export const mayObserve = (contest) => Boolean(contest && contest.role) && contest.role !== "team";

export const contestRoute = (contest, rest = "") => path`contests/${contest.id}` + rest;

// The address names the contest, so that a link or a reload never acts on another one.
export const contestAddress = (contest, view) => view + path`?contest=${contest.id}`;

// Contests measure in h:mm:ss.uuu, and people in minutes.
export function minutesOf(length) {
  const [hours, minutes, seconds] = (length || "0:0:0").split(":").map(Number);
  return hours * 60 + minutes + seconds / 60;
}

export function lengthOf(minutes) {
  const ms = Math.round(minutes * 60000);
  return Math.floor(ms / 3600000) + new Date(ms).toISOString().slice(13, 23);
}
