// Kiothi's setup by hand: lift a pit, place each seed, take some back, confirm.

import { byId, enable, onPress } from "./dom.js";
import { locate, seedsAt, writeSetup } from "./places.js";

/** @import { Table } from "./table.js" */
/** @import { Board, Place } from "./types.js" */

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
  setup.map(locate).forEach(({ side, number }, index) => {
    board.rows[side][number - 1] = index === 0 ? 0 : board.rows[side][number - 1] + 1;
  });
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

/** @param {Table} table */
export function mountSetup(table) {
  onPress("take-back", () => arrange(table, table.setup.slice(0, -1)));
  onPress("other-pit", () => arrange(table, []));
  onPress("confirm-setup", () => {
    const [from, ...into] = table.setup;
    table.play(writeSetup(table.game.board, from, into));
  });
  table.watch(() => {
    const begun = table.setup.length > 0;
    byId("setup-controls").hidden = !(table.awaitsPerson && table.game.board.phase === "setup");
    enable("take-back", begun);
    enable("other-pit", begun);
    enable("confirm-setup", begun && inHand(table) === 0);
  });
}
