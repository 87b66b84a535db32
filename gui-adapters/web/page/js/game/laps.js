// What a move's trace shows: its laps, where its last seed fell, and its captures.

import { locate, seedsAt, setSeeds } from "./places.js";

/** @import { Board, Place, Played, Step } from "../types.js" */

/**
 * @typedef {object} Lap
 * @property {Place} from
 * @property {Place[]} into
 * @property {Place} landing
 * @property {Board} board Once it is sown, and before any capture.
 */

/** @type {WeakMap<Step[], Lap[]>} A relay can have a thousand laps. */
const known = new WeakMap();

/** @param {Step[]} steps */
export function hasRelay(steps) {
  return steps.filter(({ op }) => op === "lift").length > 1;
}

/**
 * A setup and a swap have none.
 * @param {Played} played
 */
export function lapsOf({ before, steps }) {
  const laps = known.get(steps) ?? (before.phase === "setup" ? [] : sow(before, steps));
  known.set(steps, laps);
  return laps;
}

/**
 * @param {Board} before
 * @param {Step[]} steps
 * @returns {Lap[]}
 */
function sow(before, steps) {
  let board = before;
  return steps.flatMap((lift, index) => {
    const sown = steps[index + 1];
    if (lift.op !== "lift" || sown?.op !== "sow") return [];
    const { from } = lift;
    const { into } = sown;
    board = { ...structuredClone(board), nki: board.nki.filter((pit) => pit !== from) };
    setSeeds(board, from, 0);
    for (const place of into) setSeeds(board, place, seedsAt(board, place) + 1);
    return [{ from, into, landing: into[into.length - 1], board }];
  });
}

/**
 * The totals of a move's captures.
 * @param {Played} played
 */
export function capturesOf({ before, steps }) {
  const captures = steps.flatMap((step) => (step.op === "capture" ? [step] : []));
  const theirs = captures.filter(({ from }) => locate(from).side !== before.mover);
  return {
    pits: captures.map(({ from }) => from),
    seeds: captures.reduce((sum, { seeds }) => sum + seeds, 0),
    fromOpponent: theirs.length > 0,
    // Only Kiothi's rules speak of a chain.
    chain: before.variant === "kiothi" && theirs.length > 1,
  };
}
