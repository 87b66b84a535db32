// The address of a game on the playing board.

import { opponent } from "../game/places.js";

/** @import { GameRecord, Side } from "../types.js" */

/**
 * The person has one side, and Sower waits on the other.
 * @param {Required<GameRecord>} record
 * @param {Side} side
 * @param {number} at How many of the moves are on the board.
 */
export function boardLink({ rules, fen, moves }, side, at) {
  const fields = new URLSearchParams();
  const seats = { [side]: "person", [opponent(side)]: "sower", paused: true };
  for (const [name, value] of Object.entries({ ...rules, ...seats, fen, moves: moves.join(" ") })) {
    if (value) fields.set(name, value === true ? "1" : String(value));
  }
  if (at < moves.length) fields.set("at", String(at));
  return `./#${fields}`;
}
