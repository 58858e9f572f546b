// A study: the viewer, with moves to try, live lines and the analysis of the whole game.

import { moving } from "../board/moving.js";
import { readSfen } from "../board/sfen.js";
import { confirmed, field, openDialog } from "../common/dialog.js";
import { html, onKeys } from "../common/dom.js";
import { button, iconButton } from "../common/icons.js";
import { label, moveText, sentence } from "../common/language.js";
import { changeSettings, settings } from "../common/settings.js";
import { Viewer } from "../study/viewer.js";
import { Advice } from "./advice.js";
import { attempt, insist, notify, warn, watch } from "./api.js";
import { offerDownloads } from "./download.js";
import { editorAddress } from "./editor.js";
import { clack } from "./sound.js";
import { askTerms } from "./terms.js";

/** @import { Catalogue, KeptStudy } from "../common/types.js" */
/** @import { Visit } from "./main.js" */

/** @param {Visit} visit */
export async function showStudy({ words: [id, ...address], catalogue, signal, mount }) {
  const page = new StudyPage(await insist("watch", { id }, signal), address.join("/"), catalogue, signal);
  mount(`${label("study")} · ${sentence(page.study.about.title)}`, page.viewer.element);
  page.viewer.go(page.viewer.node, page.viewer.detour);
  await watch(
    () => page.study,
    (study) => page.take(study),
    signal,
  );
}

class StudyPage {
  /** @param {KeptStudy} study @param {string} address @param {Catalogue} catalogue @param {AbortSignal} signal */
  constructor(study, address, catalogue, signal) {
    this.study = study;
    this.catalogue = catalogue;
    this.signal = signal;
    /** @type {Advice} */
    this.advice = new Advice(study.id, () => this.viewer.draw(), signal);
    /** @type {import("../study/viewer.js").Host} */
    const host = {
      prefix: `#/study/${study.id}/`,
      lines: () => this.advice.lines,
      moved: () => this.advice.turnTo(this.viewer.path),
      handling: () => this.#handling(),
      controls: () => this.#controls(),
    };
    /** @type {Viewer} */
    this.viewer = new Viewer(study, address, host, signal);
    onKeys({ e: () => this.#toggleLines() }, signal);
  }

  /** @param {KeptStudy | undefined} study @param {string[]} [path] Where to go in it. */
  take(study, path) {
    if (!study || this.signal.aborted || (study.revision <= this.study.revision && !path)) return;
    if (study.revision > this.study.revision) this.study = study;
    this.viewer.update(this.study, path);
    warn(study.trouble ? label("trouble", { cause: study.trouble }) : "");
  }

  get #mover() {
    return readSfen(this.viewer.frame.sfen).mover;
  }

  /** No piece is lifted unasked, since stepping through a set-up is not placing. */
  #handling() {
    const { choices } = this.advice;
    return choices && { ...moving(this.viewer.board, choices, this.#mover, (move) => this.#play(move)), ready: [] };
  }

  /** @param {string[]} path @param {object | string} edit @param {string[]} [then] Where to go afterwards. */
  async #edit(path, edit, then) {
    notify("");
    const study = await attempt("edit", { id: this.study.id, path, edit });
    this.take(study, then);
    return Boolean(study);
  }

  /** @param {string} move */
  async #play(move) {
    const path = [...this.viewer.path, move];
    if (await this.#edit(path, "add", path)) clack();
  }

  /** @param {boolean} on */
  async #review(on) {
    this.take(await attempt("review", { id: this.study.id, on }));
  }

  #toggleLines() {
    changeSettings({ lines: settings.lines === "on" ? "off" : "on" });
    this.viewer.go(this.viewer.node, this.viewer.detour);
  }

  #controls() {
    const { node, detour, path, frame } = this.viewer;
    const { id, about } = this.study;
    const wholeLine = [...node.path(), ...(detour?.steps.map(({ move }) => move) ?? [])];
    const isOffered = this.catalogue.games.some((offer) => offer.about.name === about.name);
    return {
      graph: this.#reviewControls(),
      lines: [
        button(label("engine"), () => this.#toggleLines(), {
          id: "engine",
          class: "switch",
          role: "switch",
          "aria-checked": String(settings.lines === "on"),
        }),
      ],
      detour: [button(label("keepLine"), () => this.#edit(wholeLine, "add", path), { id: "keep", class: "small" })],
      tools: [
        button(label("playFromHere"), () => askTerms(this.catalogue, about, { study: id, path, mover: this.#mover }), {
          id: "play-on",
          icon: "play",
          disabled: !this.advice.choices,
        }),
        iconButton("comment", label("comment"), () => this.#askComment(), { id: "comment", disabled: Boolean(detour) }),
        iconButton("up", label("mainLine"), () => this.#edit(path, "promote"), {
          id: "make-main",
          disabled: node.isMain || Boolean(detour),
        }),
        iconButton("remove", label("removeMoves"), () => this.#remove(), {
          id: "remove",
          disabled: !node.parent || Boolean(detour),
        }),
        iconButton("edit", label("editor"), () => (location.hash = editorAddress(about.name, frame.sfen)), {
          id: "edit",
          disabled: !isOffered,
        }),
        iconButton("save", label("download"), () => offerDownloads(this.study), { id: "download" }),
      ],
    };
  }

  #reviewControls() {
    const { progress, summary } = this.study;
    const moves = this.viewer.root.line().slice(1);
    if (progress) {
      const [done, all] = progress;
      const bar = html("progress", { value: done, max: all, "aria-label": label("reviewing") });
      return [
        html(
          "div",
          { class: "progress" },
          html("span", {}, label("reviewing")),
          bar,
          button(label("stop"), () => this.#review(false), { id: "stop", class: "small" }),
        ),
      ];
    }
    const isAnalysed = summary && moves.every((node) => node.finding);
    return moves.length && !isAnalysed
      ? [button(label("review"), () => this.#review(true), { id: "review", icon: "graph", class: "primary" })]
      : [];
  }

  async #remove() {
    const { node, path } = this.viewer;
    const question = node.step && label("removeMovesQuestion", { move: moveText(node.step) });
    if (question && (await confirmed(question, label("remove")))) this.#edit(path, "remove");
  }

  #askComment() {
    const { node, path } = this.viewer;
    const text = html("textarea", { name: "comment", rows: 6, autofocus: true }, node.comments.join("\n"));
    const form = html(
      "form",
      { class: "fields", method: "dialog" },
      field(node.step ? moveText(node.step) : label("startPosition"), text),
      html("button", { class: "primary" }, label("save")),
    );
    form.onsubmit = () => this.#edit(path, { comment: text.value });
    openDialog(label("comment"), form);
  }
}
