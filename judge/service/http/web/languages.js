// What the page knows about programming languages.
import { state } from "./session.js";

// `mode` is CodeMirror's. Those marked `rare` lie in a second file, which few people ever load.
const MODES = {
  c: { mode: "text/x-csrc" },
  cpp: { mode: "text/x-c++src" },
  csharp: { mode: "text/x-csharp" },
  go: { mode: "go", tabs: true },
  java: { mode: "text/x-java" },
  javascript: { mode: "javascript" },
  kotlin: { mode: "text/x-kotlin" },
  python: { mode: "python" },
  rust: { mode: "rust" },
  typescript: { mode: "text/typescript" },
  bash: { mode: "shell", rare: true },
  d: { mode: "d", rare: true },
  fortran: { mode: "fortran", rare: true },
  haskell: { mode: "haskell", rare: true },
  julia: { mode: "julia", rare: true },
  lisp: { mode: "commonlisp", rare: true },
  lua: { mode: "lua", rare: true },
  ocaml: { mode: "text/x-ocaml", rare: true },
  pascal: { mode: "pascal", rare: true },
  perl: { mode: "perl", rare: true },
  php: { mode: "text/x-php", rare: true },
  ruby: { mode: "ruby", rare: true },
  scheme: { mode: "scheme", rare: true },
  vbnet: { mode: "vb", rare: true },
};

// A line that only this language has. The first that fits wins, and none is trusted against a
// language that is not in this list, since many look like these.
const SIGNS = [
  ["cpp", /^\s*(#\s*include\s*<(bits\/stdc\+\+\.h|\w+)>|using namespace std;|public:)|\bstd::(cin|cout|vector)\b/m],
  ["c", /^\s*#\s*include\s*<\w+\.h>/m],
  ["go", /^package main\s*$[^]*^func /m],
  ["rust", /^\s*(pub )?fn main\(\)\s*(\{|->)|^use std::/m],
  ["java", /^import java\.[\w.*]+;|\bstatic void main\s*\(\s*String/m],
  ["java", /^public class \w+(?<!using System[^]*)\s*\{/m],
  ["javascript", /\brequire\(["'](node:)?(fs|readline)["']\)|\bconsole\.log\(/],
  ["python", /^\s*(def \w+\(.*|class \w+(\(.*\))?|(for|while|if) .+):\s*$|^from [\w.]+ import |^import sys\s*$/m],
  ["python", /^\s*(print\(.*\)|.*\binput\(\)[^;{]*)\s*$/m],
];

export function languageTitle(name) {
  const known = state.session.languages.find((one) => one.name === name);
  return (known && known.title) || name;
}

const familyOf = (name) => ({ pypy: "python", python2: "python" })[name] || name;

export const modeOf = (name) => MODES[familyOf(name)] || { mode: null };

// The language that the text must be in, if that is not `current`, which may be "". C passes as C++.
export function betterLanguage(text, current) {
  const family = familyOf(current);
  if (current && !SIGNS.some(([name]) => name === family)) return null;
  const fitting = SIGNS.filter(([, sign]) => sign.test(text.slice(0, 20000))).map(([name]) => name);
  return fitting.includes(family) || (fitting[0] === "c" && family === "cpp") ? null : fitting[0];
}

// Of those with the file's extension, the current one, else the last. Only ".C" needs its case.
export function languageOfFile(name, languages, current) {
  const having = (text) => languages.filter(({ extensions }) => extensions.some((one) => text.endsWith(one)));
  const fitting = (having(name).length ? having(name) : having(name.toLowerCase())).map((one) => one.name);
  return fitting.includes(current) ? current : fitting.pop();
}

// The class to fill in, from the declaration on one line that the daemon gives; or undefined.
export function skeleton(signature, language) {
  const family = language === "python2" ? null : familyOf(language);
  const declaration = signature && signature.declarations[family];
  if (!declaration) return undefined;
  if (family === "python") return `${declaration.replace(": def ", ":\n    def ")}:\n        pass\n`;
  const [, head, method] = /^(.*?) \{ (?:public: )?(.*?);? \};?$/.exec(declaration);
  const body = `    ${method} {\n        \n    }\n}`;
  return family === "cpp"
    ? `#include <bits/stdc++.h>\nusing namespace std;\n\n${head} {\npublic:\n${body};\n`
    : `import java.util.*;\n\n${head} {\n${body}\n`;
}
