// Saving and reusing the formations of a secret set-up.

import { confirmed, field, openDialog } from "../common/dialog.js";
import { html, render } from "../common/dom.js";
import { button, iconButton } from "../common/icons.js";
import { label } from "../common/language.js";
import { explain } from "./api.js";

/** @import { Game } from "../common/types.js" */

/** @param {() => Game} game @param {(act: object) => Promise<void>} act Throws if it is refused. */
export function openFormations(game, act) {
  const [list, problem] = [html("div", { class: "fields" }), html("p", { class: "problem", role: "alert" })];
  /** @param {object} request @param {() => void} then */
  const carryOut = (request, then) => act(request).then(then, (error) => (problem.textContent = explain(error)));
  const close = () => dialog.close();

  /** @param {string} name */
  const remove = async (name) => {
    if (await confirmed(label("removeQuestion", { name }), label("remove"))) carryOut({ remove_formation: name }, draw);
  };
  const draw = () => {
    const rows = game().formations.map((name) =>
      html(
        "div",
        { class: "formation" },
        html("span", {}, name),
        button(label("use"), () => carryOut({ use_formation: name }, close)),
        iconButton("remove", label("remove"), () => remove(name), { class: "plain" }),
      ),
    );
    render(list, ...(rows.length ? rows : [html("p", { class: "aside" }, label("noFormations"))]));
  };

  const input = html("input", { name: "name", required: true, maxlength: 60, autocomplete: "off" });
  const form = html(
    "form",
    { class: "row", hidden: !game().drafted },
    field(label("formationName"), input),
    html("button", { class: "primary", id: "keep-formation" }, label("save")),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    const name = input.value.trim();
    const mayWrite =
      !game().formations.includes(name) || (await confirmed(label("replaceQuestion", { name }), label("replace")));
    if (mayWrite) carryOut({ save_formation: name }, close);
  };
  draw();
  const dialog = openDialog(label("formations"), list, form, problem);
}
