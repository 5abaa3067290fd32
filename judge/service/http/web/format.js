// How figures, times and verdicts read.
import { h } from "./dom.js";

export const VERDICTS = {
  AC: "Accepted",
  WA: "Wrong answer",
  TLE: "Time limit exceeded",
  MLE: "Memory limit exceeded",
  OLE: "Output limit exceeded",
  RE: "Runtime error",
  RF: "Restricted function",
  CE: "Compile error",
  JE: "Judge error",
};

export function tone(verdict) {
  return { AC: "good", TLE: "warn", MLE: "warn", OLE: "warn", CE: "plain", JE: "plain" }[verdict] || "bad";
}

export const earnsPart = ({ score, max_score: most }) => score > 0 && score < most;

export function verdictTone(result) {
  return earnsPart(result) ? "warn" : tone(result.verdict);
}

export function pill(kind, text, title) {
  return h("span", { class: `pill ${kind}`, title }, text);
}

export function badge(verdict) {
  return pill(tone(verdict), verdict, VERDICTS[verdict]);
}

export function staleMark(isStale) {
  return isStale && [" ", h("span", { class: "muted stale" }, "older tests, still counts")];
}

export function status({ status: state, result }) {
  if (state !== "done") return pill("busy", state);
  const stale = staleMark(result.stale && result.score > 0);
  if (earnsPart(result)) return [pill("warn", `${points(result.score)} / ${points(result.max_score)}`), stale];
  return [badge(result.verdict), stale];
}

export function counted(count, one, many = `${one}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function points(score) {
  return String(Number(score.toFixed(2)));
}

export function duration(ms) {
  return ms < 1000 ? `${Number(ms.toFixed(1))} ms` : `${Number((ms / 1000).toFixed(2))} s`;
}

export function limits({ limits: given }) {
  return given ? `${duration(given.time_ms)}, ${given.memory_mib} MiB` : "";
}

export function memory(kib) {
  return kib < 1024 ? `${kib} KiB` : `${Number((kib / 1024).toFixed(1))} MiB`;
}

export function moment(text, timeStyle = "medium") {
  const date = new Date(text);
  const isToday = date.toDateString() === new Date().toDateString();
  const style = isToday ? { timeStyle } : { dateStyle: "medium", timeStyle: "short" };
  return h("time", { datetime: text }, date.toLocaleString(undefined, style));
}

export function countdown(ms) {
  const seconds = Math.ceil(ms / 1000);
  const pad = (number) => String(Math.floor(number)).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${pad((seconds / 60) % 60)}:${pad(seconds % 60)}`;
}
