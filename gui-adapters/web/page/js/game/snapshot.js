// A game as plain data, with all that its link leaves out.

import { Game } from "./game.js";
import { writeMovetext } from "./movetext.js";

/** @import { GameRecord } from "../types.js" */
/** @import { Ply } from "./game.js" */
/** @import { Settings } from "./settings.js" */

/**
 * A change to this shape, or to what a setting means, needs a new `VERSION` in saved-games.js.
 * @typedef {object} Snapshot
 * @property {GameRecord} record The line that is shown.
 * @property {number} cursor How many of its moves are on the board.
 * @property {string} movetext
 * @property {Partial<Ply>[]} annotations What is known of each position, in the order of `plies`.
 * @property {Pick<Game, "names" | "source" | "deal" | "isInPlay">} details
 * @property {Settings} settings
 */

/**
 * @param {Game} game
 * @param {Settings} settings
 * @returns {Snapshot}
 */
export function snapshot(game, settings) {
  const { movetext, names, source, deal, isInPlay, ply, plies } = game;
  return {
    record: game.record(),
    cursor: ply.number,
    movetext,
    annotations: plies.map(annotationOf),
    details: { names, source, deal, isInPlay },
    settings: { ...settings },
  };
}

/** @param {Ply} ply */
function annotationOf({ forecast, chances, needsForecast, isProven, recordedScore, seat, values }) {
  return { forecast, chances, needsForecast, isProven, recordedScore, seat, values };
}

/** @param {Snapshot} taken */
export async function restore({ record, cursor, movetext, annotations, details }) {
  const game = Object.assign(await Game.open(record, movetext), details);
  game.plies.forEach((ply, index) => Object.assign(ply, annotations[index]));
  game.seek(cursor);
  return game;
}

/**
 * Text that is equal for two games just when their rules, starts and trees of moves are.
 * @param {Game} game
 */
export function identity({ rules, fen, root }) {
  return JSON.stringify([rules, fen, writeMovetext(root)]);
}
