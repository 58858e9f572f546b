// How this browser's user likes the page. Games are kept by the program, not here.

/**
 * @typedef {object} Settings
 * @property {"auto" | "en" | "ja"} language
 * @property {"kanji" | "full" | "letters"} faces
 * @property {"auto" | "japanese" | "western" | "usi"} notation
 * @property {"on" | "off"} sound
 * @property {"on" | "off"} lines Whether the engine searches while one studies.
 */

const VERSION = 1;

/** @type {Settings} */
export const settings = { language: "auto", faces: "kanji", notation: "auto", sound: "on", lines: "on" };
Object.assign(settings, recall("settings"));

/** @param {Partial<Settings>} changes */
export function changeSettings(changes) {
  remember("settings", Object.assign(settings, changes));
}

/** The first of the browser's languages that the page speaks, unless one has been chosen. */
export function language() {
  if (settings.language !== "auto") return settings.language;
  const known = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => code === "ja" || code === "en");
  return known === "ja" ? "ja" : "en";
}

/** What `remember` was given. A browser may keep nothing. @param {string} name @returns {Record<string, string>} */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`komagumi.${VERSION}.${name}`) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {string} name @param {object} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`komagumi.${VERSION}.${name}`, JSON.stringify(value));
  } catch {
    // The choice then lasts as long as the page.
  }
}
