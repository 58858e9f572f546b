// Laying out a position freely. The program judges it when it is to be studied.

import { Board } from "../board/board.js";
import { isHeldKind, isSquare } from "../board/gestures.js";
import { pieceImage, pieceName } from "../board/pieces.js";
import { SIDES, letterOf, opponent, readSfen, sideOf, writeSfen } from "../board/sfen.js";
import { field, segments, select } from "../common/dialog.js";
import { html, render } from "../common/dom.js";
import { button } from "../common/icons.js";
import { label, sentence, sideName } from "../common/language.js";
import { explain } from "./api.js";
import { openRecord } from "./open.js";

/** @import { Layout, Piece } from "../board/sfen.js" */
/** @import { Catalogue, Offer, Side } from "../common/types.js" */
/** @import { Visit } from "./main.js" */

/** @param {string} game @param {string} sfen */
export function editorAddress(game, sfen) {
  return `#/edit/${game}/${sfen.replaceAll(" ", "_")}`;
}

/** @param {Visit} visit */
export function showEditor({ words: [name, ...sfen], catalogue, mount }) {
  const offer = catalogue.games.find(({ about }) => about.name === name) ?? /** @type {Offer} */ (catalogue.games[0]);
  mount(label("editor"), new Editor(catalogue, offer, sfen.join("/").replaceAll("_", " ") || offer.played).element);
}

class Editor {
  #board = new Board();
  #palette = html("div", { class: "palette card", role: "group", "aria-label": label("tools") });
  #problem = html("p", { class: "problem", role: "alert" });
  /** @type {HTMLInputElement} */
  #sfen = html("input", {
    name: "sfen",
    spellcheck: "false",
    autocomplete: "off",
    onchange: () => this.#load(this.#sfen.value.trim().replace(/^(position )?sfen /, "")),
  });
  /** @type {HTMLInputElement} */
  #setup = html("input", {
    type: "checkbox",
    name: "setup",
    onchange: () => this.#change(() => (this.layout.setup = this.#setup.checked)),
  });
  #mover = segments(
    label("toMove"),
    "mover",
    SIDES.map((side) => [side, sideName(side)]),
    "black",
  );
  /** `move`, `erase`, `royal`, or the letter of a piece to put down. */
  #tool = "move";

  /** @param {Catalogue} catalogue @param {Offer} offer @param {string} sfen */
  constructor(catalogue, offer, sfen) {
    this.offer = offer;
    this.layout = readSfen(sfen);
    const games = select(
      "variant",
      catalogue.games.map(({ about }) => [about.name, sentence(about.title)]),
      offer.about.name,
    );
    games.onchange = () => (location.hash = `#/edit/${games.value}`);
    this.#mover.onchange = () => this.#change(() => (this.layout.mover = opponent(this.layout.mover)));
    const clear = () =>
      this.#change(({ pieces, hands }) => [pieces, hands.black, hands.white].forEach((each) => each.clear()));
    const study = () =>
      openRecord(this.#sfen.value, offer.about.name).catch((error) => (this.#problem.textContent = explain(error)));
    const panel = html(
      "div",
      { class: "panel editor" },
      html("div", { class: "heading" }, html("h1", {}, label("editor"))),
      this.#palette,
      html("p", { class: "aside" }, label("editorHelp")),
      html("div", { class: "row" }, field(label("game"), games), this.#mover),
      offer.start.endsWith("setup") && html("label", { class: "tick" }, this.#setup, label("inSetup")),
      html(
        "div",
        { class: "tools" },
        button(label("startPosition"), () => this.#load(offer.played), { id: "reset" }),
        button(label("emptyBoard"), clear, { id: "empty" }),
        button(label("flip"), () => this.#board.flip(), { icon: "flip" }),
      ),
      field("SFEN", this.#sfen),
      this.#problem,
      button(label("studyPosition"), study, { id: "study", class: "primary begin" }),
    );
    this.element = html("div", { class: "stage" }, this.#board.element, panel);
    SIDES.forEach((side) => render(this.#board.plates[side], html("span", { class: "name" }, sideName(side))));
    this.#change(() => {});
  }

  /** Text that is not understood stays in its field, for the program to name the fault. @param {string} sfen */
  #load(sfen) {
    const layout = readSfen(sfen);
    if (layout.size !== this.layout.size) return;
    this.#change(() => (this.layout = layout));
    this.#sfen.value = sfen;
  }

  /** @param {(layout: Layout) => unknown} change */
  #change(change) {
    change(this.layout);
    const sfen = (this.#sfen.value = writeSfen(this.layout));
    history.replaceState(null, "", editorAddress(this.offer.about.name, sfen));
    this.#problem.replaceChildren();
    this.#setup.checked = this.layout.setup;
    this.#mover.querySelectorAll("input").forEach((input) => (input.checked = input.value === this.layout.mover));
    const handling = {
      canLift: (/** @type {string} */ place) =>
        this.#tool === "move" && (isHeldKind(place) || this.layout.pieces.has(place)),
      targets: (/** @type {string} */ origin) => SIDES.filter((side) => isSquare(origin) || side !== sideOf(origin)),
      put: (/** @type {string} */ origin, /** @type {string} */ target) =>
        this.#change(() => this.#put(this.#take(origin), target)),
      tap: (/** @type {string} */ place) => this.#tap(place),
    };
    this.#board.show({ frame: { sfen }, handling });
    this.#showPalette();
  }

  #showPalette() {
    const choosing = (/** @type {string} */ tool) => ({
      "data-tool": tool,
      "aria-pressed": String(tool === this.#tool),
    });
    const choose = (/** @type {string} */ tool) => () =>
      this.#change(() => (this.#tool = tool === this.#tool ? "move" : tool));
    const pieces = (/** @type {Side} */ side) =>
      this.offer.kinds
        .filter((kind) => !kind.startsWith("+"))
        .map((kind) => {
          const [piece, tool] = [{ kind, side, royal: false }, letterOf(kind, side)];
          return html(
            "button",
            {
              type: "button",
              title: pieceName(piece),
              "aria-label": pieceName(piece),
              onclick: choose(tool),
              ...choosing(tool),
            },
            pieceImage(piece, side === "white"),
          );
        });
    const tools = [
      button(label("toolMove"), choose("move"), { icon: "move", ...choosing("move") }),
      button(label("toolErase"), choose("erase"), { icon: "remove", ...choosing("erase") }),
      this.offer.choosesRoyal && button(label("toolRoyal"), choose("royal"), { icon: "crown", ...choosing("royal") }),
    ];
    render(
      this.#palette,
      html("div", { class: "box" }, ...pieces("white")),
      html("div", { class: "box" }, ...pieces("black")),
      html("div", { class: "tools" }, ...tools),
    );
  }

  /** @param {string} place */
  #tap(place) {
    const [tool, piece] = [this.#tool, this.layout.pieces.get(place)];
    if (tool === "move" && !(piece && place === this.#board.held)) return false;
    this.#change(({ pieces }) => {
      if (tool === "erase") this.#take(place);
      else if (tool === "royal")
        pieces.forEach((other) => other.side === piece?.side && (other.royal = other === piece && !other.royal));
      else if (piece && (tool === "move" || piece.kind.endsWith(tool.toUpperCase()))) this.#turn(piece);
      else this.#put({ kind: tool.toUpperCase(), side: sideOf(tool), royal: false }, place);
    });
    if (tool === "move") this.#board.lifted = place;
    this.#board.draw();
    return true;
  }

  /** Promotes a piece if it can, and otherwise gives it to the other side. @param {Piece} piece */
  #turn(piece) {
    if (this.offer.kinds.includes(`+${piece.kind}`)) piece.kind = `+${piece.kind}`;
    else [piece.kind, piece.side] = [piece.kind.slice(-1), opponent(piece.side)];
  }

  /** @param {string} place @returns {Piece | undefined} */
  #take(place) {
    if (isHeldKind(place)) {
      const [kind, side] = [place.charAt(0).toUpperCase(), sideOf(place)];
      this.#hold(side, kind, -1);
      return { kind, side, royal: false };
    }
    const piece = this.layout.pieces.get(place);
    this.layout.pieces.delete(place);
    return piece;
  }

  /** A piece that stood there goes to the hand, as if it were captured. @param {Piece | undefined} piece @param {string} place */
  #put(piece, place) {
    if (!piece) return;
    if (!isSquare(place))
      return this.#hold(isHeldKind(place) ? sideOf(place) : /** @type {Side} */ (place), piece.kind, 1);
    const old = this.layout.pieces.get(place);
    if (old && old.kind !== "K" && this.#tool === "move") this.#hold(piece.side, old.kind, 1);
    this.layout.pieces.set(place, piece);
  }

  /** @param {Side} side @param {string} kind @param {number} more */
  #hold(side, kind, more) {
    const [hand, held] = [this.layout.hands[side], kind.slice(-1)];
    hand.set(held, (hand.get(held) ?? 0) + more);
  }
}
