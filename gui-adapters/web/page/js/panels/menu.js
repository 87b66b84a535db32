// On a phone, the menu's less used entries fold away behind one button.

import { byId, onPress } from "../dom.js";

export function mountMenu() {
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
