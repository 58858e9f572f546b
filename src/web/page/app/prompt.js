// What a game asks of the people at it, in words.

import { opponent } from "../board/sfen.js";
import { label, moveText, sentence, sideName } from "../common/language.js";

/** @import { Game } from "../common/types.js" */

/** The number of people who play. @param {Game} game */
export function people({ levels }) {
  return Object.values(levels).filter((level) => level === null).length;
}

/** A heading and a line of help. @param {Game} game @returns {[string, string]} */
export function prompt(game) {
  const { ending, choices, turn, steps } = game;
  if (ending) {
    const isPersonal = people(game) === 1 && ending.winner;
    return [
      label(!isPersonal ? "gameOver" : ending.winner === game.side ? "youWon" : "youLost"),
      sentence(ending.text),
    ];
  }
  const last = steps.at(-1);
  const lastMove = last ? `${last.number}. ${moveText(last)}` : "";
  if (game.paused) return [label("paused"), lastMove];
  if (!choices || game.filling) return [label("thinking"), lastMove];
  const [title, help] = task(game, lastMove);
  const isNamed = people(game) === 2 && game.task === "setup";
  return [isNamed ? label("forSide", { side: sideName(turn), task: title }) : title, hintText(game) ?? help];
}

/** @param {Game} game @param {string} lastMove @returns {[string, string]} */
function task(game, lastMove) {
  const { task, choices, left, turn, frame, steps, choice } = game;
  if (task === "kings") return [label("kingsTitle"), label("kingsHelp")];
  if (task === "choose") return [label("chooseTitle"), label("chooseHelp")];
  switch (choices?.manner) {
    case "name":
      return [label("nameTitle"), label("nameHelp")];
    case "swap":
      return [label("nameTitle"), label("swapHelp")];
    case "arrange": {
      const secrecy = people(game) === 2 ? `${label("lookAway", { side: sideName(opponent(turn)) })} ` : "";
      return [label("arrangeTitle"), secrecy + label(left ? "arrangeHelp" : "arrangedHelp", { left })];
    }
    case "place": {
      const chosen = choice && steps.length < 4 ? `${label("chose", { side: label(choice) })} · ` : "";
      return [label("placeTitle"), chosen + label("placeHelp", { left })];
    }
    default: {
      const title = people(game) === 2 ? label("sidesMove", { side: sideName(turn) }) : label("yourMove");
      const help = game.canDeclare
        ? label("mayDeclare")
        : steps.at(-1)?.setup
          ? label("playBegins")
          : lastMove || label("moveHelp");
      return [frame.check ? `${label("check")} · ${title}` : title, help];
    }
  }
}

/** @param {Game} game */
function hintText({ hint, thinking, frame }) {
  if (thinking) return label("hinting");
  if (!hint) return null;
  const { move, text, choose, deed = "resign" } = hint;
  const side = frame.sfen.includes(" b ") ? "black" : "white";
  return label("hintIs", {
    hint: move && text ? moveText({ move, text, side }) : choose ? sideName(choose) : label(deed),
  });
}
