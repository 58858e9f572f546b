// The bar at the top of the page, with the settings.

import { pieceImage } from "../board/pieces.js";
import { openDialog, segments, valuesOf } from "./dialog.js";
import { byId, html, render } from "./dom.js";
import { iconButton } from "./icons.js";
import { label } from "./language.js";
import { changeSettings, language, settings } from "./settings.js";

/** @import { Child } from "./dom.js" */

/** @param {Child} sections Links to the other pages, if there are any. @param {() => void} redraw */
export function showMasthead(sections, redraw) {
  document.documentElement.lang = language();
  const logo = [
    pieceImage({ kind: "K", side: "black", royal: false }, false, "kanji", "組"),
    html("span", {}, "Komagumi"),
  ];
  const otherFaces = settings.faces === "letters" ? "kanji" : "letters";
  const switchFaces = () => {
    changeSettings({ faces: otherFaces });
    redraw();
  };
  const title = label("switchFaces");
  render(
    byId("masthead"),
    sections
      ? html("a", { class: "logo", href: "#/", "aria-label": "Komagumi" }, ...logo)
      : html("div", { class: "logo" }, ...logo),
    sections,
    html(
      "button",
      { type: "button", id: "faces", class: "square plain", title, "aria-label": title, onclick: switchFaces },
      pieceImage({ kind: "G", side: "black", royal: false }, false, otherFaces),
    ),
    iconButton("settings", label("settings"), () => openSettings(Boolean(sections), redraw), {
      id: "settings",
      class: "plain",
    }),
  );
}

/** @param {boolean} hasSound @param {() => void} redraw */
function openSettings(hasSound, redraw) {
  const fields = () => [
    segments(
      label("language"),
      "language",
      [
        ["auto", label("automatic")],
        ["en", "English"],
        ["ja", "日本語"],
      ],
      settings.language,
    ),
    segments(
      label("faces"),
      "faces",
      [
        ["kanji", label("facesKanji")],
        ["full", label("facesFull")],
        ["letters", label("facesLetters")],
      ],
      settings.faces,
    ),
    segments(
      label("notation"),
      "notation",
      [
        ["auto", label("automatic")],
        ["japanese", "７六歩"],
        ["western", "P-7f"],
        ["usi", "7g7f"],
      ],
      settings.notation,
    ),
    hasSound &&
      segments(
        label("sound"),
        "sound",
        [
          ["on", label("on")],
          ["off", label("off")],
        ],
        settings.sound,
      ),
  ];
  const form = html("form", { class: "fields" }, ...fields());
  const dialog = openDialog(label("settings"), form);
  form.onchange = () => {
    changeSettings(valuesOf(form));
    render(form, ...fields());
    dialog.querySelector("h2")?.replaceChildren(label("settings"));
    redraw();
  };
}
