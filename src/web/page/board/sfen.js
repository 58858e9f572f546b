// Reading and writing what stands where. The page knows the notation, and none of the rules.

/** @import { Side } from "../common/types.js" */

/**
 * @typedef {{ kind: string, side: Side, royal: boolean }} Piece Its kind is as `P` or `+P`.
 *
 * @typedef {object} Layout
 * @property {number} size
 * @property {Map<string, Piece>} pieces By square, as `7g`.
 * @property {Record<Side, Map<string, number>>} hands
 * @property {Side} mover
 * @property {boolean} setup
 */

export const HAND_ORDER = [..."KRBGSNHMLP"];
/** @type {Side[]} */
export const SIDES = ["black", "white"];

/** @param {Side} side @returns {Side} */
export function opponent(side) {
  return side === "black" ? "white" : "black";
}

/** @param {string} letter @returns {Side} */
export function sideOf(letter) {
  return letter === letter.toUpperCase() ? "black" : "white";
}

/** @param {string} kind @param {Side} side */
export function letterOf(kind, side) {
  return side === "black" ? kind : kind.toLowerCase();
}

/** The square in a column and row of the board as `bottom` sees it. @param {number} column @param {number} row @param {number} size @param {Side} bottom */
export function squareAt(column, row, size, bottom = "black") {
  const [file, rank] = bottom === "black" ? [size - column, row] : [column + 1, size - 1 - row];
  return `${file}${String.fromCharCode(97 + rank)}`;
}

/** A square's rank, counted from 0. @param {string} square */
export function rankOf(square) {
  return square.charCodeAt(1) - 97;
}

/** The column and row of a square. @param {string} square @param {number} size @param {Side} bottom @returns {[number, number]} */
export function cellOf(square, size, bottom) {
  const [file, rank] = [Number(square[0]), rankOf(square)];
  return bottom === "black" ? [size - file, rank] : [file - 1, size - 1 - rank];
}

/** @param {string} sfen @returns {Layout} */
export function readSfen(sfen) {
  const [board = "", mover, held = "", ...rest] = sfen.split(" ");
  const rows = board.split("/").slice(0, 9);
  /** @type {Layout} */
  const layout = {
    size: rows.length,
    pieces: new Map(),
    hands: { black: new Map(), white: new Map() },
    mover: mover === "w" ? "white" : "black",
    setup: rest.includes("setup"),
  };
  rows.forEach((text, row) => {
    let column = 0;
    for (const [, gap, letter, mark] of text.matchAll(/(\d)|(\+?[rbsnhmlp]|[kg])(!?)/gi)) {
      if (letter) {
        const piece = { kind: letter.toUpperCase(), side: sideOf(letter), royal: mark === "!" };
        layout.pieces.set(squareAt(column, row, layout.size), piece);
      }
      column += Number(gap ?? 1);
    }
  });
  for (const [, count, letter = ""] of held.matchAll(/(\d*)([krbgsnhmlp])/gi)) {
    layout.hands[sideOf(letter)].set(letter.toUpperCase(), Number(count || 1));
  }
  return layout;
}

/** @param {Layout} layout */
export function writeSfen({ size, pieces, hands, mover, setup }) {
  const indexes = [...Array(size).keys()];
  const cell = (/** @type {Piece | undefined} */ piece) =>
    piece ? letterOf(piece.kind, piece.side) + (piece.royal ? "!" : "") : ".";
  const rows = indexes.map((row) => indexes.map((column) => cell(pieces.get(squareAt(column, row, size)))).join(""));
  const held = SIDES.flatMap((side) =>
    HAND_ORDER.map((kind) => {
      const count = hands[side].get(kind) ?? 0;
      return count ? `${count > 1 ? count : ""}${letterOf(kind, side)}` : "";
    }),
  );
  const board = rows.join("/").replace(/\.+/g, (gap) => String(gap.length));
  return `${board} ${mover[0]} ${held.join("") || "-"} 1${setup ? " setup" : ""}`;
}

/** The parts of a USI move. A drop comes from `P*` or the like. @param {string} move */
export function readMove(move) {
  return { from: move.slice(0, 2), to: move.slice(2, 4), isDrop: move[1] === "*" };
}
