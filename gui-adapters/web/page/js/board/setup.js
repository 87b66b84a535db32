// Kiothi's setup by hand: lift a pit, place each seed, take some back, confirm.

import { enable, onPress, show } from "../dom.js";
import { readMove, seedsAt, setSeeds, writeSetup } from "../game/places.js";

/** @import { Adviser } from "../game/adviser.js" */
/** @import { Controller } from "../game/controller.js" */
/** @import { Board, Place } from "../types.js" */

/**
 * The seeds still to be placed.
 * @param {Controller} controller
 */
export function inHand({ game, setup }) {
  return setup.length === 0 ? 0 : seedsAt(game.board, setup[0]) - (setup.length - 1);
}

/**
 * The board with the setup so far.
 * @param {Controller} controller
 * @returns {Board}
 */
export function withSetup({ game, setup }) {
  const board = structuredClone(game.board);
  setup.forEach((pit, index) => setSeeds(board, pit, index === 0 ? 0 : seedsAt(board, pit) + 1));
  return board;
}

/**
 * @param {Controller} controller
 * @param {Place[]} setup
 */
export function arrange(controller, setup) {
  controller.setup = setup;
  controller.changed();
}

/**
 * @param {Controller} controller
 * @param {Adviser} adviser
 */
export function mountSetup(controller, adviser) {
  onPress("follow-advice", () => {
    const { from, into } = readMove(controller.game.board, adviser.turn[0]?.move ?? "");
    if (from) arrange(controller, [from, ...into]);
  });
  onPress("take-back", () => arrange(controller, controller.setup.slice(0, -1)));
  onPress("other-pit", () => arrange(controller, []));
  onPress("confirm-setup", () => {
    const [from, ...into] = controller.setup;
    controller.play(writeSetup(controller.game.board, from, into));
  });
  controller.watch(() => {
    const begun = controller.setup.length > 0;
    const isPlaced = begun && inHand(controller) === 0;
    const isAdvised = controller.game.board.phase === "setup" && adviser.turn.length > 0;
    for (const id of ["other-pit", "take-back", "follow-advice", "confirm-setup"]) {
      show(id, controller.awaitsPerson && (begun || isAdvised));
    }
    for (const id of ["other-pit", "take-back"]) enable(id, begun);
    enable("follow-advice", isAdvised);
    enable("confirm-setup", isPlaced);
  });
}
