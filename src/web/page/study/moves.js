// The list of moves, with their variations, and the buttons that step through it.

import { classes, html, render, reveal } from "../common/dom.js";
import { iconButton } from "../common/icons.js";
import { label, moveText, sentence } from "../common/language.js";
import { badge, faultOf, worthText } from "./verdicts.js";

/** @import { Side } from "../common/types.js" */
/** @import { Node } from "./tree.js" */

export class MoveList {
  element = html("div", { class: "moves card", role: "group", tabindex: 0, "aria-label": label("moves") });
  /** @type {string | null} */
  #revealed = null;

  /** @param {(node: Node) => void} go */
  constructor(go) {
    this.go = go;
  }

  /** @param {Node} root @param {Node} current @param {Side | null} choice The side that a chooser took. */
  show(root, current, choice) {
    const note = (/** @type {string} */ text) => html("p", { class: "divider" }, text);
    const rows = root
      .line()
      .flatMap((node) => [
        node.step && this.#move(node, current, true),
        ...(node.parent?.variations ?? []).map((other) => this.#variation(other, current)),
        node === root && root.frame.sfen.endsWith("setup") && note(label("setup")),
        choice && node.step?.setup && node.step.number === 2 && note(label("chose", { side: label(choice) })),
        endsSetup(node) && note(label("playBegins")),
        node.ending && note(sentence(node.ending.text)),
        ...(node.next ? [] : node.variations).map((other) => this.#variation(other, current)),
      ]);
    render(this.element, ...rows);
    // The list follows the current move, but leaves alone a user who scrolls it.
    if (current.address() === this.#revealed) return;
    this.#revealed = current.address();
    if (current === root) this.element.scrollTop = 0;
    else if (current.isMain && !current.next) this.element.scrollTop = this.element.scrollHeight;
    reveal(this.element, this.element.querySelector("[aria-current]"));
  }

  /** @param {Node} node @param {Node} current @param {boolean} hasScore */
  #move(node, current, hasScore) {
    const { step, finding, comments } = node;
    const fault = faultOf(finding);
    return html(
      "button",
      {
        type: "button",
        class: classes("move", comments.length > 0 && "commented"),
        tabindex: -1,
        "aria-current": node === current && "step",
        onclick: () => this.go(node),
      },
      html("small", {}, step?.number),
      html("span", {}, step && moveText(step)),
      fault && badge(fault),
      hasScore &&
        finding &&
        html("small", { class: "score" }, finding.worth.mate === undefined ? worthText(finding.worth) : "#"),
    );
  }

  /** @param {Node} first @param {Node} current @returns {HTMLElement} */
  #variation(first, current) {
    const parts = first.line().flatMap((node) => {
      const others = [
        ...(node === first ? [] : (node.parent?.variations ?? [])),
        ...(node.next ? [] : node.variations),
      ];
      return [this.#move(node, current, false), ...others.map((other) => this.#variation(other, current))];
    });
    return html("div", { class: "variation" }, ...parts);
  }
}

/** @param {Pick<Node, "step">} node */
export function endsSetup({ step }) {
  return Boolean(step?.setup && !step.frame.sfen.endsWith("setup"));
}

/** @typedef {Record<"first" | "back" | "forward" | "last" | "flip", () => void>} Stepping */

/** @param {Stepping} stepping */
export function stepButtons(stepping) {
  const names = /** @type {const} */ (["first", "back", "forward", "last", "flip"]);
  return names.map((name) => iconButton(name, label(name), stepping[name], { id: name }));
}

/** @param {Stepping} stepping */
export function stepKeys({ first, back, forward, last, flip }) {
  return { Home: first, ArrowLeft: back, ArrowRight: forward, End: last, f: flip };
}
