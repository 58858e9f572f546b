// Handling the pieces within the moves that the program has listed as legal.

import { html } from "../common/dom.js";
import { label } from "../common/language.js";
import { isHeldKind, isSquare } from "./gestures.js";
import { pieceImage } from "./pieces.js";
import { HAND_ORDER, cellOf, letterOf, readMove, sideOf } from "./sfen.js";

/** @import { Choices, Side } from "../common/types.js" */
/** @import { Board, Handling } from "./board.js" */

/**
 * A move that is not legal is played too, so that the program can say which rule it breaks.
 * @param {Board} board @param {Choices} choices @param {Side} mover
 * @param {(move: string) => unknown} play
 * @param {(square: string) => unknown} [takeOff] Returns a piece to the hand, while arranging.
 * @returns {Handling}
 */
export function moving(board, { legal, manner }, mover, play, takeOff) {
  if (manner === "name" || manner === "swap") return choosing(board, legal, manner, mover, play);
  const movesFrom = (/** @type {string} */ origin) =>
    legal.filter((move) => move.startsWith(isSquare(origin) ? origin : origin.toUpperCase()));
  const placeable = HAND_ORDER.map((kind) => `${letterOf(kind, mover)}*`).filter((place) => movesFrom(place).length);
  const isArranged = (/** @type {string} */ place) => manner === "arrange" && isSquare(place);
  return {
    ...(manner !== "move" && { ready: placeable }),
    canLift(place) {
      if (isHeldKind(place))
        return sideOf(place) === mover && board.layout.hands[mover].has(place.charAt(0).toUpperCase());
      return manner === "move"
        ? board.layout.pieces.get(place)?.side === mover
        : isArranged(place) && movesFrom(place).length > 0;
    },
    targets(origin) {
      const squares = movesFrom(origin).map((move) => readMove(move).to);
      // A click on a placed piece lifts it, so only a drag can replace it from the hand.
      return isArranged(origin)
        ? [...squares, mover]
        : squares.filter((square) => manner === "move" || !board.layout.pieces.has(square));
    },
    put(origin, target) {
      if (!isSquare(target)) return isArranged(origin) && takeOff?.(origin);
      const move = (isSquare(origin) ? origin : origin.toUpperCase()) + target;
      if (!legal.includes(`${move}+`)) return play(move);
      if (!legal.includes(move)) return play(`${move}+`);
      return askPromotion(board, origin, target, (promotes) => play(promotes ? `${move}+` : move));
    },
  };
}

/**
 * One click chooses the royal piece.
 * @param {Board} board @param {string[]} legal @param {"name" | "swap"} manner @param {Side} mover
 * @param {(move: string) => unknown} play @returns {Handling}
 */
function choosing(board, legal, manner, mover, play) {
  return {
    lit: legal.map((move) => readMove(move).to),
    canLift: () => false,
    targets: () => [],
    put() {},
    tap(square) {
      const piece = board.layout.pieces.get(square);
      const origin = manner === "name" ? `${piece?.kind.slice(-1)}*` : readMove(legal[0] ?? "").from;
      if (piece?.side === mover && origin !== square) play(origin + square);
      return true;
    },
  };
}

/** @param {Board} board @param {string} origin @param {string} target @param {(promotes: boolean) => unknown} answer */
function askPromotion(board, origin, target, answer) {
  const [piece, focused] = [board.layout.pieces.get(origin), document.activeElement];
  if (!piece) return;
  const close = () => {
    question.remove();
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  };
  const option = (/** @type {boolean} */ promotes) =>
    html(
      "button",
      { type: "button", id: promotes ? "promote" : "decline", onclick: () => answer(promotes) },
      pieceImage({ ...piece, kind: promotes ? `+${piece.kind}` : piece.kind }, piece.side !== board.bottom),
      label(promotes ? "promote" : "keepKind"),
    );
  const [yes, options] = [option(true), html("div", { role: "group", "aria-label": label("promoteQuestion") })];
  options.append(yes, option(false));
  const [column, row] = cellOf(target, board.layout.size, board.bottom);
  options.style.setProperty("--column", String(column));
  options.style.setProperty("--row", String(row));
  const question = html("div", { class: "promotion", onclick: close }, options);
  question.addEventListener("cancel", close);
  question.addEventListener("keydown", (event) => event.key === "Escape" && close());
  board.field.append(question);
  yes.focus({ preventScroll: true });
}
