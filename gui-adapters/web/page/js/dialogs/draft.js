// A board that is being entered: its FEN, its running total, and what keeps it from being played.

import { SIDES, pitOf, seedsAt, seedsInPlay, tuzdykOwner } from "../game/places.js";
import { FIXED_BOARDS } from "../game/variants.js";
import { counted, placeName } from "../words/names.js";

/** @import { Board, Place, Rules, Side } from "../types.js" */

/** @param {Board} board */
export function writeFen(board) {
  const { rows, stores, mover, phase, tuzdyks } = board;
  const row = (/** @type {Side} */ side) =>
    rows[side].map((seeds, index) => `${seeds}${markOn(board, pitOf(side, index + 1))}`);
  // Beside a tuzdyk, moves are no longer counted.
  const quiet = tuzdyks?.south || tuzdyks?.north ? 0 : board.moves_since_capture;
  const state = phase === "setup" || phase === "pie" ? phase : (quiet ?? "");
  return `${SIDES.map(row).join("/")} ${stores.south} ${stores.north} ${mover[0]} ${state}`.trim();
}

/**
 * A pit's letter in a FEN, if it has one.
 * @param {Board} board
 * @param {Place} pit
 */
export function markOn(board, pit) {
  if (tuzdykOwner(board, pit)) return "t";
  return board.nki.includes(pit) ? "n" : "";
}

/**
 * @param {Board} board
 * @returns {Board}
 */
export function emptied(board) {
  const zeros = () => board.rows.south.map(() => 0);
  return {
    ...board,
    rows: { south: zeros(), north: zeros() },
    stores: { south: 0, north: 0 },
    nki: [],
    tuzdyks: board.tuzdyks && { south: null, north: null },
    phase: board.phase === "over" ? "play" : board.phase,
    moves_since_capture: board.moves_since_capture && 0,
  };
}

/**
 * The seeds that a game on this board starts with.
 * @param {Board} board
 * @param {Rules} rules
 */
export function seedsOf({ rows }, { variant, seeds }) {
  return FIXED_BOARDS[variant]?.seeds ?? 2 * rows.south.length * seeds;
}

/** @param {Board} board */
export function totalOf(board) {
  return seedsInPlay(board) + board.stores.south + board.stores.north;
}

/**
 * The seeds entered, against those that the game starts with.
 * @param {Board} board
 * @param {number} full
 */
export function tally(board, full) {
  const total = totalOf(board);
  const gap = `${Math.abs(total - full)} ${total < full ? "missing" : "too many"}`;
  return {
    excess: total - full,
    text: total === full ? `All ${counted(total, "seed")}` : `${total} of ${full}: ${gap}`,
  };
}

/**
 * Whether every pit has the same and the stores have nothing, so that no work would be lost with it.
 * @param {Board} board
 */
export function isEven({ rows, stores }) {
  return stores.south + stores.north === 0 && new Set([...rows.south, ...rows.north]).size === 1;
}

/**
 * Why the board cannot be played, or an empty string.
 * @param {Board} board
 */
export function flaw(board) {
  const bare = board.nki.find((pit) => seedsAt(board, pit) === 0);
  if (bare) return `${placeName(bare)} is ticked as nki, but has no seeds.`;
  const filled = Object.values(board.tuzdyks ?? {}).find((pit) => pit && seedsAt(board, pit) > 0);
  if (filled) return `${placeName(filled)} is ticked as a tuzdyk, but has seeds.`;
  return seedsInPlay(board) === 0 ? "The pits are all empty." : "";
}
