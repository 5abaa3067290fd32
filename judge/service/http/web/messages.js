// The messages of compilers and interpreters, in which each place in the user's source is a link.
import { h, pre } from "./dom.js";

// As in `main.cpp:3:5`, `main.pas(3,5)` and `File "/program/main.py", line 3`. Libraries lie in
// other folders, and the judge's own files begin with its name.
const PLACE = new RegExp("(?<=^|[\\s(\"]|^\\./|/program/|/box/)" +
  "(?!judge)[\\w+-]+(?:\\.[a-z]\\w*)(?::|\\(|\", line )(\\d+)(?:[:,](\\d+))?", "gim");
const LIBRARY_FRAME = /^\s*at (java|jdk|kotlin|sun)\./;
const ASIDE = /^\s*(In file included )?from |: (warning|note): /;
const MAX_LINKS = 500;

const lineAround = ({ input, index }) =>
  input.slice(input.lastIndexOf("\n", index) + 1, `${input}\n`.indexOf("\n", index));

function places(text) {
  return [...text.matchAll(PLACE)].slice(0, MAX_LINKS).filter((place) => !LIBRARY_FRAME.test(lineAround(place)));
}

export function linesAtFault(text) {
  return places(text).filter((place) => !ASIDE.test(lineAround(place))).map((place) => Number(place[1]));
}

// A link calls `goTo(line, column)`. Without that function there are none.
export function messages(text, goTo) {
  const parts = [];
  let end = 0;
  for (const { 0: whole, 1: line, 2: column, index } of goTo ? places(text) : []) {
    const onclick = (event) => {
      event.preventDefault();
      goTo(Number(line), Number(column || 1));
    };
    parts.push(text.slice(end, index), h("a", { href: location.hash, onclick }, whole));
    end = index + whole.length;
  }
  return pre({ class: "messages" }, parts, text.slice(end));
}
