// The start page: every game as a picture.

import { picture } from "../board/picture.js";
import { html } from "../common/dom.js";
import { label, sentence } from "../common/language.js";
import { language } from "../common/settings.js";
import { insist } from "./api.js";
import { entryLink } from "./shelf.js";
import { askTerms } from "./terms.js";

/** @import { Entry } from "../common/types.js" */
/** @import { Visit } from "./main.js" */

/** @param {Visit} visit */
export async function showStart({ catalogue, signal, mount }) {
  /** @type {Entry[]} */
  const entries = await insist("shelf", {}, signal);
  const latest = entries.find((entry) => entry.kind === "game");
  const cards = catalogue.games.map((offer) => {
    const { name, title, summary } = offer.about;
    const otherName = language() === "ja" ? name : title.ja;
    return html(
      "button",
      {
        type: "button",
        class: "offer card",
        "data-game": name,
        onclick: () => askTerms(catalogue, offer.about, { offer }),
      },
      picture(offer.picture),
      html(
        "span",
        {},
        html("strong", {}, sentence(title)),
        otherName.toLowerCase() !== sentence(title).toLowerCase() &&
          html("small", { lang: language() === "ja" ? "en" : "ja" }, otherName),
        html("span", {}, sentence(summary)),
      ),
    );
  });
  const greeting = html("div", {}, html("h1", {}, label("welcome")), html("p", {}, label("tagline")));
  const resume = latest && !latest.ending && html("div", { class: "resume card" }, entryLink(latest, label("resume")));
  mount(
    label("play"),
    html(
      "div",
      { class: "page" },
      html("div", { class: "greeting" }, greeting, resume),
      html("div", { class: "offers" }, ...cards),
    ),
  );
}
