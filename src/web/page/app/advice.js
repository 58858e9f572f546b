// The legal moves and the live best lines of the position that is being studied.

import { settings } from "../common/settings.js";
import { Refused, insist, pause } from "./api.js";

/** @import { Choices, Line } from "../common/types.js" */

const FIRST_POLL_MS = 120;
const POLL_MS = 500;

export class Advice {
  /** @type {Choices | null} */
  choices = null;
  /** @type {Line[] | null} */
  lines = null;
  #asking = new AbortController();

  /** @param {string} id The study's. @param {() => void} changed @param {AbortSignal} signal */
  constructor(id, changed, signal) {
    this.id = id;
    this.changed = changed;
    signal.addEventListener("abort", () => this.#asking.abort());
  }

  /** Forgets the last position, and asks about the one to which these moves lead. @param {string[]} path */
  async turnTo(path) {
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    this.choices = null;
    this.lines = settings.lines === "on" ? null : [];
    try {
      this.choices = await insist("choices", { id: this.id, path }, signal);
      if (!this.choices) this.lines = [];
      this.changed();
      if (!this.lines) await this.#follow(path, signal);
    } catch (error) {
      // The page learns in its own way that the study has gone.
      if (!signal.aborted && !(error instanceof Refused)) throw error;
    }
  }

  /** The search lasts only while it is asked about. @param {string[]} path @param {AbortSignal} signal */
  async #follow(path, signal) {
    for (let isFirst = true; ; isFirst = false) {
      while (document.hidden && !signal.aborted) await pause(POLL_MS);
      // The engine has one position at a time, and the window in use has the say.
      /** @type {{ lines: Line[], done: boolean } | null} */
      const answer = await insist("lines", { id: this.id, path, insist: isFirst || document.hasFocus() }, signal);
      if (answer?.lines.length) {
        this.lines = answer.lines;
        this.changed();
      }
      if (answer?.done) return;
      await pause(this.lines ? POLL_MS : FIRST_POLL_MS);
    }
  }
}
