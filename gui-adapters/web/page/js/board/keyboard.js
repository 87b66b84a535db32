// Keys: digits play pits, letters press buttons, and arrows walk round the board or through the game.

import { byId } from "../dom.js";
import { pitOf } from "../game/places.js";

/** @import { BoardView } from "./board-view.js" */
/** @import { Side } from "../types.js" */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** For this long, a drop-down takes a letter as the next of a word. */
const TYPE_AHEAD_MS = 1000;

/**
 * @param {BoardView} view
 * @param {() => Side} mover Whose pits the digits play.
 * @param {() => string[]} stepButtons The ids of the buttons that ← and → press.
 */
export function mountKeyboard(view, mover, stepButtons) {
  const isTypeAhead = watchDropDowns();
  document.addEventListener("keydown", (event) => {
    const { key, target, repeat } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    if (document.querySelector("dialog[open]")) return;
    const [arrow, pit] = [ARROWS[key], pitNumber(event)];
    if (arrow && view.element.contains(target)) {
      neighbour(view, target, arrow)?.focus();
    } else if (arrow?.[0] && !target.closest("input, select, #tree")) {
      byId(stepButtons()[Number(arrow[0] > 0)]).click();
    } else if (pit) {
      // A key that is held down would go on to play the other side's pit.
      if (!repeat) view.hollows.get(pitOf(mover(), pit))?.bowl.click();
    } else if (/^[a-z]$/i.test(key) && !isTypeAhead(event)) {
      const button = document.querySelector(`[aria-keyshortcuts="${key.toUpperCase()}"]`);
      if (!repeat && button instanceof HTMLElement && !button.hidden) button.click();
    } else return;
    event.preventDefault();
  });
}

/**
 * Gives a test of whether a letter spells one of the options of a drop-down that has the focus. One
 * that is set with the pointer gives the focus up, so that the next shortcut does not change it.
 * @returns {(event: KeyboardEvent) => boolean}
 */
function watchDropDowns() {
  let typedAt = -Infinity;
  /** @type {EventTarget | null} */
  let pointedAt = null;
  document.addEventListener("pointerdown", ({ target }) => (pointedAt = target));
  document.addEventListener("keydown", () => (pointedAt = null));
  document.addEventListener("focusin", () => (typedAt = -Infinity));
  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && target === pointedAt) target.blur();
  });
  return ({ target, key, timeStamp }) => {
    if (!(target instanceof HTMLSelectElement)) return false;
    const begins = [...target.options].some(
      ({ text }) => text[0]?.toLowerCase() === key.toLowerCase(),
    );
    if (!begins && timeStamp - typedAt > TYPE_AHEAD_MS) return false;
    typedAt = timeStamp;
    return true;
  };
}

/**
 * A digit is pits 1 to 10, and its key's other sign, whatever the layout has there, is 11 and up.
 * @param {KeyboardEvent} event
 */
function pitNumber({ key, code }) {
  if (/^\d$/.test(key)) return Number(key) || 10;
  return /^Digit[1-6]$/.test(code) ? 10 + Number(code.at(-1)) : null;
}

/**
 * The nearest bowl in a direction on the screen, whichever way the board lies.
 * @param {BoardView} view
 * @param {Element} from
 * @param {[number, number]} direction
 */
function neighbour(view, from, [right, down]) {
  const [x, y] = centre(from);
  const ahead = [...view.hollows.values()].flatMap(({ bowl }) => {
    const [otherX, otherY] = centre(bowl);
    const along = (otherX - x) * right + (otherY - y) * down;
    const across = Math.abs((otherX - x) * down + (otherY - y) * right);
    return along > 1 ? [{ bowl, distance: across < 1 ? along : along + across + 1e4 }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.bowl;
}

/** @param {Element} element */
function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}
