// The dialog in which a game's terms are agreed.

import { picture } from "../board/picture.js";
import { SIDES } from "../board/sfen.js";
import { field, openDialog, segments, select, valuesOf } from "../common/dialog.js";
import { html } from "../common/dom.js";
import { label, say, sentence, sideName } from "../common/language.js";
import { recall, remember } from "../common/settings.js";
import { ask, explain } from "./api.js";

/** @import { Label } from "../common/language.js" */
/** @import { About, Catalogue, Offer, Side } from "../common/types.js" */

/** Minutes, then seconds of byoyomi and of increment. */
const CLOCKS = [
  [3, 0, 0],
  [10, 0, 0],
  [0, 10, 0],
  [0, 30, 0],
  [5, 30, 0],
  [10, 30, 0],
  [15, 60, 0],
  [5, 0, 5],
  [10, 0, 10],
];

/** @param {number[]} clock @returns {[string, string]} */
function clockOption([minutes = 0, byoyomi = 0, increment = 0]) {
  const kind = increment ? "withIncrement" : !byoyomi ? "suddenDeath" : minutes ? "withByoyomi" : "onlyByoyomi";
  return [[minutes, byoyomi, increment].join(), label(kind, { minutes, seconds: byoyomi + increment })];
}

/** @param {Record<string, string>} values */
function chosenClock({ clock, minutes, seconds, spending }) {
  if (!clock) return null;
  const custom = spending === "byoyomi" ? [minutes, seconds, 0] : [minutes, 0, seconds];
  const [main = 0, byoyomi = 0, increment = 0] = (clock === "custom" ? custom : clock.split(",")).map(Number);
  return { main_ms: main * 60000, byoyomi_ms: byoyomi * 1000, increment_ms: increment * 1000 };
}

/** A slider over the levels, which says in words what each is. @param {number} levels @param {number | string} level */
export function levelField(levels, level) {
  const [slider, words] = [
    html("input", { type: "range", name: "level", min: 1, max: levels, value: level }),
    html("b"),
  ];
  slider.oninput = () => {
    const step = slider.valueAsNumber === levels ? 4 : Math.ceil((4 * (slider.valueAsNumber - 2)) / levels - 0.4);
    const name = label(/** @type {Label} */ (`level${Math.min(4, Math.max(0, step))}`));
    words.textContent = slider.ariaValueText = `${slider.value} · ${name}`;
  };
  slider.dispatchEvent(new Event("input"));
  return html("label", { class: "field" }, html("span", {}, label("level"), " ", words), slider);
}

/**
 * @param {Catalogue} catalogue @param {About} about
 * @param {{ offer: Offer } | { study: string, path: string[], mover: Side }} start A game's own start, or a place in a study.
 */
export function askTerms(catalogue, about, start) {
  const [offer, last] = ["offer" in start ? start.offer : null, recall("terms")];
  /** @type {[string, string][]} */
  const sides = SIDES.map((side) => [side, sideName(side)]);
  /** @type {[string, string][]} */
  const seats = offer?.hasPlacer
    ? [
        ["placer", label("placer")],
        ["chooser", label("chooser")],
      ]
    : sides;
  /** @type {[string, string][]} */
  const handicaps = offer?.handicaps.map(({ name, title }) => [name, sentence(title)]) ?? [];
  const number = (/** @type {"minutes" | "seconds"} */ name, /** @type {number} */ usual) =>
    field(
      label(name),
      html("input", { type: "number", name, min: 0, max: 600, required: true, value: last[name] || usual }),
    );
  const parts = {
    opponent: segments(
      label("opponent"),
      "opponent",
      [
        ["engine", label("againstEngine")],
        ["both", label("twoPeople")],
        ["none", label("watch")],
      ],
      "engine",
    ),
    seat: segments(
      label(offer?.hasPlacer ? "yourPart" : "yourSide"),
      "seat",
      [...seats, ["random", label("random")]],
      "mover" in start ? start.mover : last.seat,
    ),
    level: levelField(catalogue.levels, last.level ?? catalogue.level),
    first: segments(label("firstMover"), "first", sides, "black"),
    handicap: field(label("handicap"), select("handicap", [["", label("even")], ...handicaps], "")),
    clock: field(
      label("clock"),
      select("clock", [["", label("noClock")], ...CLOCKS.map(clockOption), ["custom", label("custom")]], last.clock),
    ),
    note: html("p", { class: "aside" }, label("handicapNote")),
    custom: html(
      "div",
      { class: "row" },
      number("minutes", 10),
      number("seconds", 30),
      segments(
        label("secondsAre"),
        "spending",
        [
          ["byoyomi", label("byoyomi")],
          ["increment", label("increment")],
        ],
        last.spending,
      ),
    ),
  };
  const problem = html("p", { class: "problem", role: "alert" });
  const form = html(
    "form",
    { class: "fields" },
    ...[
      parts.opponent,
      parts.seat,
      parts.level,
      parts.first,
      parts.note,
      html("div", { class: "row" }, parts.handicap, parts.clock),
      parts.custom,
      problem,
    ],
    html("button", { class: "primary begin", id: "begin", autofocus: true }, label("begin")),
  );
  form.onchange = () => {
    const { opponent, handicap, clock } = valuesOf(form);
    parts.seat.hidden = opponent !== "engine";
    parts.level.hidden = opponent === "both";
    parts.handicap.hidden = !handicaps.length;
    parts.first.hidden = !offer || Boolean(handicap);
    parts.note.hidden = !handicap;
    parts.custom.hidden = clock !== "custom";
  };
  form.dispatchEvent(new Event("change"));
  form.onsubmit = async (event) => {
    event.preventDefault();
    const values = valuesOf(form);
    remember("terms", values);
    const seat = values.seat === "random" ? seats[Math.floor(Math.random() * 2)]?.[0] : values.seat;
    const terms = {
      seating: values.opponent === "engine" ? seat : values.opponent,
      level: Number(values.level),
      clock: chosenClock(values),
    };
    const from = offer ? { variant: about.name, first_mover: values.first, handicap: values.handicap || null } : start;
    try {
      location.hash = `#/game/${await ask("begin", { start: from, terms })}`;
    } catch (error) {
      problem.textContent = explain(error);
    }
  };
  const rules = offer && html("div", { class: "rules" }, picture(offer.picture), html("p", {}, say(about.rules)));
  openDialog(sentence(about.title), html("div", { class: "terms" }, rules, form)).classList.toggle(
    "wide",
    Boolean(offer),
  );
}
