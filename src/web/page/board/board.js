// The board with both hands, for play, study, the editor and the saved page. It draws what it is shown.
//
// A place on it is a square (`7g`), a kind in a hand (`P*` for Black, `p*` for White) or a hand (`black`).

import { classes, html, render, svg } from "../common/dom.js";
import { label, rankName } from "../common/language.js";
import { drawArrow } from "./arrows.js";
import { listen } from "./gestures.js";
import { pieceImage, pieceName } from "./pieces.js";
import { HAND_ORDER, SIDES, cellOf, letterOf, opponent, rankOf, readMove, readSfen, squareAt } from "./sfen.js";

/** @import { Frame, Side } from "../common/types.js" */
/** @import { Arrow } from "./arrows.js" */

/**
 * @typedef {object} Handling What the user may do with the pieces.
 * @property {(place: string) => boolean} canLift
 * @property {(origin: string) => string[]} targets The places to light.
 * @property {(origin: string, target: string) => unknown} put Called for unlit places too.
 * @property {(place: string) => boolean} [tap] Takes a click for itself by returning true.
 * @property {string[]} [lit] The places to light while no piece is lifted.
 * @property {string[]} [ready] Places of which one is always lifted, so that one click places a piece.
 *
 * @typedef {object} Scene
 * @property {Frame} frame
 * @property {string | null | undefined} [lastMove]
 * @property {Arrow[]} [arrows]
 * @property {Handling | null} [handling]
 * @property {Side | null} [turn] The side to mark as having the turn.
 */

const SLIDE_MS = 160;

export class Board {
  /** For each side's name and clock. */
  plates = { black: html("div", { class: "plate" }), white: html("div", { class: "plate" }) };
  squares = html("div", { class: "squares", role: "grid", "aria-label": label("board") });
  field = html("div", { class: "field-of-play" });
  element = html("div", { class: "board" });
  /** @type {Side} */
  bottom = "black";
  /** @type {Scene} */
  scene = { frame: { sfen: "9/9/9/9/9/9/9/9/9 b -" } };
  layout = readSfen(this.scene.frame.sfen);
  /** @type {string | null} */
  lifted = null;
  /** The square that Tab reaches. @type {string | null} */
  cursor = null;
  /** The place whose piece follows the pointer. @type {string | null} */
  dragged = null;

  #hands = { black: this.#tray("black"), white: this.#tray("white") };
  #seats = { black: this.#seat("black"), white: this.#seat("white") };
  #files = html("div", { class: "files", "aria-hidden": "true" });
  #ranks = html("div", { class: "ranks", "aria-hidden": "true" });
  #marks = svg("svg", { class: "marks", "aria-hidden": "true" });
  #wood = html("div", { class: "wood" }, this.#files, this.#ranks, this.field);

  constructor() {
    this.field.append(this.squares, this.#marks);
    listen(this);
  }

  /** @param {Scene} scene */
  show(scene) {
    const [before, hasChanged] = [this.layout, scene.frame.sfen !== this.scene.frame.sfen];
    this.scene = scene;
    this.layout = readSfen(scene.frame.sfen);
    const { lastMove } = scene;
    if (hasChanged) this.field.querySelector(".promotion")?.dispatchEvent(new Event("cancel"));
    // A set-up keeps the kind that was last placed, for the next placement.
    if (hasChanged && !(this.layout.setup && this.lifted?.endsWith("*"))) this.lifted = null;
    this.draw();
    if (hasChanged && lastMove && !this.dragged) this.#slide(lastMove, before);
  }

  flip() {
    this.bottom = opponent(this.bottom);
    this.draw();
  }

  /** The place whose piece the next click puts down. */
  get held() {
    const { handling } = this.scene;
    return this.lifted && handling?.canLift(this.lifted) ? this.lifted : (handling?.ready?.[0] ?? null);
  }

  /** @param {string} place @returns {HTMLElement | null} */
  at(place) {
    return this.element.querySelector(`[data-place="${place}"]`);
  }

  draw() {
    const { size } = this.layout;
    const indexes = [...Array(size).keys()];
    const { handling, arrows = [], turn = this.layout.mover } = this.scene;
    const lit = new Set(this.held ? handling?.targets(this.held) : handling?.lit);
    const square = (/** @type {number} */ column, /** @type {number} */ row) =>
      squareAt(column, row, size, this.bottom);
    const middle = square(size >> 1, size - 1);
    const cursor = this.cursor && this.at(this.cursor) ? this.cursor : middle;

    this.element.style.setProperty("--size", String(size));
    if (this.element.lastChild !== this.#seats[this.bottom]) {
      this.element.replaceChildren(this.#seats[opponent(this.bottom)], this.#wood, this.#seats[this.bottom]);
    }
    const cells = (/** @type {number} */ row) => indexes.map((column) => this.#cell(square(column, row), lit, cursor));
    render(this.squares, ...indexes.map((row) => html("div", { role: "row" }, ...cells(row))));
    render(this.#files, ...indexes.map((column) => html("span", {}, square(column, 0).charAt(0))));
    render(this.#ranks, ...indexes.map((row) => html("span", {}, rankName(rankOf(square(0, row))))));
    for (const side of SIDES) {
      this.#seats[side].classList.toggle("to-move", side === turn);
      this.#hands[side].classList.toggle("lit", lit.has(side));
      render(this.#hands[side], ...HAND_ORDER.map((kind) => this.#heldPiece(kind, side)));
    }
    const stars =
      size === 9
        ? [3, 6].flatMap((x) => [3, 6].map((y) => svg("circle", { class: "star", cx: x * 100, cy: y * 108, r: 5.5 })))
        : [];
    this.#marks.setAttribute("viewBox", `0 0 ${size * 100} ${size * 108}`);
    render(this.#marks, ...stars, ...arrows.map((arrow) => drawArrow(arrow, this.layout, this.bottom)).reverse());
  }

  /** @param {Side} side */
  #tray(side) {
    return html("div", {
      class: "hand",
      role: "group",
      "data-place": side,
      "aria-label": label("hand", { side: label(side) }),
    });
  }

  /** @param {Side} side */
  #seat(side) {
    return html("div", { class: `seat ${side}` }, this.plates[side], this.#hands[side]);
  }

  /** @param {string} place */
  #grip(place) {
    return classes(
      this.scene.handling?.canLift(place) && "liftable",
      place === this.held && "lifted",
      place === this.dragged && "dragged",
    );
  }

  /** @param {string} square @param {Set<string>} lit @param {string} cursor */
  #cell(square, lit, cursor) {
    const { frame, lastMove } = this.scene;
    const [piece, isBlank] = [this.layout.pieces.get(square), frame.blanks?.includes(square)];
    const last = lastMove ? readMove(lastMove) : null;
    const content = piece ? pieceName(piece) : label(isBlank ? "unseen" : "empty");
    const words = [
      square.charAt(0) + rankName(rankOf(square)),
      content,
      square === frame.check && label("check"),
      lit.has(square) && label("allowed"),
    ];
    const isInFarHalf = cellOf(square, this.layout.size, this.bottom)[1] < this.layout.size / 2;
    return html(
      "div",
      {
        role: "gridcell",
        class: classes(
          this.#grip(square),
          lit.has(square) && (piece ? "lit taken" : "lit"),
          frame.zone?.includes(square) && "zone",
          square === last?.to && "last",
          square === last?.from && "left",
          square === frame.check && "check",
        ),
        tabindex: square === cursor ? 0 : -1,
        title: piece && content,
        "aria-label": words.filter(Boolean).join(", "),
        "aria-selected": square === this.held ? "true" : null,
        "data-place": square,
        "data-piece": piece ? letterOf(piece.kind, piece.side) + (piece.royal ? "!" : "") : isBlank && "?",
      },
      piece ? pieceImage(piece, piece.side !== this.bottom) : isBlank && pieceImage(null, isInFarHalf),
    );
  }

  /** @param {string} kind @param {Side} side */
  #heldPiece(kind, side) {
    const count = this.layout.hands[side].get(kind);
    if (!count) return null;
    const [place, piece] = [`${letterOf(kind, side)}*`, { kind, side, royal: false }];
    const canLift = this.scene.handling?.canLift(place);
    return html(
      "button",
      {
        type: "button",
        class: this.#grip(place),
        tabindex: canLift ? 0 : -1,
        title: pieceName(piece),
        "aria-label": `${pieceName(piece)} × ${count}`,
        "aria-pressed": String(place === this.held),
        "data-place": place,
      },
      pieceImage(piece, side !== this.bottom),
      count > 1 && html("b", {}, count),
    );
  }

  /** Lets the piece glide from where it stood, if that is what was shown. @param {string} move @param {import("./sfen.js").Layout} before */
  #slide(move, before) {
    const { from, to, isDrop } = readMove(move);
    const [piece, target] = [this.layout.pieces.get(to), this.at(to)];
    if (!piece || !target || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    if (isDrop ? before.pieces.has(to) || !before.hands[piece.side].has(piece.kind) : !before.pieces.has(from)) return;
    const source = isDrop ? (this.at(letterOf(from, piece.side)) ?? this.#hands[piece.side]) : this.at(from);
    if (!source) return;
    const [start, end] = [source.getBoundingClientRect(), target.getBoundingClientRect()];
    const offset = `translate(${start.x + start.width / 2 - end.x - end.width / 2}px, ${start.y - end.y}px)`;
    target.firstElementChild?.animate(
      { transform: [offset, "none"], zIndex: [3, 3] },
      { duration: SLIDE_MS, easing: "ease-out" },
    );
  }
}
