// Each side's chances under the graph: a review's, or else the computer's latest.

import { byId, say, show } from "../dom.js";
import { percentages } from "../words/chances.js";

/** @import { Game } from "../game/game.js" */
/** @import { Controller } from "../game/controller.js" */

/** @param {Controller} controller */
export function mountChances(controller) {
  controller.watch(() => {
    const known = chancesIn(controller.game);
    show("chances", known !== null);
    if (!known) return;
    const shares = percentages(known.wdl);
    const [south, draw, north] = known.side === "south" ? shares : shares.reverse();
    const { style } = byId("chances-bar");
    style.setProperty("--south-end", `${south}%`);
    style.setProperty("--draw-end", `${south + draw}%`);
    say(
      "chances-words",
      `${known.source}: South wins ${south}%, draw ${draw}%, North wins ${north}%.`,
    );
  });
}

/** @param {Game} game */
function chancesIn({ line, ply }) {
  if (ply.board.phase === "over") return null;
  const reviewed = ply.values?.[0].wdl;
  if (reviewed) return { wdl: reviewed, side: ply.board.mover, source: "Chances with best play" };
  const latest = line.slice(0, ply.number + 1).findLast(({ chances }) => chances);
  if (!latest?.chances || !latest.parent) return null;
  const source = `The computer's forecast at move ${latest.number}`;
  return { wdl: latest.chances, side: latest.parent.board.mover, source };
}
