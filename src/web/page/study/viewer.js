// A game to step through: the board, the moves, the graph, verdicts and lines. The saved page is this
// alone, and the live study adds to it.

import { Board } from "../board/board.js";
import { SIDES, readSfen } from "../board/sfen.js";
import { openDialog } from "../common/dialog.js";
import { html, onKeys, render } from "../common/dom.js";
import { button, iconButton } from "../common/icons.js";
import { MARKS, label, moveText, say, sentence, sideName } from "../common/language.js";
import { Graph, tally } from "./graph.js";
import { lineRow } from "./lines.js";
import { MoveList, endsSetup, stepButtons, stepKeys } from "./moves.js";
import { plant } from "./tree.js";
import { SIGNS, faultOf, isMistake, percent, worthText } from "./verdicts.js";

/** @import { Arrow } from "../board/arrows.js" */
/** @import { Handling } from "../board/board.js" */
/** @import { Child } from "../common/dom.js" */
/** @import { Line, Step, Study } from "../common/types.js" */
/** @import { Node } from "./tree.js" */

/**
 * @typedef {object} Detour An engine's line that is being followed. It is no part of the study.
 * @property {Step[]} steps From the current node.
 * @property {number} at How many of them have been made: at least one.
 * @property {string} from The address of the node at which the user took it up.
 *
 * @typedef {object} Host What the page around a viewer provides.
 * @property {string} prefix What stands before a place in the address.
 * @property {() => Line[] | null} lines The best lines of the position shown. Null while there are none yet.
 * @property {() => void} [moved] Another position is shown.
 * @property {() => Handling | null} [handling]
 * @property {() => Partial<Record<"graph" | "lines" | "detour" | "tools", Child[]>>} [controls]
 */

export class Viewer {
  board = new Board();
  /** @type {Detour | null} */
  detour = null;
  #list = new MoveList((node) => this.go(node));
  #graph = new Graph((node) => this.go(node));
  #heading = html("div", { class: "heading" });
  #nav = html("div", { class: "steps", role: "group", "aria-label": label("steps") });
  #verdict = html("div", { class: "verdict card", id: "verdict" });
  #lines = html("div", { class: "lines card", id: "lines" });
  #legend = html("div", { class: "legend" });
  #chart = html("div", { class: "chart card" }, this.#graph.element, this.#legend);
  #tools = html("div", { class: "tools" });
  #panel = html(
    "div",
    { class: "panel study" },
    this.#heading,
    this.#nav,
    this.#verdict,
    this.#lines,
    this.#chart,
    this.#list.element,
    this.#tools,
  );
  element = html("div", { class: "stage" }, this.board.element, this.#panel);

  #stepping = {
    first: () => this.go(this.root),
    back: () => this.#step(-1),
    forward: () => this.#step(1),
    last: () => (this.detour ? this.#step(Infinity) : this.go(this.node.line().at(-1) ?? this.node)),
    flip: () => {
      this.board.flip();
      this.#keepPlace();
    },
  };

  /** @param {Study} study @param {string} address @param {Host} host @param {AbortSignal} signal Ends its listening. */
  constructor(study, address, host, signal) {
    this.study = study;
    this.host = host;
    this.root = plant(study);
    this.node = this.root.find(address);
    // The browser keeps this through a reload.
    this.detour = history.state?.detour ?? null;
    this.board.bottom = history.state?.bottom ?? study.bottom;
    const variation = (/** @type {number} */ offset) => () => this.#sidestep(offset);
    const keys = {
      m: () => this.#nextMistake(),
      b: () => this.#followBest(),
      Escape: () => this.#leaveDetour(),
      "[": variation(-1),
      "]": variation(1),
    };
    onKeys({ ...stepKeys(this.#stepping), ...keys }, signal);
  }

  /** Shows a later state of the study, at the same place if that is left. @param {Study} study @param {string[]} [path] Another place. */
  update(study, path) {
    const wanted = path ?? this.node.path();
    this.study = study;
    this.root = plant(study);
    const node = this.root.follow(wanted);
    if (path || node.depth < wanted.length) return this.go(node);
    this.node = node;
    this.#keepPlace();
    this.draw();
  }

  /** @param {Node} node @param {Detour | null} [detour] */
  go(node, detour = null) {
    this.node = node;
    this.detour = detour;
    this.#keepPlace();
    this.host.moved?.();
    this.draw();
  }

  /** The last move that the board shows. */
  get step() {
    return this.detour?.steps[this.detour.at - 1] ?? this.node.step;
  }

  get frame() {
    return this.step?.frame ?? this.node.frame;
  }

  /** The moves from the start to the position shown. */
  get path() {
    return [...this.node.path(), ...(this.detour?.steps.slice(0, this.detour.at).map(({ move }) => move) ?? [])];
  }

  draw() {
    const { study, host, root, node } = this;
    const [lines, controls] = [host.lines(), host.controls?.() ?? {}];
    const hasFindings = Boolean(root.next?.finding);
    this.board.show({
      frame: this.frame,
      lastMove: this.step?.move,
      arrows: this.#arrows(lines),
      handling: host.handling?.() ?? null,
    });
    for (const side of SIDES) {
      const name = study.names[side];
      render(
        this.board.plates[side],
        html(
          "span",
          { class: "name", title: name && say(name) },
          name ? `${MARKS[side]} ${say(name)}` : sideName(side),
        ),
      );
    }
    const title = [study.about.title, study.handicap]
      .flatMap((phrase) => (phrase ? [sentence(phrase)] : []))
      .join(" · ");
    const result = root.line().at(-1)?.ending;
    render(
      this.#heading,
      html("h1", {}, title),
      html("p", {}, result && sentence(result.text)),
      iconButton("info", label("details"), () => this.#openDetails(title), { id: "details", class: "plain" }),
    );
    const hasMistakes = root.line().some(({ finding }) => isMistake(finding));
    render(
      this.#nav,
      ...stepButtons(this.#stepping),
      button(label("nextMistake"), () => this.#nextMistake(), { id: "mistake", disabled: !hasMistakes }),
    );
    render(
      this.#verdict,
      ...(this.detour ? this.#detourParts(this.detour, controls.detour ?? []) : this.#verdictParts()),
    );
    const depth = lines?.[0] ? label("depth", { depth: lines[0].depth }) : !lines && label("searching");
    const rows = (lines ?? []).map((line) => lineRow(line, (count) => this.#follow(line, count)));
    render(
      this.#lines,
      html(
        "div",
        { class: "card-head" },
        html("h2", {}, label("bestLines")),
        html("small", {}, depth),
        ...(controls.lines ?? []),
      ),
      ...rows,
    );
    render(this.#legend, hasFindings && tally(root, study.summary), ...(controls.graph ?? []));
    this.#graph.element.hidden = !hasFindings;
    this.#chart.hidden = !this.#legend.hasChildNodes();
    this.#graph.show(root, node);
    render(this.#tools, ...(controls.tools ?? []));
    this.#list.show(root, node, study.choice);
  }

  #keepPlace() {
    // The address changes a moment before the page hears of it, and writing then would undo the user's leaving.
    if (!`${location.hash || "#"}/`.startsWith(this.host.prefix)) return;
    try {
      history.replaceState(
        { detour: this.detour, bottom: this.board.bottom },
        "",
        this.host.prefix + this.node.address(),
      );
    } catch {
      // Safari refuses when a key is held down for long, and the next step makes up for it.
    }
  }

  /** At a fault they show the move beside the better one, and elsewhere what to play next. @param {Line[] | null} lines @returns {Arrow[]} */
  #arrows(lines) {
    const { finding, step } = this.node;
    const [next, better] = [this.detour?.steps[this.detour.at], finding?.better?.steps[0]];
    if (next) return [{ ...next, tone: "best" }];
    if (!this.detour && step && better && faultOf(finding))
      return [
        { ...better, tone: "best" },
        { ...step, tone: "played" },
      ];
    return (lines ?? [])
      .slice(0, 3)
      .flatMap(({ steps: [first] }, index) => (first ? [{ ...first, tone: index ? "other" : "best" }] : []));
  }

  #verdictParts() {
    const { step, finding, comments, ending, parent } = this.node;
    const [fault, better] = [faultOf(finding), finding?.better];
    const name = finding?.missedMate ? label("missedMateIn", { plies: finding.missedMate }) : fault && label(fault);
    const facts = [
      finding && finding.worth.mate !== 0 && worthText(finding.worth),
      finding && finding.worth.mate === undefined && label("chance", { percent: percent(finding.worth.chance) }),
      finding?.judgement && label("gaveAway", { percent: percent(finding.loss) }),
      endsSetup(this.node) && label("playBegins"),
      ending && sentence(ending.text),
      !step && label("sidesMove", { side: sideName(readSfen(this.frame.sfen).mover) }),
    ];
    const follow = (/** @type {number} */ count) =>
      parent && better && this.go(parent, { steps: better.steps, at: count, from: this.node.address() });
    return [
      html(
        "div",
        { class: "said", "aria-live": "polite" },
        html("h2", {}, step ? `${step.number}. ${moveText(step)}` : label("startPosition")),
        fault && html("span", { class: `badge wide ${fault}` }, `${SIGNS[fault]} ${name}`),
        html("span", { class: "facts" }, facts.filter(Boolean).join(" · ")),
      ),
      fault &&
        better &&
        html(
          "div",
          { id: "better" },
          html(
            "p",
            { class: "key" },
            html("span", { class: "best" }, label("better")),
            html("span", { class: "played" }, label("played")),
          ),
          lineRow(better, follow),
        ),
      comments.length > 0 && html("p", { id: "comments" }, comments.join("\n")),
    ];
  }

  /** @param {Detour} detour @param {Child[]} controls */
  #detourParts(detour, controls) {
    return [
      html(
        "div",
        { class: "said" },
        html("h2", {}, label("following")),
        ...controls,
        button(label("leaveLine"), () => this.#leaveDetour(), { id: "leave", class: "small" }),
      ),
      lineRow(detour, (at) => this.go(this.node, { ...detour, at }), detour.at),
    ];
  }

  /** @param {Line} line From the position shown. @param {number} count */
  #follow({ steps }, count) {
    const made = this.detour?.steps.slice(0, this.detour.at) ?? [];
    this.go(this.node, {
      steps: [...made, ...steps],
      at: made.length + count,
      from: this.detour?.from ?? this.node.address(),
    });
  }

  #followBest() {
    const selector = "#better .move, #lines .move";
    /** @type {HTMLElement | null} */ (this.#panel.querySelector(selector))?.click();
  }

  #leaveDetour() {
    if (this.detour) this.go(this.root.find(this.detour.from));
  }

  /** @param {number} offset */
  #step(offset) {
    const { node, detour } = this;
    if (!detour) return this.go((offset < 0 ? node.parent : node.children[0]) ?? node);
    const at = Math.min(detour.at + offset, detour.steps.length);
    this.go(node, at ? { ...detour, at } : null);
  }

  /** To another move that was tried in the same position. @param {number} offset */
  #sidestep(offset) {
    const siblings = this.node.parent?.children ?? [];
    this.go(siblings.at((siblings.indexOf(this.node) + offset) % siblings.length) ?? this.node);
  }

  #nextMistake() {
    const here = this.detour ? this.root.find(this.detour.from) : this.node;
    const mistakes = this.root.line().filter(({ finding }) => isMistake(finding));
    const next = mistakes.find(({ depth }) => depth > here.depth) ?? mistakes[0];
    if (next) this.go(next);
  }

  /** @param {string} title */
  #openDetails(title) {
    const { about, names, tags } = this.study;
    const players = SIDES.flatMap((side) => (names[side] ? [[sideName(side), say(names[side])]] : []));
    const rows = [...players, ...tags, ["SFEN", this.frame.sfen]].flatMap(([key, value]) => [
      html("dt", {}, key),
      html("dd", {}, value),
    ]);
    openDialog(title, html("p", {}, say(about.rules)), html("dl", {}, ...rows));
  }
}
