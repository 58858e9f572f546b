// Putting things into the user's language.

import { LABELS } from "./labels.js";
import { language, settings } from "./settings.js";

/** @import { Phrase, Side, Step } from "./types.js" */
/** @typedef {keyof typeof LABELS} Label */

export const MARKS = { black: "▲", white: "△" };

/** One of the page's own labels, with `{name}` filled in. @param {Label} key @param {Record<string, string | number>} [values] */
export function label(key, values = {}) {
  const text = LABELS[key][language() === "ja" ? 1 : 0] ?? key;
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** Words that the program has sent. @param {Phrase} phrase */
export function say(phrase) {
  return phrase[language()];
}

/** The same, to stand alone. @param {Phrase} phrase */
export function sentence(phrase) {
  return say(phrase).replace(/^[a-z]/, (letter) => letter.toUpperCase());
}

/** @param {Side} side */
export function sideName(side) {
  return `${MARKS[side]} ${label(side)}`;
}

/** A move in the chosen notation. @param {Pick<Step, "move" | "text" | "side">} step */
export function moveText({ move, text, side }) {
  if (settings.notation === "usi") return MARKS[side] + move;
  return text[settings.notation === "auto" ? language() : settings.notation === "japanese" ? "ja" : "en"];
}

/** A rank's name, counted from 0. @param {number} rank */
export function rankName(rank) {
  const isJapanese = settings.notation === "auto" ? language() === "ja" : settings.notation === "japanese";
  return (isJapanese ? "一二三四五六七八九" : "abcdefghi").charAt(rank);
}

/** @param {string} kind An SFEN letter in upper case, after `+` if it is promoted. */
export function kindName(kind) {
  return label(/** @type {Label} */ (kind));
}
