// Keys: arrows walk round the board, digits play pits, and letters press buttons.

import { pitOf } from "./places.js";

/** @import { BoardView } from "./board-view.js" */
/** @import { Table } from "./table.js" */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {Table} table
 * @param {BoardView} view
 */
export function mountKeyboard(table, view) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || !(target instanceof Element)) return;
    if (target.closest("dialog, input, select")) return;
    const arrow = ARROWS[key];
    if (arrow && view.element.contains(target)) {
      event.preventDefault();
      neighbour(view, target, arrow)?.focus();
    } else if (/^\d$/.test(key)) {
      view.hollows.get(pitOf(table.game.board.mover, Number(key) || 10))?.bowl.click();
    } else if (/^[a-z]$/i.test(key)) {
      const button = document.querySelector(`[aria-keyshortcuts="${key.toUpperCase()}"]`);
      if (button instanceof HTMLElement) button.click();
    }
  });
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
