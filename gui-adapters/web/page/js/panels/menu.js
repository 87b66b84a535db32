// On a phone, the menu's lesser entries fold away behind one button.

import { byId, onPress } from "../dom.js";

export function mountMenu() {
  const more = byId("more");
  onPress("more", () => (more.ariaExpanded = String(more.ariaExpanded !== "true")));
  byId("menu-rest").addEventListener("click", () => (more.ariaExpanded = "false"));
}
