// Kiothi's setup by hand: lift a pit, place each seed, take some back, confirm.

import { enable, onPress, show } from "../dom.js";
import { readMove, seedsAt, setSeeds, writeSetup } from "../game/places.js";

/** @import { Adviser } from "../game/adviser.js" */
/** @import { Table } from "../game/table.js" */
/** @import { Board, Place } from "../types.js" */

/**
 * The seeds still to be placed.
 * @param {Table} table
 */
export function inHand({ game, setup }) {
  return setup.length === 0 ? 0 : seedsAt(game.board, setup[0]) - (setup.length - 1);
}

/**
 * The board with the setup so far.
 * @param {Table} table
 * @returns {Board}
 */
export function withSetup({ game, setup }) {
  const board = structuredClone(game.board);
  setup.forEach((pit, index) => setSeeds(board, pit, index === 0 ? 0 : seedsAt(board, pit) + 1));
  return board;
}

/**
 * @param {Table} table
 * @param {Place[]} setup
 */
export function arrange(table, setup) {
  table.setup = setup;
  table.changed();
}

/**
 * @param {Table} table
 * @param {Adviser} adviser
 */
export function mountSetup(table, adviser) {
  onPress("follow-advice", () => {
    const { from, into } = readMove(table.game.board, adviser.turn[0]?.move ?? "");
    if (from) arrange(table, [from, ...into]);
  });
  onPress("take-back", () => arrange(table, table.setup.slice(0, -1)));
  onPress("other-pit", () => arrange(table, []));
  onPress("confirm-setup", () => {
    const [from, ...into] = table.setup;
    table.play(writeSetup(table.game.board, from, into));
  });
  table.watch(() => {
    const begun = table.setup.length > 0;
    const isPlaced = begun && inHand(table) === 0;
    const offersAdvice = table.game.board.phase === "setup" && adviser.turn.length > 0 && !isPlaced;
    show("follow-advice", table.awaitsPerson && offersAdvice);
    for (const id of ["take-back", "other-pit"]) show(id, table.awaitsPerson && begun);
    show("confirm-setup", table.awaitsPerson && begun && !offersAdvice);
    enable("confirm-setup", isPlaced);
  });
}
