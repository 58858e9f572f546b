// Moves drawn over the board: an arrow, or for a drop a ring around the piece that would land.

import { svg } from "../common/dom.js";
import { pieceSprite } from "./pieces.js";
import { cellOf, readMove } from "./sfen.js";

/** @import { Side } from "../common/types.js" */
/** @import { Layout } from "./sfen.js" */
/** @typedef {{ move: string, side: Side, tone: "best" | "other" | "played" }} Arrow */

/** @param {Arrow} arrow @param {Layout} layout @param {Side} bottom */
export function drawArrow({ move, side, tone }, { size, pieces }, bottom) {
  const centre = (/** @type {string} */ square) => {
    const [column, row] = cellOf(square, size, bottom);
    return { x: column * 100 + 50, y: row * 108 + 54 };
  };
  const { from, to, isDrop } = readMove(move);
  const end = centre(to);
  const group = svg("g", { class: `arrow ${tone}`, "data-move": move });
  if (isDrop) {
    const href = pieceSprite({ kind: move.charAt(0), side, royal: false }, side !== bottom);
    if (!pieces.has(to) && tone === "best") group.append(svg("use", { href, x: end.x - 50, y: end.y - 54 }));
    group.append(svg("circle", { cx: end.x, cy: end.y, r: 47 }));
    return group;
  }
  const start = centre(from);
  const [length, turn] = [
    Math.hypot(end.x - start.x, end.y - start.y) - 8,
    Math.atan2(end.y - start.y, end.x - start.x),
  ];
  const [shaft, head] = tone === "best" ? [9, 25] : [6, 19];
  const neck = length - head * 1.6;
  const d = `M22 ${-shaft}H${neck}V${-head}L${length} 0L${neck} ${head}V${shaft}H22Z`;
  group.append(svg("path", { d, transform: `translate(${start.x} ${start.y}) rotate(${(turn * 180) / Math.PI})` }));
  if (move.endsWith("+")) group.append(svg("text", { x: end.x + 30, y: end.y - 16 }, "+"));
  return group;
}
