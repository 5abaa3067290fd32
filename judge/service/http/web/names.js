// Finding people by part of a name, whatever its case and accents.
import { h } from "./dom.js";

// These letters have no decomposition.
const PLAIN = { "ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i" };

// Composing again keeps Korean syllables whole.
export function fold(text) {
  return text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").normalize("NFC").toLowerCase()
    .replace(/[ßæœøłđı]/g, (letter) => PLAIN[letter]).trim();
}

// Gives a test of whether any of some names has `part` in it.
export function matcher(part) {
  const wanted = fold(part);
  return (...names) => !wanted || names.some((name) => name && fold(name).includes(wanted));
}

export function searchBox(label, oninput) {
  return h("input", { type: "search", name: "search", placeholder: label, "aria-label": label, oninput });
}
