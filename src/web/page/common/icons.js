// Small line drawings, and the buttons that wear them.

import { classes, html, svg } from "./dom.js";

/** @import { Attributes } from "./dom.js" */

const PATHS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-4",
  hint: "M9.5 21h5M9 17h6c0-3 3-4 3-8a6 6 0 0 0-12 0c0 4 3 5 3 8z",
  flag: "M6 21V4h13l-3 4.5 3 4.5H6",
  crown: "M5 19h14l2-11-5.5 4L12 5l-3.5 7L3 8z",
  pause: "M8 5v14M16 5v14",
  play: "M7 4l12 8-12 8z",
  save: "M12 4v11M7 10l5 5 5-5M5 20h14",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  comment: "M4 5h16v11h-9l-4 4v-4H4z",
  remove: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  up: "M12 20V5M6 11l6-6 6 6",
  close: "M6 6l12 12M18 6L6 18",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
  graph: "M3 17l5-7 5 4 8-9",
  level: "M5 20v-4M10 20v-8M15 20V8M20 20V4",
  info: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 11v6M12 7.5v.01",
  move: "M6 3l13 9-6 1.5L10 20z",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
}

/** @param {string} text @param {() => unknown} onclick @param {Attributes & { icon?: Icon }} [more] */
export function button(text, onclick, { icon: name, ...attributes } = {}) {
  return html("button", { type: "button", onclick, ...attributes }, name && icon(name), html("span", {}, text));
}

/** A button whose words are only its name. @param {Icon} name @param {string} text @param {() => unknown} onclick @param {Attributes} [more] */
export function iconButton(name, text, onclick, more = {}) {
  const attributes = { type: "button", title: text, "aria-label": text, onclick, ...more };
  return html("button", { ...attributes, class: classes("square", String(more.class ?? "")) }, icon(name));
}
