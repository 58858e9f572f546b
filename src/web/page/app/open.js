// Beginning a study from a file, from pasted text or from a game's start.

import { field, openDialog, select, valuesOf } from "../common/dialog.js";
import { html } from "../common/dom.js";
import { button } from "../common/icons.js";
import { label, sentence } from "../common/language.js";
import { explain, notify, post } from "./api.js";

/** @import { Visit } from "./main.js" */

/**
 * Makes a study of a record or a position, and goes to it. A file travels as its bytes, never by name.
 * @param {Blob | string} record @param {string} variant @param {string} [game] Which, of several.
 */
export async function openRecord(record, variant, game) {
  const query = new URLSearchParams({ ...(variant && { variant }), ...(game && { game }) });
  /** @type {{ id: string, warnings: string[] } | { count: number }} */
  const answer = await post(`import?${query}`, record);
  if ("count" in answer) return openRecord(record, variant, await askWhich(answer.count));
  location.hash = `#/study/${answer.id}`;
  notify(answer.warnings.join("\n"));
}

/** Never answers if the user closes the dialog. @param {number} count @returns {Promise<string | undefined>} */
function askWhich(count) {
  return new Promise((resolve) => {
    const number = html("input", {
      type: "number",
      name: "game",
      min: 1,
      max: count,
      value: 1,
      required: true,
      autofocus: true,
    });
    const form = html(
      "form",
      { class: "fields", method: "dialog" },
      field(label("whichGame", { count }), number),
      html("button", { class: "primary" }, label("open")),
    );
    form.onsubmit = () => resolve(number.value);
    openDialog(label("open"), form);
  });
}

/** @param {Visit} visit */
export function showOpen({ catalogue, mount }) {
  const problem = html("p", { class: "problem", role: "alert" });
  /** @param {Blob | string | undefined} record @param {string} [variant] */
  const open = (record, variant = valuesOf(form).variant ?? "") => {
    if (record) openRecord(record, variant).catch((error) => (problem.textContent = explain(error)));
  };
  const file = html("input", { type: "file", id: "file" });
  file.onchange = () => {
    open(file.files?.[0]);
    file.value = "";
  };
  /** @type {[string, string][]} */
  const games = catalogue.games.map(({ about }) => [about.name, sentence(about.title)]);
  /** @type {HTMLFormElement} */
  const form = html(
    "form",
    { class: "fields card padded" },
    html("label", { class: "drop" }, file, html("strong", {}, label("openFile")), html("span", {}, label("openHelp"))),
    field(label("paste"), html("textarea", { name: "text", rows: 6, required: true, spellcheck: "false" })),
    html(
      "div",
      { class: "row" },
      field(label("game"), select("variant", [["", label("asWritten")], ...games], "")),
      html("button", { class: "primary", id: "open" }, label("open")),
    ),
    problem,
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    open(valuesOf(form).text);
  };
  const starts = catalogue.games.map(({ about, start }) =>
    button(sentence(about.title), () => open(start, about.name), { "data-game": about.name }),
  );
  const page = html(
    "div",
    { class: "page narrow" },
    html("h1", {}, label("openTitle")),
    form,
    html("h2", {}, label("fromStart")),
    html("div", { class: "chips" }, ...starts),
  );
  page.ondragover = (event) => event.preventDefault();
  page.ondrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  };
  mount(label("study"), page);
}
