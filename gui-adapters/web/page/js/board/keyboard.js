// Keys: digits play pits, letters press buttons, and arrows walk round the board or through the game.

import { byId } from "../dom.js";
import { pitOf } from "../game/places.js";

/** @import { BoardView } from "./board-view.js" */
/** @import { Controller } from "../game/controller.js" */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Controller} controller
 * @param {BoardView} view
 */
export function mountKeyboard(controller, view) {
  document.addEventListener("keydown", (event) => {
    const { key, target, repeat } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    if (document.querySelector("dialog[open]")) return;
    const [arrow, pit] = [ARROWS[key], pitNumber(event)];
    if (arrow && view.element.contains(target)) {
      neighbour(view, target, arrow)?.focus();
    } else if (arrow?.[0] && !target.closest("input, select, #tree")) {
      const buttons =
        controller.activity === "laps" ? ["previous-lap", "next-lap"] : ["back", "forward"];
      byId(buttons[Number(arrow[0] > 0)]).click();
    } else if (pit) {
      // A key that is held down would go on to play the other side's pit.
      if (!repeat) view.hollows.get(pitOf(controller.game.board.mover, pit))?.bowl.click();
    } else if (/^[a-z]$/i.test(key)) {
      const button = document.querySelector(`[aria-keyshortcuts="${key.toUpperCase()}"]`);
      if (!repeat && button instanceof HTMLElement && !button.hidden) button.click();
    } else return;
    // A drop-down keeps the focus after a choice, and would take the key as another.
    event.preventDefault();
  });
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
