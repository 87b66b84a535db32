// Adds a person's games to their progress: when one ends here, and when it is reviewed.

import { keepGame } from "../progress/games.js";
import { opponent } from "./places.js";
import { isSeatName, seatName } from "./players.js";

/** @import { Welcome } from "../types.js" */
/** @import { Controller } from "./controller.js" */
/** @import { Ply } from "./game.js" */
/** @import { Reviewer } from "./review.js" */
/** @import { GameStorage } from "./storage.js" */

/**
 * @param {Controller} controller
 * @param {Reviewer} reviewer
 * @param {GameStorage} storage
 * @param {Welcome} welcome
 * @returns {() => void} To be called when a review ends, or a side is claimed.
 */
export function trackProgress(controller, reviewer, storage, { guest }) {
  function keep() {
    const [{ game }, side] = [controller, reviewer.ownSide];
    if (!side) return;
    const name = game.names[opponent(side)];
    const opponentName =
      name && !isSeatName(name) ? name : seatName(controller.seatOf(opponent(side)), guest);
    if (!keepGame(game, side, opponentName)) storage.onStore(false);
  }

  /** @type {Ply | null} */
  let kept = null;
  controller.watch(() => {
    const { ply, board, departure } = controller.game;
    // Only a move that was made here has a seat, and only one that is being made is not at rest.
    const isEnding = board.phase === "over" && ply.seat && controller.activity !== "idle";
    if (!isEnding || departure || ply === kept) return;
    kept = ply;
    keep();
  });
  return keep;
}
