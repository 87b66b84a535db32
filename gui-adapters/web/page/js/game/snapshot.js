// A game as plain data, and the tab's storage that keeps it across a reload.

import { Game } from "./game.js";

/** @import { Chances, Place, GameRecord, Value } from "../types.js" */
/** @import { Settings } from "./settings.js" */

/**
 * The optional fields are missing from what earlier releases stored.
 * @typedef {object} Snapshot
 * @property {GameRecord} record The line that is shown.
 * @property {number} cursor
 * @property {(number | null)[]} [forecasts] For the line's moves, where there are no `notes`.
 * @property {string} [movetext]
 * @property {[number | null, Value[] | null, (Chances | null)?][]} [notes] Each position's
 *   forecast, values and chances.
 * @property {Game["names"]} [names]
 * @property {Game["forfeit"]} [forfeit]
 * @property {Game["deal"]} [deal]
 * @property {Settings} settings
 */

/**
 * `hash` is the address's at the time: any other is a link that was just followed.
 * @typedef {Snapshot & {hash: string, setup: Place[], previous?: Snapshot | null}} Stored
 */

const KEY = "sower-table-1";

/**
 * @param {Game} game
 * @param {Settings} settings
 * @returns {Snapshot}
 */
export function snapshot(game, settings) {
  const { movetext, names, forfeit, deal, ply, plies } = game;
  return {
    ...{ record: game.record(), cursor: ply.number, movetext, names, forfeit, deal },
    notes: plies.map(({ forecast, values, chances }) => [forecast, values, chances]),
    settings: { ...settings },
  };
}

/** @param {Omit<Snapshot, "settings">} taken */
export async function restore(taken) {
  const { record, cursor, forecasts, movetext, notes, names, forfeit, deal } = taken;
  const game = await Game.open(record, movetext);
  game.line.slice(1).forEach((ply, index) => (ply.forecast = forecasts?.[index] ?? null));
  if (notes) {
    game.plies.forEach((ply, at) => ([ply.forecast, ply.values, ply.chances = null] = notes[at]));
  }
  game.names = names ?? game.names;
  game.forfeit = forfeit ?? null;
  game.deal = deal ?? null;
  game.seek(cursor);
  return game;
}

/** @returns {Stored | null} */
export function load() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Stored} stored */
export function save(stored) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(stored));
  } catch {
    // Storage is switched off or full. The address still holds the game.
  }
}
