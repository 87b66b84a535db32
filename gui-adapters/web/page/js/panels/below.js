// Leads to what lies below a small screen: the seats, the moves and the tree.

import { byId, find, onPress, say } from "../dom.js";

/** @import { Memory } from "../game/memory.js" */
/** @import { Table } from "../game/table.js" */

/**
 * @param {Table} table
 * @param {Memory} memory
 */
export function mountBelow(table, memory) {
  const paper = find("aside", HTMLElement);
  onPress("below", () => (table.settings.teaching ? paper : byId("below")).scrollIntoView());

  let linksSeen = 0;
  table.watch(() => {
    const { teaching, following } = table.settings;
    const panel = teaching ? "Game tree" : "Moves";
    say("below", `${panel} and ${following ? "Stop following" : "seats"}`);
    if (linksSeen === memory.linksOpened) return;
    linksSeen = memory.linksOpened;
    // A link leads to what it was made for, or to what is wrong with it.
    if (!teaching || memory.linkProblem) scrollTo(0, 0);
    else if (paper.getBoundingClientRect().top > innerHeight / 2) paper.scrollIntoView();
  });
}
