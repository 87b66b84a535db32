// The games, and the boards of those that come in one size.

/** @import { Variant } from "../types.js" */

/** @type {Variant[]} */
export const VARIANTS = ["kalah", "avalanche", "kiothi", "oware", "togyzkumalak", "mangala"];

/** @type {Partial<Record<Variant, {pits: number, seeds: number}>>} Pits a side, and seeds in all. */
export const FIXED_BOARDS = {
  kiothi: { pits: 10, seeds: 60 },
  oware: { pits: 6, seeds: 48 },
  togyzkumalak: { pits: 9, seeds: 162 },
  mangala: { pits: 6, seeds: 48 },
};

/** @type {Variant[]} The games in which a move can have several laps. */
export const RELAY_GAMES = ["avalanche", "kiothi"];

/**
 * Whether the players choose its pits and seeds, and so may also deal them.
 * @param {Variant} variant
 */
export function hasSizes(variant) {
  return !(variant in FIXED_BOARDS);
}
