// The players' names and clocks beside their hands. The program keeps the time; this only counts along.

import { SIDES } from "../board/sfen.js";
import { classes, html, render } from "../common/dom.js";
import { MARKS, label, sideName } from "../common/language.js";

/** @import { Board } from "../board/board.js" */
/** @import { Clock, Game, Side } from "../common/types.js" */

const LOW_MS = 10000;

/** @param {Board} board @param {Game} game @param {number} age The milliseconds since `game` was sent. */
export function showPlates(board, game, age) {
  const isRunning = game.task === "play" && !game.ending && !game.paused;
  for (const side of SIDES) {
    const clock = game.clocks && clockFace(game.clocks[side], isRunning && side === game.turn ? age : 0);
    render(board.plates[side], html("span", { class: "name" }, playerName(game, side)), clock);
  }
}

/** @param {Game} game @param {Side} side */
function playerName({ levels, task, ending }, side) {
  const level = levels[side];
  // Until they are chosen, the sides belong to nobody.
  const isOpen = !ending && (task === "kings" || task === "choose");
  if (isOpen || (levels.black === null && levels.white === null)) return sideName(side);
  return `${MARKS[side]} ${level === null ? label("you") : label("engineLevel", { level })}`;
}

/** @param {Clock} clock @param {number} spent */
function clockFace({ main, byoyomi }, spent) {
  const [left, extra] = [Math.max(0, main - spent), Math.max(0, Math.min(byoyomi, main + byoyomi - spent))];
  const seconds = Math.ceil((left || extra) / 1000);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return html(
    "span",
    { class: classes("clock", spent > 0 && left + extra < LOW_MS && "low"), role: "timer" },
    text,
    left > 0 && byoyomi > 0 && html("small", {}, ` +${byoyomi / 1000}`),
  );
}
