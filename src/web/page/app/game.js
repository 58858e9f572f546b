// A game in progress. The page shows what the program tells it, and passes on what the people do.

import { Board } from "../board/board.js";
import { moving } from "../board/moving.js";
import { SIDES, letterOf, readMove, readSfen } from "../board/sfen.js";
import { confirmed, openDialog, valuesOf } from "../common/dialog.js";
import { classes, html, onKeys, render } from "../common/dom.js";
import { button, iconButton } from "../common/icons.js";
import { label, say, sentence, sideName } from "../common/language.js";
import { MoveList, stepButtons, stepKeys } from "../study/moves.js";
import { plant } from "../study/tree.js";
import { ask, attempt, explain, insist, notify, warn, watch } from "./api.js";
import { offerDownloads } from "./download.js";
import { openFormations } from "./formations.js";
import { showPlates } from "./plates.js";
import { people, prompt } from "./prompt.js";
import { clack } from "./sound.js";
import { levelField } from "./terms.js";

/** @import { Catalogue, Game } from "../common/types.js" */
/** @import { Visit } from "./main.js" */

const CLOCK_TICK_MS = 200;

/** @param {Visit} visit */
export async function showGame({ words: [id], catalogue, signal, mount }) {
  const page = new GamePage(await insist("watch", { id }, signal), catalogue, signal);
  mount(sentence(page.game.about.title), page.element);
  page.draw();
  await watch(
    () => page.game,
    (game) => page.take(game),
    signal,
  );
}

class GamePage {
  #board = new Board();
  #list = new MoveList((node) => this.#lookAt(node.depth));
  #heading = html("div", { class: "heading" });
  #words = html("div", { role: "status" });
  #offers = html("div", { class: "row" });
  #prompt = html("div", { id: "prompt" }, this.#words, this.#offers);
  #tools = html("div", { class: "tools" });
  #nav = html("div", { class: "steps", role: "group", "aria-label": label("steps") });
  #rules = html("p", { class: "primer card", tabindex: 0 });
  element = html(
    "div",
    { class: "stage" },
    this.#board.element,
    html(
      "div",
      { class: "panel game" },
      this.#heading,
      this.#prompt,
      this.#tools,
      this.#rules,
      this.#list.element,
      this.#nav,
    ),
  );
  #received = performance.now();
  /** The number of moves after which an earlier position is shown. @type {number | null} */
  #past = null;

  #stepping = {
    first: () => this.#lookAt(0),
    back: () => this.#lookAt((this.#past ?? this.game.steps.length) - 1),
    forward: () => this.#lookAt((this.#past ?? Infinity) + 1),
    last: () => this.#lookAt(Infinity),
    flip: () => this.#board.flip(),
  };

  /** @param {Game} game @param {Catalogue} catalogue @param {AbortSignal} signal */
  constructor(game, catalogue, signal) {
    this.game = game;
    this.catalogue = catalogue;
    this.#board.bottom = ownSide(game);
    onKeys({ ...stepKeys(this.#stepping), h: () => this.#try("hint"), u: () => this.#try("undo") }, signal);
    const ticking = setInterval(() => this.game.clocks && this.#showPlates(), CLOCK_TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  /** @param {Game} game */
  take(game) {
    const before = this.game;
    if (game.revision <= before.revision) return;
    this.game = game;
    this.#received = performance.now();
    if (ownSide(game) !== ownSide(before)) this.#board.bottom = ownSide(game);
    // A click on the hinted square then drops the hinted piece.
    const hinted = game.hint?.move && !before.hint && readMove(game.hint.move);
    if (hinted && hinted.isDrop) this.#board.lifted = letterOf(hinted.from, readSfen(game.frame.sfen).mover);
    if (people(game) || game.steps.length <= (this.#past ?? 0)) this.#past = null;
    if (game.frame.sfen !== before.frame.sfen && game.played + game.drafted >= before.played + before.drafted) clack();
    this.draw();
  }

  draw() {
    const { game } = this;
    const [title, help] = this.#past === null ? prompt(game) : [label("lookingBack"), ""];
    const nodes = [null, ...game.steps].map((step, index, all) => ({
      parent: index - 1,
      step,
      comments: [],
      closed: false,
      ending: index === all.length - 1 ? game.ending : null,
    }));
    const root = plant({ nodes, start: game.start, findings: [] });
    const shown = root.find(String(this.#past ?? game.steps.length));
    this.#showBoard(this.#past === null ? game.frame : shown.frame, shown.step?.move);
    this.#showPlates();
    this.#prompt.className = classes(
      "prompt card",
      game.ending ? "over" : game.choices ? "yours" : !game.paused && "waiting",
    );
    render(this.#words, html("h2", {}, title), html("p", {}, help));
    render(this.#offers, ...this.#offersNow());
    render(this.#tools, ...this.#toolsNow());
    render(this.#nav, ...stepButtons(this.#stepping));
    render(this.#rules, say(game.about.rules));
    this.#rules.hidden = game.task === "play";
    render(
      this.#heading,
      html("h1", {}, sentence(game.about.title)),
      html("p", {}, game.handicap && sentence(game.handicap)),
      people(game) < 2 &&
        !game.ending &&
        iconButton("level", label("changeLevel"), () => this.#askLevel(), { id: "level", class: "plain" }),
      !game.secret &&
        iconButton("save", label("download"), () => offerDownloads(game), { id: "download", class: "plain" }),
      iconButton(
        "info",
        label("rules"),
        () =>
          openDialog(
            sentence(game.about.title),
            html("p", {}, say(game.about.rules)),
            html("p", {}, say(this.catalogue.commonRules)),
          ),
        { id: "rules", class: "plain" },
      ),
    );
    // Last, since it scrolls within the room that the rest leaves it.
    this.#list.show(root, shown, game.choice);
    warn(game.trouble ? label("trouble", { cause: game.trouble }) : "");
  }

  /** @param {Game["frame"]} frame @param {string | undefined} lastMove */
  #showBoard(frame, lastMove) {
    const { choices, hint, task, turn, ending, secret } = this.game;
    if (this.#past !== null) return this.#board.show({ frame, lastMove });
    // A complete arrangement reads as the opponent's turn, and the placer moves for both sides.
    const mover = secret ? turn : readSfen(frame.sfen).mover;
    const canMove = choices && task !== "choose";
    const handling = canMove
      ? moving(
          this.#board,
          choices,
          mover,
          (move) => this.#try({ play: move }),
          (square) => this.#try({ lift: square }),
        )
      : null;
    this.#board.show({
      frame,
      lastMove,
      handling,
      turn: ending ? null : mover,
      arrows: hint?.move ? [{ move: hint.move, side: mover, tone: "best" }] : [],
    });
  }

  #showPlates() {
    showPlates(this.#board, this.game, performance.now() - this.#received);
  }

  /** The buttons that answer the prompt. */
  #offersNow() {
    const { id, ending, choices, task, left, drafted, secret } = this.game;
    if (this.#past !== null) return [button(label("toGame"), this.#stepping.last, { id: "present", class: "primary" })];
    if (ending) {
      const again = button(label("again"), () => this.#open("game", "again", { id }), { id: "again" });
      return [
        !secret && button(label("studyGame"), () => this.#study(), { id: "study", class: "primary", icon: "graph" }),
        again,
      ];
    }
    if (task === "play" || !people(this.game) || (secret && !choices)) return [];
    if (choices && task === "choose")
      return SIDES.map((side) =>
        button(sideName(side), () => this.#try({ choose: side }), { id: `choose-${side}`, class: "primary" }),
      );
    const finish = button(label("finish"), () => this.#try("finish"), { id: "finish" });
    if (choices?.manner !== "arrange") return [finish];
    return [
      left ? finish : button(label("confirm"), () => this.#try("confirm"), { id: "confirm", class: "primary" }),
      button(
        label("formations"),
        () =>
          openFormations(
            () => this.game,
            (act) => this.#act(act),
          ),
        { id: "formations" },
      ),
      button(label("clear"), () => this.#try("clear"), { id: "clear", disabled: !drafted }),
    ];
  }

  #toolsNow() {
    const { ending, choices, canUndo, paused, hasDeclaration, canDeclare, task, secret, left } = this.game;
    if (!people(this.game)) {
      if (ending) return [];
      const toggle = button(label(paused ? "resume" : "pause"), () => this.#try({ pause: !paused }), {
        id: "pause",
        icon: paused ? "play" : "pause",
      });
      return [
        toggle,
        button(label("study"), () => this.#study(), { id: "study-now", icon: "graph", disabled: secret }),
      ];
    }
    const resign = async () => (await confirmed(label("resignQuestion"), label("resign"))) && this.#try("resign");
    return [
      button(label("undo"), () => this.#try("undo"), { id: "undo", icon: "undo", disabled: !canUndo }),
      button(label("hint"), () => this.#try("hint"), {
        id: "hint",
        icon: "hint",
        disabled: !choices || (secret && !left),
      }),
      hasDeclaration &&
        task === "play" &&
        button(label("declare"), () => this.#try("declare"), {
          id: "declare",
          icon: "crown",
          class: canDeclare && "primary",
          disabled: !choices,
        }),
      button(label("resign"), resign, { id: "resign", icon: "flag", disabled: Boolean(ending) }),
    ];
  }

  /** @param {number} count */
  #lookAt(count) {
    this.#past = count < this.game.steps.length && this.game.steps.length ? Math.max(0, count) : null;
    this.draw();
  }

  /** @param {object | string} act */
  async #act(act) {
    this.take(await ask("act", { id: this.game.id, played: this.game.played, act }));
  }

  /** @param {object | string} act */
  #try(act) {
    notify("");
    return this.#act(act).catch((error) => notify(explain(error)));
  }

  #study() {
    return this.#open("study", "study_game", { id: this.game.id });
  }

  /** Goes to what a request makes. @param {string} page @param {string} request @param {object} fields */
  async #open(page, request, fields) {
    const id = await attempt(request, fields);
    if (id) location.hash = `#/${page}/${id}`;
  }

  #askLevel() {
    const { black, white } = this.game.levels;
    const form = html(
      "form",
      { class: "fields", method: "dialog" },
      levelField(this.catalogue.levels, black ?? white ?? 1),
      html("button", { class: "primary" }, label("confirm")),
    );
    form.onsubmit = () => this.#try({ level: Number(valuesOf(form).level) });
    openDialog(label("changeLevel"), form);
  }
}

/** The side at the bottom. Two people share one view, but each arranges in secret from their own. @param {Game} game */
function ownSide(game) {
  return people(game) === 1 || (people(game) === 2 && game.secret) ? game.side : "black";
}
