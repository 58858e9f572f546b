// A study's moves as a tree, with the engine's findings on them.

/** @import { Branching, Finding, Frame, Study } from "../common/types.js" */

export class Node {
  /** @type {Node[]} */
  children = [];
  /** @type {Finding | null} */
  finding = null;
  /** The number of moves from the start. */
  depth = 0;
  isMain = true;

  /** @param {Branching} branching @param {Node | null} parent @param {Frame} start */
  constructor({ step, comments, ending, closed }, parent, start) {
    this.step = step;
    this.comments = comments;
    this.ending = ending;
    this.closed = closed;
    this.parent = parent;
    this.frame = step?.frame ?? start;
    this.depth = parent ? parent.depth + 1 : 0;
    parent?.children.push(this);
    this.isMain = !parent || (parent.isMain && parent.next === this);
  }

  /** The next move of its own line. @returns {Node | undefined} */
  get next() {
    return this.closed ? undefined : this.children[0];
  }

  /** The moves that could be played in place of `next`. */
  get variations() {
    return this.children.slice(this.closed ? 0 : 1);
  }

  /** It and the rest of its line. */
  line() {
    /** @type {Node[]} */
    const line = [this];
    for (let node = this.next; node; node = node.next) line.push(node);
    return line;
  }

  /** The nodes after the start that lead to it, itself the last. */
  ancestry() {
    const nodes = [];
    for (let node = /** @type {Node} */ (this); node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  path() {
    return this.ancestry().map((node) => node.step?.move ?? "");
  }

  /** @param {string} move */
  child(move) {
    return this.children.find((child) => child.step?.move === move);
  }

  /** Where these moves lead from here, as far as the tree has them. @param {string[]} moves */
  follow(moves) {
    let node = /** @type {Node} */ (this);
    for (const move of moves) {
      const child = node.child(move);
      if (!child) break;
      node = child;
    }
    return node;
  }

  /** Its place in an address: the moves of the main line by their count, and any others by name. */
  address() {
    const others = this.ancestry().filter((node) => !node.isMain);
    return [this.depth - others.length, ...others.map((node) => node.step?.move)].join("/");
  }

  /** The node at an address, if this is the start. @param {string} address */
  find(address) {
    const [[count, ...moves], main] = [address.split("/"), this.line()];
    return (main[Math.min(Number(count), main.length - 1)] ?? this).follow(moves);
  }
}

/** Returns the start. @param {Pick<Study, "nodes" | "start" | "findings">} study */
export function plant({ nodes, start, findings }) {
  /** @type {Node[]} */
  const made = [];
  for (const branching of nodes) made.push(new Node(branching, made[branching.parent ?? -1] ?? null, start));
  const root = /** @type {Node} */ (made[0]);
  for (const node of root.follow(findings.map(({ move }) => move)).ancestry())
    node.finding = findings[node.depth - 1] ?? null;
  return root;
}
