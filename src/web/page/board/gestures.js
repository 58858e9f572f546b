// Clicks, drags and keys on a board, turned into lifting a piece and putting it down.

import { html } from "../common/dom.js";
import { cellOf, squareAt } from "./sfen.js";

/** @import { Board } from "./board.js" */

/** A pointer that has moved this many pixels is dragging. */
const DRAG_DISTANCE = 6;
/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {string} place */
export const isSquare = (place) => /^\d/.test(place);
/** @param {string} place */
export const isHeldKind = (place) => place.endsWith("*");

/** @param {EventTarget | null} target */
function placeOf(target) {
  return (target instanceof Element && target.closest("[data-place]")?.getAttribute("data-place")) || null;
}

/** @param {Board} board */
export function listen(board) {
  let hasDragged = false;
  // The mouse gives no square the focus, so that the arrow keys go on stepping through the moves.
  board.element.addEventListener("mousedown", (event) => placeOf(event.target) && event.preventDefault());
  board.element.addEventListener("pointerdown", (event) => {
    const origin = placeOf(event.target);
    hasDragged = false;
    if (origin && event.isPrimary && event.button === 0 && board.scene.handling?.canLift(origin)) {
      drag(board, origin, event, () => (hasDragged = true));
    }
  });
  board.element.addEventListener("click", (event) => {
    const place = placeOf(event.target);
    if (place && !(hasDragged && event.detail > 0)) activate(board, place);
  });
  board.element.addEventListener("keydown", (event) => press(board, event));
}

/** @param {Board} board @param {string | null} place */
function lift(board, place) {
  board.lifted = place;
  board.draw();
}

/** @param {Board} board @param {string} origin @param {string} target */
function put(board, origin, target) {
  const { handling } = board.scene;
  lift(board, handling?.ready?.includes(origin) ? origin : null);
  return handling?.put(origin, target);
}

/** @param {Board} board @param {string} place */
function activate(board, place) {
  const [{ handling }, held] = [board.scene, board.held];
  if (!handling || handling.tap?.(place)) return;
  const isTarget = held && !isHeldKind(held) && handling.targets(held).includes(place);
  if (place === held) lift(board, handling.ready?.includes(place) ? place : null);
  else if (handling.canLift(place) && !isTarget) lift(board, place);
  else if (held) put(board, held, place);
}

/** @param {Board} board @param {string} origin @param {PointerEvent} down @param {() => void} onStart */
function drag(board, origin, down, onStart) {
  const listening = new AbortController();
  /** @type {HTMLElement | undefined} */
  let ghost;
  const under = (/** @type {PointerEvent} */ event) => placeOf(document.elementFromPoint(event.clientX, event.clientY));

  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (!ghost) {
      if (Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < DRAG_DISTANCE) return;
      ghost = html("div", { class: "ghost" }, board.at(origin)?.firstElementChild?.cloneNode(true));
      ghost.style.width = `${board.squares.clientWidth / board.layout.size}px`;
      document.body.append(ghost);
      board.dragged = origin;
      lift(board, origin);
      onStart();
    }
    ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
    board.element.querySelector(".over")?.classList.remove("over");
    board.at(under(event) ?? "")?.classList.add("over");
  };

  /** @param {PointerEvent} event */
  const release = async (event) => {
    listening.abort();
    if (!ghost) return;
    const target = event.type === "pointerup" ? under(event) : null;
    // The piece stays where it was let go until the answer has come.
    if (target && target !== origin) await put(board, origin, target);
    ghost.remove();
    board.dragged = null;
    board.draw();
  };

  const { signal } = listening;
  addEventListener("pointermove", (event) => event.isPrimary && follow(event), { signal });
  addEventListener("pointerup", (event) => event.isPrimary && release(event), { signal });
  addEventListener("pointercancel", release, { signal });
}

/** @param {Board} board @param {KeyboardEvent} event */
function press(board, event) {
  const [place, direction] = [placeOf(event.target), DIRECTIONS[event.key]];
  if (!place) return;
  if (event.key === "Escape") {
    lift(board, null);
  } else if (!isSquare(place)) {
    return;
  } else if (direction) {
    const { size } = board.layout;
    const [column, row] = cellOf(place, size, board.bottom);
    const within = (/** @type {number} */ index) => Math.min(size - 1, Math.max(0, index));
    board.cursor = squareAt(within(column + direction[0]), within(row + direction[1]), size, board.bottom);
    board.draw();
    board.at(board.cursor)?.focus();
  } else if (event.key === "Enter" || event.key === " ") {
    activate(board, place);
  } else if (event.key === "Delete" || event.key === "Backspace") {
    const side = board.layout.pieces.get(place)?.side;
    if (side && board.scene.handling?.canLift(place)) put(board, place, side);
  } else {
    return;
  }
  event.preventDefault();
}
