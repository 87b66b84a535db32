// Leads to what lies below a small screen: the seats, the moves, the explorer and the tree.

import { byId, find, onPress, say } from "../dom.js";

/** @import { GameStorage } from "../game/storage.js" */
/** @import { Controller } from "../game/controller.js" */

/**
 * @param {Controller} controller
 * @param {GameStorage} storage
 */
export function mountBelow(controller, storage) {
  const paper = find("aside", HTMLElement);
  const isPaperWanted = () => controller.settings.teaching || controller.settings.exploring;
  onPress("below", () => (isPaperWanted() ? paper : byId("pace")).scrollIntoView());

  let linksSeen = 0;
  controller.watch(() => {
    const { teaching, exploring, following } = controller.settings;
    const panel = teaching ? "Tree" : exploring ? "Explorer" : "Moves";
    say("below", `${panel} and ${following ? "Stop following" : "seats"}`);
    if (linksSeen === storage.linksOpened) return;
    linksSeen = storage.linksOpened;
    // A link leads to what it was made for, or to what is wrong with it.
    if (!isPaperWanted() || storage.linkProblem) scrollTo(0, 0);
    else if (paper.getBoundingClientRect().top > innerHeight / 2) paper.scrollIntoView();
  });
}
