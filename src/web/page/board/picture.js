// A small picture of a position, for lists.

import { svg } from "../common/dom.js";
import { pieceSprite } from "./pieces.js";
import { cellOf, readSfen } from "./sfen.js";

/** @import { Frame } from "../common/types.js" */

/** @param {Frame} frame */
export function picture({ sfen, zone = [], blanks = [] }) {
  const { size, pieces } = readSfen(sfen);
  const [width, height, margin] = [size * 100, size * 108, size * 2.5];
  const corner = (/** @type {string} */ square) => {
    const [column, row] = cellOf(square, size, "black");
    return { x: column * 100, y: row * 108 };
  };
  const lines = [...Array(size + 1).keys()].map((index) => `M${index * 100} 0V${height}M0 ${index * 108}H${width}`);
  return svg(
    "svg",
    {
      class: "picture",
      viewBox: `${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`,
      "aria-hidden": "true",
    },
    ...zone.map((square) => svg("rect", { ...corner(square), width: 100, height: 108 })),
    svg("path", { d: lines.join("") }),
    ...[...pieces].map(([square, piece]) =>
      svg("use", { ...corner(square), href: pieceSprite(piece, piece.side === "white") }),
    ),
    ...blanks.map((square) =>
      svg("use", { ...corner(square), href: pieceSprite(null, corner(square).y < height / 2) }),
    ),
  );
}
