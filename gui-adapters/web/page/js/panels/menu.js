// The menu. On a phone, its less used entries fold away behind one button.

import { byId, onPress } from "../dom.js";

/** @import { Controller } from "../game/controller.js" */

/** @param {Controller} controller */
export function mountMenu(controller) {
  controller.watch(() => {
    // Kalah is where everyone starts, so from there the puzzles go on as they were left.
    const { variant } = controller.game.rules;
    const source = variant === "kalah" ? "" : `#from=${variant}`;
    byId("show-puzzles").setAttribute("href", `puzzles.html${source}`);
  });
  const more = byId("more");
  onPress("more", () => (more.ariaExpanded = String(more.ariaExpanded !== "true")));
  document.addEventListener("click", ({ target }) => {
    if (target !== more) more.ariaExpanded = "false";
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || more.ariaExpanded !== "true") return;
    more.ariaExpanded = "false";
    more.focus();
  });
}
