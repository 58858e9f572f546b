// Black's winning chance along the main line, with the faults of both sides and a table of them.

import { SIDES } from "../board/sfen.js";
import { html, render, svg } from "../common/dom.js";
import { label, sideName } from "../common/language.js";
import { endsSetup } from "./moves.js";
import { FAULTS, badge, faultOf } from "./verdicts.js";

/** @import { Side, Study } from "../common/types.js" */
/** @import { Node } from "./tree.js" */

const MARGIN = 9;
/** A tap this many pixels from a fault's dot means that dot. A mouse is given half. */
const REACH = 24;

export class Graph {
  #plot = svg("svg", { id: "graph", role: "img", "aria-label": label("chanceGraph") });
  element = html("div", { class: "plot" }, this.#plot);
  /** @type {Node[]} */
  #line = [];
  #depth = 0;

  /** @param {(node: Node) => void} go */
  constructor(go) {
    // Only a click or a tap moves, and so a finger that scrolls the page does not.
    this.element.addEventListener("click", (event) => {
      const node = this.#nodeAt(event, event.pointerType === "mouse" ? REACH / 2 : REACH);
      if (node) go(node);
    });
    this.element.addEventListener("pointermove", (event) => {
      const node = event.pointerType === "mouse" && event.buttons === 1 && this.#nodeAt(event, 0);
      if (node && node.depth !== this.#depth) go(node);
    });
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  /** @param {Node} root @param {Node} current */
  show(root, current) {
    this.#line = root.line();
    this.#depth = current.ancestry().filter((node) => node.isMain).length;
    this.#draw();
  }

  /** @param {number} depth */
  #x(depth) {
    return MARGIN + (depth / Math.max(1, this.#line.length - 1)) * (this.element.clientWidth - 2 * MARGIN);
  }

  /** @param {number} chance */
  #y(chance) {
    return MARGIN + (1 - chance) * (this.element.clientHeight - 2 * MARGIN);
  }

  /** @param {MouseEvent} event @param {number} reach */
  #nodeAt(event, reach) {
    const box = this.element.getBoundingClientRect();
    const across = (/** @type {Node} */ node) => Math.abs(this.#x(node.depth) - (event.clientX - box.x));
    const distance = (/** @type {Node} */ node) =>
      Math.hypot(across(node), this.#y(node.finding?.worth.chance ?? 0.5) - (event.clientY - box.y));
    const dots = this.#line.filter((node) => faultOf(node.finding) && distance(node) <= reach);
    return (
      dots.sort((a, b) => distance(a) - distance(b))[0] ?? [...this.#line].sort((a, b) => across(a) - across(b))[0]
    );
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.element;
    const chances = [this.#line[1]?.finding?.before, ...this.#line.map((node) => node.finding?.worth)].flatMap(
      (worth) => (worth ? [worth.chance] : []),
    );
    if (!width || !chances.length) return render(this.#plot);
    const curve = chances
      .map((chance, depth) => `${this.#x(depth).toFixed(1)} ${this.#y(chance).toFixed(1)}`)
      .join("L");
    const [middle, setupEnd] = [this.#y(0.5), this.#line.find(endsSetup)];
    const dots = this.#line.map(({ finding, depth }) => {
      const fault = faultOf(finding);
      return (
        finding &&
        fault &&
        svg("circle", {
          class: fault,
          cx: this.#x(depth),
          cy: this.#y(finding.worth.chance),
          r: fault === "inaccuracy" ? 3.5 : 5.5,
        })
      );
    });
    render(
      this.#plot,
      setupEnd && svg("rect", { class: "setup", width: this.#x(setupEnd.depth), height }),
      svg("path", { class: "area", d: `M${this.#x(0)} ${middle}L${curve}V${middle}Z` }),
      svg("path", { class: "even", d: `M0 ${middle}H${width}` }),
      svg("path", { class: "curve", d: `M${curve}` }),
      svg("text", { x: 6, y: 14 }, `100% · ${label("chanceGraph")}`),
      svg("text", { x: 6, y: height - 6 }, "0%"),
      setupEnd &&
        this.#x(setupEnd.depth) > 85 &&
        svg("text", { x: this.#x(setupEnd.depth) - 5, y: height - 6, "text-anchor": "end" }, label("setup")),
      svg("path", { class: "now", d: `M${this.#x(this.#depth)} 0V${height}` }),
      ...dots,
    );
  }
}

/** The graph's legend, with each side's count of each fault. @param {Node} root @param {Study["summary"]} summary */
export function tally(root, summary) {
  const count = (/** @type {Side} */ side, /** @type {string} */ fault) =>
    root
      .line()
      .filter(
        ({ step, finding }) =>
          step?.side === side && (fault === "missedMate" ? finding?.missedMate : finding?.judgement === fault),
      ).length;
  const share = (/** @type {number | null | undefined} */ value, digits = 0) =>
    typeof value === "number" ? `${(100 * value).toFixed(digits)}%` : "–";
  const head = html(
    "tr",
    {},
    html("td"),
    ...FAULTS.map((fault) => html("th", { scope: "col" }, badge(fault), label(fault))),
    summary && html("th", { scope: "col" }, label("matchRate")),
    summary && html("th", { scope: "col", class: "roomy" }, label("averageLoss")),
  );
  const rows = SIDES.map((side) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, sideName(side)),
      ...FAULTS.map((fault) => html("td", {}, count(side, fault))),
      summary && html("td", {}, share(summary[side].match_rate)),
      summary && html("td", { class: "roomy" }, share(summary[side].average_loss, 1)),
    ),
  );
  return html("table", { id: "tally" }, html("thead", {}, head), html("tbody", {}, ...rows));
}
