// Each side's chances under the graph: from Values or a review, or else the latest forecast.

import { byId, say, show } from "../dom.js";
import { percentages } from "../words/chances.js";

/** @import { Adviser } from "../game/adviser.js" */
/** @import { Value } from "../types.js" */
/** @import { Game } from "../game/game.js" */
/** @import { Controller } from "../game/controller.js" */

/**
 * @param {Controller} controller
 * @param {Adviser} adviser
 */
export function mountChances(controller, adviser) {
  controller.watch(() => {
    const known = chancesIn(controller.game, adviser.values);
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

/**
 * @param {Game} game
 * @param {Value[]} values Those on the board, if Values is on.
 */
function chancesIn({ line, ply }, values) {
  if (ply.board.phase === "over") return null;
  const best = values[0]?.wdl ?? ply.values?.[0].wdl;
  if (best) return { wdl: best, side: ply.board.mover, source: "Chances with best play" };
  const latest = line.slice(0, ply.number + 1).findLast(({ chances }) => chances);
  if (!latest?.chances || !latest.parent) return null;
  const source = `The computer's forecast at move ${latest.number}`;
  return { wdl: latest.chances, side: latest.parent.board.mover, source };
}
