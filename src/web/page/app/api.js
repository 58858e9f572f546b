// Asking the program. It alone knows the rules and keeps the games.

import { byId } from "../common/dom.js";
import { label, say } from "../common/language.js";

const RETRY_MS = 1000;
/** A hidden tab holds no connection open, since a browser has few. */
const HIDDEN_POLL_MS = 15000;
const NOTICE_MS = 6000;

/** The program's reason for not doing something, in the user's language. */
export class Refused extends Error {}

/** @param {string} address @param {BodyInit} body @param {AbortSignal} [signal] @returns {Promise<any>} */
export async function post(address, body, signal) {
  const response = await fetch(address, { method: "POST", body, signal: signal ?? null });
  if (response.ok) return response.json();
  if (response.status === 413) throw new Refused(label("tooLarge"));
  const isPhrase = response.headers.get("content-type") === "application/json";
  throw new Refused(isPhrase ? say(await response.json()) : await response.text());
}

/** @param {string} request @param {object} [fields] @param {AbortSignal} [signal] */
export function ask(request, fields = {}, signal) {
  return post("api", JSON.stringify({ request, ...fields }), signal);
}

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof Refused) return error.message;
  if (error instanceof TypeError) return label("offline");
  throw error;
}

/** As `ask`, but a failure is shown to the user and gives `undefined`. @param {string} request @param {object} [fields] */
export async function attempt(request, fields) {
  try {
    return await ask(request, fields);
  } catch (error) {
    notify(explain(error));
  }
}

let noticeTimer = 0;

/** Shows a message for a while, or with "" takes it away. @param {string} text */
export function notify(text) {
  byId("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => byId("notice").replaceChildren(), NOTICE_MS);
}

/** Shows a message for as long as it holds. @param {string} text */
export function warn(text) {
  if (byId("warning").textContent !== text) byId("warning").textContent = text;
}

/** Ends early when the tab is shown or hidden. @param {number} milliseconds @returns {Promise<void>} */
export function pause(milliseconds) {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      document.removeEventListener("visibilitychange", end);
      resolve();
    };
    const timer = setTimeout(end, milliseconds);
    document.addEventListener("visibilitychange", end);
  });
}

/** As `ask`, but waits for a program that has stopped to come back. @param {string} request @param {object} fields @param {AbortSignal} signal */
export async function insist(request, fields, signal) {
  for (;;) {
    try {
      const answer = await ask(request, fields, signal);
      signal.throwIfAborted();
      if (byId("warning").textContent === label("offline")) warn("");
      return answer;
    } catch (error) {
      if (!(error instanceof TypeError)) throw error;
      warn(label("offline"));
      await pause(RETRY_MS);
    }
  }
}

/**
 * Hands over each new state of a game or study until `signal` ends that, whoever has changed it.
 * @template {{ id: string, revision: number }} State
 * @param {() => State} current @param {(state: State) => void} take @param {AbortSignal} signal
 */
export async function watch(current, take, signal) {
  for (;;) {
    const { id, revision } = current();
    const state = await insist("watch", { id, since: revision, wait: !document.hidden }, signal);
    if (state) take(state);
    if (document.hidden) await pause(HIDDEN_POLL_MS);
  }
}
