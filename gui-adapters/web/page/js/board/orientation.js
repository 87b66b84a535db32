// Whether the board stands on end. Unless told, it does so on a phone that is held upright.

/** @import { Settings } from "../game/settings.js" */

const portraitPhone = matchMedia("(max-width: 40rem) and (orientation: portrait)");

/** @param {Settings} settings */
export function isUpright({ upright }) {
  return upright ?? portraitPhone.matches;
}

/** @param {() => void} action Called when the screen turns, or crosses a phone's width. */
export function onTurn(action) {
  portraitPhone.addEventListener("change", action);
}
