// The paper's tabs: the moves, the explorer, and "How it thinks".

import { byId, find, onPress, show } from "../dom.js";

/** @import { Controller } from "../game/controller.js" */

const TABS = {
  moves: { exploring: false, teaching: false },
  explorer: { exploring: true, teaching: false },
  thinking: { exploring: false, teaching: true },
};

/** @param {Controller} controller */
export function mountTabs(controller) {
  for (const [name, choices] of Object.entries(TABS)) {
    onPress(`show-${name}`, () => controller.choose(choices));
  }
  controller.watch(() => {
    const { exploring, teaching } = controller.settings;
    const open = teaching ? "thinking" : exploring ? "explorer" : "moves";
    find("main", HTMLElement).classList.toggle("teaching", teaching);
    for (const name of Object.keys(TABS)) {
      show(`${name}-panel`, name === open);
      byId(`show-${name}`).ariaPressed = String(name === open);
    }
  });
}
