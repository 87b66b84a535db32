// What the players have chosen. It outlives a game.

/** @import { Board, Level, Rules, Seat, Side } from "../types.js" */

/** @type {Level[]} Those on the scale of ratings. */
export const RATED_LEVELS = ["foolish", "novice", "capable", "clever", "wise"];
/** @type {Level[]} */
export const LEVELS = [...RATED_LEVELS, "perfect"];

/** @param {Level} [level] */
export function isFullStrength(level) {
  return level === "wise" || level === "perfect";
}

/** Milliseconds that one seed takes to sow. At `laps`, a relay waits after each lap. */
export const BEATS = { laps: 270, slow: 560, normal: 270, fast: 90, instant: 0 };

export const DEFAULT_SETTINGS = {
  /** @type {Record<Side, Seat>} */
  seats: {
    south: { player: "person", level: "wise" },
    north: { player: "sower", level: "novice" },
  },
  /** @type {Side | null} In a game that is played elsewhere, the side that gets advice. */
  following: null,
  /** @type {keyof typeof BEATS} */
  speed: "normal",
  /** @type {Side} */
  near: "south",
  /** @type {boolean | null} Whether the board stands on end. `null` leaves it to the screen. */
  upright: null,
  /** Whether the computer waits. A person's move ends that, unless `holdsPause`. */
  paused: false,
  /** Whether the pause was asked for, and so lasts until Resume or another game. */
  holdsPause: false,
  values: false,
  /** Whether the explorer is open. A person then moves for both sides. */
  exploring: false,
  teaching: false,
  depth: 2,
  pruning: true,
  /** @type {Board & {rules?: Rules} | null} What is in the position editor, while it is open. */
  draft: null,
};

/** @typedef {typeof DEFAULT_SETTINGS} Settings */
