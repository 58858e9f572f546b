// Scores and judgements in words and signs.

import { html } from "../common/dom.js";
import { MARKS, label } from "../common/language.js";

/** @import { Finding, Judgement, Worth } from "../common/types.js" */
/** @typedef {Judgement | "missedMate"} Fault */

/** @type {Record<Fault, string>} */
export const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??", missedMate: "#" };
export const FAULTS = /** @type {Fault[]} */ (Object.keys(SIGNS));

/** The worst that can be said of a move. @param {Finding | null} finding @returns {Fault | null} */
export function faultOf(finding) {
  return finding?.missedMate ? "missedMate" : (finding?.judgement ?? null);
}

/** @param {Finding | null} finding */
export function isMistake(finding) {
  return (faultOf(finding) ?? "inaccuracy") !== "inaccuracy";
}

/** @param {Fault} fault */
export function badge(fault) {
  return html(
    "span",
    { class: `badge ${fault}`, role: "img", title: label(fault), "aria-label": label(fault) },
    SIGNS[fault],
  );
}

/** @param {Worth} worth */
export function worthText({ chance, centipawns = 0, mate }) {
  const mark = MARKS[chance > 0.5 ? "black" : "white"];
  if (mate !== undefined) return mate ? label("mateIn", { mark, plies: mate }) : label("won", { mark });
  return centipawns > 0 ? `+${centipawns}` : String(centipawns).replace("-", "−");
}

/** @param {number} share */
export function percent(share) {
  return Math.round(share * 100);
}
