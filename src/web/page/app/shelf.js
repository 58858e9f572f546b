// The list of past games and studies.

import { picture } from "../board/picture.js";
import { SIDES } from "../board/sfen.js";
import { confirmed } from "../common/dialog.js";
import { html, render } from "../common/dom.js";
import { button, iconButton } from "../common/icons.js";
import { MARKS, label, say, sentence } from "../common/language.js";
import { language } from "../common/settings.js";
import { attempt, insist } from "./api.js";

/** @import { Entry } from "../common/types.js" */
/** @import { Visit } from "./main.js" */

const PAGE_LENGTH = 30;

/** @param {Entry} entry @param {string} tag What to call it. */
export function entryLink({ id, kind, title, names, moves, ending, frame, changed }, tag) {
  const players = SIDES.flatMap((side) => (names[side] ? [`${MARKS[side]} ${say(names[side])}`] : []));
  const date = new Date(changed).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  return html(
    "a",
    { class: "entry", href: `#/${kind}/${id}` },
    picture(frame),
    html(
      "span",
      {},
      html("strong", {}, sentence(title), tag && html("span", { class: `tag ${kind}` }, tag)),
      html("span", { class: "players" }, ...players.map((player) => html("span", {}, player))),
      ending && html("span", {}, sentence(ending.text)),
      html("small", {}, `${label("moveCount", { count: moves })} · ${date}`),
    ),
  );
}

/** @param {Visit} visit */
export async function showShelf({ signal, mount }) {
  /** @type {Entry[]} */
  let entries = await insist("shelf", {}, signal);
  let shown = PAGE_LENGTH;
  const page = html("div", { class: "page" });

  /** @param {Entry} entry */
  const remove = async ({ id, title }) => {
    if (await confirmed(label("removeQuestion", { name: sentence(title) }), label("remove")))
      entries = (await attempt("remove", { id })) ?? entries;
    draw();
  };
  const more = () => {
    shown += PAGE_LENGTH;
    draw();
  };
  const draw = () => {
    const rows = entries.slice(0, shown).map((entry) => {
      const tag = entry.kind === "study" ? label("study") : entry.ending ? "" : label("unfinished");
      return html(
        "li",
        { class: "card" },
        entryLink(entry, tag),
        iconButton("remove", label("remove"), () => remove(entry), { class: "plain" }),
      );
    });
    render(
      page,
      html("h1", {}, label("games")),
      rows.length ? html("ul", { class: "entries" }, ...rows) : html("p", {}, label("noGames")),
      entries.length > shown && button(label("more"), more),
    );
  };
  draw();
  mount(label("games"), page);
}
