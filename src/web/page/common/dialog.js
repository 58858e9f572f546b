// Dialogs, and the fields in them.

import { html } from "./dom.js";
import { button, iconButton } from "./icons.js";
import { label } from "./language.js";

/** @import { Child } from "./dom.js" */

/** Opens a dialog, which leaves the page when it is closed. @param {string} title @param {Child[]} children */
export function openDialog(title, ...children) {
  const id = `dialog-${document.querySelectorAll("dialog").length}`;
  const dialog = html("dialog", { "aria-labelledby": id });
  const head = html(
    "div",
    { class: "dialog-head" },
    html("h2", { id }, title),
    iconButton("close", label("close"), () => dialog.close(), { class: "plain" }),
  );
  dialog.append(html("div", { class: "dialog-body" }, head, ...children));
  // Only the backdrop is the dialog itself.
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Whether the user agrees. @param {string} question @param {string} yes @returns {Promise<boolean>} */
export function confirmed(question, yes) {
  return new Promise((resolve) => {
    const no = button(label("cancel"), () => dialog.close(), { autofocus: true });
    const agree = button(yes, () => dialog.close("yes"), { class: "primary", id: "agree" });
    const dialog = openDialog(question, html("div", { class: "row end" }, no, agree));
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"));
  });
}

/**
 * A row of choices of which one is taken.
 * @param {string} title @param {string} name @param {[string, Child][]} options Values and their labels.
 * @param {string | undefined} chosen The first is taken if this is none of them.
 */
export function segments(title, name, options, chosen) {
  const taken = options.some(([value]) => value === chosen) ? chosen : options[0]?.[0];
  const choices = options.map(([value, text]) =>
    html("label", {}, html("input", { type: "radio", name, value, checked: value === taken }), html("span", {}, text)),
  );
  return html(
    "fieldset",
    { class: "field" },
    html("legend", {}, title),
    html("div", { class: "segments" }, ...choices),
  );
}

/** @param {string} title @param {Child[]} control */
export function field(title, ...control) {
  return html("label", { class: "field" }, html("span", {}, title), ...control);
}

/** @param {string} name @param {[string, string][]} options @param {string | undefined} chosen */
export function select(name, options, chosen) {
  return html(
    "select",
    { name },
    ...options.map(([value, text]) => html("option", { value, selected: value === chosen }, text)),
  );
}

/** What a form's fields hold. @param {HTMLFormElement} form */
export function valuesOf(form) {
  return /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));
}
