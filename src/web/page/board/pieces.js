// The pieces, drawn in a box of 100 by 108. Each look is drawn once, and then only referred to.

import { byId, svg } from "../common/dom.js";
import { kindName, label } from "../common/language.js";
import { settings } from "../common/settings.js";

/** @import { Piece } from "./sfen.js" */
/** @import { Settings } from "../common/settings.js" */

const OUTLINE = "M50 5L80 16.5L90 101H10L20 16.5Z";
const SERIF =
  '"Hiragino Mincho ProN", "Yu Mincho", YuMincho, "Noto Serif CJK JP", "Noto Serif JP", "MS PMincho", serif';
const SANS = 'system-ui, "Segoe UI", sans-serif';

/** Where the international faces have marks: a dot for a step, a spike for a slide. Up is 8, as on a keypad. */
const GOLD = { steps: "789462", slides: "" };
/** @type {Record<string, { kanji: string, full: string, scale: number, steps?: string, slides?: string }>} */
const KINDS = {
  K: { kanji: "玉", full: "玉将", scale: 1, steps: "12346789" },
  R: { kanji: "飛", full: "飛車", scale: 0.98, slides: "2468" },
  B: { kanji: "角", full: "角行", scale: 0.98, slides: "1379" },
  G: { kanji: "金", full: "金将", scale: 0.95, ...GOLD },
  S: { kanji: "銀", full: "銀将", scale: 0.95, steps: "78913" },
  N: { kanji: "桂", full: "桂馬", scale: 0.92 },
  H: { kanji: "跳", full: "跳馬", scale: 0.95 },
  M: { kanji: "逆", full: "逆馬", scale: 0.95 },
  L: { kanji: "香", full: "香車", scale: 0.9, slides: "8" },
  P: { kanji: "歩", full: "歩兵", scale: 0.86, steps: "8" },
  "+R": { kanji: "龍", full: "龍王", scale: 0.98, steps: "1379", slides: "2468" },
  "+B": { kanji: "馬", full: "龍馬", scale: 0.98, steps: "2468", slides: "1379" },
  "+S": { kanji: "全", full: "成銀", scale: 0.95, ...GOLD },
  "+N": { kanji: "圭", full: "成桂", scale: 0.92, ...GOLD },
  "+H": { kanji: "躍", full: "成跳", scale: 0.95, ...GOLD },
  "+M": { kanji: "返", full: "成逆", scale: 0.95, ...GOLD },
  "+L": { kanji: "杏", full: "成香", scale: 0.9, ...GOLD },
  "+P": { kanji: "と", full: "と", scale: 0.86, ...GOLD },
};

/** The two ways of a jump, so that colour alone does not tell the horses apart. @type {Record<string, string>} */
const JUMPS = {
  N: "M50 34V27L42 19M50 27L58 19",
  H: "M50 34V25L41 17M50 25L59 17",
  M: "M50 34L41 26V17M50 34L59 26V17",
};

const BODIES = {
  wood: { light: "#fff0c9", dark: "#efcb86", edge: "#7a5220", ink: "#1c1208", promoted: "#a80f0f" },
  ivory: { light: "#ffffff", dark: "#e9e6df", edge: "#6b6256", ink: "#1c1208", promoted: "#a80f0f" },
  horse: { light: "#e3f1ff", dark: "#a5cbf0", edge: "#27537f", ink: "#0b2a4d", promoted: "#8f0909" },
  reverse: { light: "#e8f9dc", dark: "#aedb95", edge: "#356523", ink: "#12330a", promoted: "#8f0909" },
  royal: { light: "#5c2d8a", dark: "#2d1049", edge: "#1a0730", ink: "#ffe28a", promoted: "#ffb9b0" },
  blank: { light: "#6d6257", dark: "#494037", edge: "#2b241d", ink: "#e8dfd0", promoted: "" },
};

/** A piece in words. @param {Piece} piece */
export function pieceName({ kind, side, royal }) {
  return label(royal ? "royalPiece" : "piece", { side: label(side), kind: kindName(kind) });
}

/**
 * A picture of a piece, or with `null` of a blank one.
 * @param {Piece | null} piece @param {boolean} isFar Whether it points down.
 * @param {Settings["faces"]} [faces] @param {string} [kanji] To write in place of its own.
 */
export function pieceImage(piece, isFar, faces = settings.faces, kanji = "") {
  const href = pieceSprite(piece, isFar, faces, kanji);
  return svg("svg", { class: "piece", viewBox: "0 0 100 108", "aria-hidden": "true" }, svg("use", { href }));
}

/** The address of a drawing for `<use>`. @param {Piece | null} piece @param {boolean} isFar */
export function pieceSprite(piece, isFar, faces = settings.faces, kanji = "") {
  const id = ["piece", piece?.kind.replace("+", "p"), piece?.side, piece?.royal, isFar, faces, kanji].join("-");
  if (!document.getElementById(id)) byId("sprites").append(svg("g", { id }, ...draw(piece, isFar, faces, kanji)));
  return `#${id}`;
}

/** @param {Piece | null} piece @param {Settings["faces"]} faces @returns {keyof typeof BODIES} */
function bodyOf(piece, faces) {
  if (!piece) return "blank";
  if (piece.royal) return "royal";
  if (piece.kind.endsWith("H")) return "horse";
  if (piece.kind.endsWith("M")) return "reverse";
  return faces === "letters" && piece.side === "white" ? "ivory" : "wood";
}

/** @param {keyof typeof BODIES} name */
function gradient(name) {
  const id = `body-${name}`;
  const stops = [
    svg("stop", { "stop-color": BODIES[name].light }),
    svg("stop", { offset: 1, "stop-color": BODIES[name].dark }),
  ];
  if (!document.getElementById(id)) byId("sprites").append(svg("linearGradient", { id, x2: 0.4, y2: 1 }, ...stops));
  return `url(#${id})`;
}

/** @param {Piece | null} piece @param {boolean} isFar @param {Settings["faces"]} faces @param {string} kanji */
function draw(piece, isFar, faces, kanji) {
  const name = bodyOf(piece, faces);
  const { edge, ink, promoted } = BODIES[name];
  const scale = piece?.royal ? 1 : (KINDS[piece?.kind ?? ""]?.scale ?? 0.92);
  const transform = `translate(50 52.5) rotate(${isFar ? 180 : 0}) scale(${scale * 0.96}) translate(-50 -53)`;
  const shape = { d: OUTLINE, transform, "stroke-linejoin": "round" };
  const colour = piece?.kind.startsWith("+") ? promoted : ink;
  const face = !piece
    ? [upright("?", 44, isFar)]
    : faces === "letters"
      ? letterFace(piece, isFar)
      : kanjiFace(piece, faces, kanji);
  return [
    // The shadow and the thickness fall the same way for both sides.
    svg(
      "g",
      { transform: "translate(1.5 5)", opacity: 0.22 },
      svg("path", { ...shape, stroke: "#000", "stroke-width": 4 }),
    ),
    svg(
      "g",
      { transform: "translate(0.4 2.6)" },
      svg("path", { ...shape, fill: edge, stroke: edge, "stroke-width": 2 }),
    ),
    svg("path", { ...shape, fill: gradient(name), stroke: edge, "stroke-width": 1.6 }),
    svg("g", { transform, fill: colour, color: colour, "text-anchor": "middle" }, ...face, piece?.royal && crown()),
  ];
}

function crown() {
  return svg("path", { d: "M36 33L33 18L42.5 25L50 13L57.5 25L67 18L64 33Z", fill: BODIES.royal.ink });
}

/** @param {Piece} piece */
function jump({ kind, royal }) {
  const line = {
    fill: "none",
    stroke: "currentColor",
    "stroke-width": 3.6,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  };
  return kind in JUMPS && !royal && svg("path", { d: JUMPS[kind], ...line });
}

/** @param {Piece} piece @param {Settings["faces"]} faces @param {string} kanji */
function kanjiFace(piece, faces, kanji) {
  const own = KINDS[piece.kind]?.[faces === "full" && !piece.royal ? "full" : "kanji"] ?? "";
  // By custom White's king is 王, and Black's 玉.
  const [upper = "", lower] = kanji || (piece.side === "white" ? own.replace("玉", "王") : own);
  const glyph = (/** @type {string} */ text, /** @type {number} */ y, /** @type {number} */ size) =>
    svg(
      "text",
      {
        x: 50,
        y,
        lang: "ja",
        "font-family": SERIF,
        "font-weight": 700,
        "font-size": size,
        stroke: "currentColor",
        "stroke-width": 0.9,
      },
      text,
    );
  if (lower) return [glyph(upper, 52, 40), glyph(lower, 92, 42)];
  const mark = piece.kind !== "N" && jump(piece);
  return mark || piece.royal ? [mark, glyph(upper, 87, 54)] : [glyph(upper, 81, 60)];
}

/** Letters stay upright for both sides. @param {string} text @param {number} size @param {boolean} isFar */
function upright(text, size, isFar) {
  const transform = isFar ? "rotate(180 50 61)" : null;
  const plus = text.startsWith("+") && svg("tspan", { "font-size": size * 0.55 }, "+");
  return svg(
    "text",
    { x: 50, y: 61 + size * 0.36, transform, "font-family": SANS, "font-weight": 700, "font-size": size },
    plus,
    text.slice(-1),
  );
}

/** @param {Piece} piece @param {boolean} isFar */
function letterFace(piece, isFar) {
  const { steps = "", slides = "" } = KINDS[piece.kind] ?? {};
  /** @param {string} key @param {boolean} slides */
  const mark = (key, slides) => {
    const [across, down] = [((Number(key) - 1) % 3) - 1, 1 - Math.floor((Number(key) - 1) / 3)];
    const at = `translate(${50 + across * (26.5 + down * 3.5)} ${59 + down * 32 - (down < 0 && !across ? 7 : 0)})`;
    const turn = (Math.atan2(across, -down) * 180) / Math.PI;
    return slides
      ? svg("path", { d: "M0-7.5L6 5H-6Z", transform: `${at} rotate(${turn})` })
      : svg("circle", { r: 4.2, transform: at });
  };
  // The crown stands where the forward marks would.
  const shown = (/** @type {string} */ keys) => [...keys].filter((key) => !piece.royal || Number(key) < 7);
  const marks = [...shown(steps).map((key) => mark(key, false)), ...shown(slides).map((key) => mark(key, true))];
  return [upright(piece.kind, piece.kind.length > 1 ? 34 : 44, isFar), jump(piece), ...marks];
}
