// An engine's line, each move of which is a button.

import { html } from "../common/dom.js";
import { label, moveText } from "../common/language.js";
import { worthText } from "./verdicts.js";

/** @import { Step, Worth } from "../common/types.js" */

/** A line that is not being followed shows as many moves as there is room for, and a button for the rest. */
function room() {
  return matchMedia("(min-width: 1280px) and (min-aspect-ratio: 3 / 2) and (min-height: 700px)").matches ? 12 : 4;
}

/**
 * @param {{ steps: Step[], worth?: Worth }} line
 * @param {(count: number) => void} follow Goes to the position after so many of its moves.
 * @param {number} [at] How many have been made, if the line is being followed.
 */
export function lineRow({ steps, worth }, follow, at) {
  const shown = at ? steps : steps.slice(0, room());
  const moves = shown.map((step, index) =>
    html(
      "button",
      {
        type: "button",
        class: "move",
        tabindex: index ? -1 : 0,
        "aria-current": index + 1 === at && "step",
        onclick: () => follow(index + 1),
      },
      moveText(step),
    ),
  );
  const rest = html(
    "button",
    { type: "button", class: "move rest", tabindex: -1, onclick: () => follow(1) },
    label("moreMoves", { count: steps.length - shown.length }),
  );
  return html(
    "div",
    { class: "line" },
    worth && html("b", { class: worth.chance >= 0.5 ? "worth for-black" : "worth" }, worthText(worth)),
    html("div", {}, ...moves, shown.length < steps.length && rest, !steps.length && label("declareWin")),
  );
}
