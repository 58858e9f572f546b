// The address says which page is shown, so that a reload or a second tab shows the same.

import { byId, html } from "../common/dom.js";
import { label } from "../common/language.js";
import { showMasthead } from "../common/masthead.js";
import { Refused, insist, notify, warn } from "./api.js";
import { showEditor } from "./editor.js";
import { showGame } from "./game.js";
import { showOpen } from "./open.js";
import { showShelf } from "./shelf.js";
import { showStart } from "./start.js";
import { showStudy } from "./study.js";

/** @import { Catalogue } from "../common/types.js" */

/**
 * @typedef {object} Visit
 * @property {string[]} words The address after the page's name.
 * @property {Catalogue} catalogue
 * @property {AbortSignal} signal Tells that the user has left.
 * @property {(title: string, content: Element) => void} mount
 */

/** @type {Record<string, (visit: Visit) => unknown>} */
const PAGES = { "": showStart, game: showGame, open: showOpen, study: showStudy, edit: showEditor, games: showShelf };
const SECTIONS = /** @type {const} */ ([
  ["play", "", "game"],
  ["study", "open", "study"],
  ["editor", "edit"],
  ["games", "games"],
]);

let leaving = new AbortController();
/** @type {Catalogue | undefined} */
let catalogue;

async function show() {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const [, name = "", ...words] = location.hash.split("/");
  const links = SECTIONS.map(([title, ...names]) =>
    html("a", { href: `#/${names[0]}`, "aria-current": names.some((each) => each === name) && "page" }, label(title)),
  );
  showMasthead(html("nav", { "aria-label": label("navigation") }, ...links), show);
  warn("");

  /** @type {Visit["mount"]} */
  const mount = (title, content) => {
    document.title = `${title} · Komagumi`;
    byId("main").replaceChildren(content);
  };
  try {
    catalogue ??= /** @type {Catalogue} */ (await insist("catalogue", {}, signal));
    await (PAGES[name] ?? showStart)({ words, catalogue, signal, mount });
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refused)) throw error;
    notify(error.message);
    location.replace("#/");
  }
}

addEventListener("hashchange", () => {
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  scrollTo(0, 0);
  show();
});
show();
