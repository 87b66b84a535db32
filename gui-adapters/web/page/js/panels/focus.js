// Keeps the keyboard's place. When the button that has the focus goes away, as Play again does, the
// messages take it: they lie between the board and its buttons, and say what has just happened.

import { byId } from "../dom.js";

/** @import { Controller } from "../game/controller.js" */

/** @param {Controller} controller Its other watchers must be in place, so that this one runs last. */
export function keepFocus(controller) {
  /** @type {Element | null} */
  let focused = null;
  document.addEventListener("focusin", () => (focused = document.activeElement));
  controller.watch(() => {
    const isGone = focused && (!focused.isConnected || focused.closest("[hidden]"));
    if (isGone && !focused?.closest("dialog")) byId("messages").focus({ preventScroll: true });
  });
}
