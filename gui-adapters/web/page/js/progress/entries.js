// What a person's progress is made of. docs/formats.md describes these entries, and a change to
// them needs a new `VERSION`.

import { SIDES } from "../game/places.js";
import { VARIANTS } from "../game/variants.js";

/** @import { Rules, Side } from "../types.js" */

export const VERSION = 1;

/**
 * One go at a puzzle.
 * @typedef {object} Attempt
 * @property {"attempt"} kind
 * @property {number} time
 * @property {string} puzzle Its id.
 * @property {number | null} difficulty Null for a puzzle from a mistake.
 * @property {"solved" | "failed" | "hinted"} result
 */

/**
 * @typedef {object} PlayedGame
 * @property {"game"} kind
 * @property {number} time
 * @property {Rules} rules
 * @property {string | null} fen
 * @property {string[]} moves
 * @property {Side} side The person's.
 * @property {string} opponent
 * @property {number | null} margin The person's final lead, if the game is over.
 * @property {"win" | "draw" | "loss" | null} awarded The person's result, if it came off the board.
 * @property {number | null} accuracy In percent, once the game is reviewed.
 */

/**
 * A position in which the person went wrong, with what the review found.
 * @typedef {object} Mistake
 * @property {"mistake"} kind
 * @property {number} time
 * @property {Rules} rules
 * @property {string} fen
 * @property {string[]} moves From `fen` to the position. Only Oware has any.
 * @property {string} played
 * @property {string[]} answers The moves that count as right, the best first.
 * @property {Record<string, number>} margins The mover's final lead after each move.
 * @property {boolean} proven Whether all of those are exact.
 */

/** @typedef {Attempt | PlayedGame | Mistake} Entry */
/** @typedef {(value: any) => boolean} Check */

/** The last time that a `Date` can hold. */
const MAX_TIME = 8.64e15;

/** @type {Check} */
const isText = (value) => typeof value === "string";
/** @type {Check} */
const isTime = (value) => Number.isInteger(value) && value >= 0 && value <= MAX_TIME;
/** @type {Check} */
const isMoves = (value) => Array.isArray(value) && value.every(isText);
/** @type {Check} */
const isRules = (value) => VARIANTS.includes(value?.variant);
/** @type {(least: number, most: number) => Check} */
const within = (least, most) => (value) =>
  typeof value === "number" && value >= least && value <= most;
/** @type {(check: Check) => Check} */
const orNull = (check) => (value) => value === null || check(value);
const isMargin = within(-10_000, 10_000);

/** @type {Record<Entry["kind"], Record<string, Check>>} */
const FIELDS = {
  attempt: {
    time: isTime,
    puzzle: isText,
    difficulty: orNull(within(0, 4000)),
    result: (value) => ["solved", "failed", "hinted"].includes(value),
  },
  game: {
    time: isTime,
    rules: isRules,
    fen: orNull(isText),
    moves: isMoves,
    side: (value) => SIDES.includes(value),
    opponent: isText,
    margin: orNull(isMargin),
    awarded: orNull((value) => ["win", "draw", "loss"].includes(value)),
    accuracy: orNull(within(0, 100)),
  },
  mistake: {
    time: isTime,
    rules: isRules,
    fen: isText,
    moves: isMoves,
    played: isText,
    answers: (value) => isMoves(value) && value.length > 0,
    margins: (value) => value instanceof Object && Object.values(value).every(isMargin),
    proven: (value) => typeof value === "boolean",
  },
};

/**
 * The entry that parsed JSON holds, or null if it is damaged. A missing field is taken as null.
 * @param {any} value
 * @returns {Entry | null}
 */
export function readEntry(value) {
  const [kind, checks] = Object.entries(FIELDS).find(([name]) => name === value?.kind) ?? [];
  if (!checks) return null;
  const fields = Object.keys(checks).map((name) => [name, value[name] ?? null]);
  if (!fields.every(([name, field]) => checks[name](field))) return null;
  /** @type {Entry} */
  const entry = { kind, ...Object.fromEntries(fields) };
  if (entry.kind !== "mistake") return entry;
  const named = [entry.played, ...entry.answers];
  return named.every((move) => Object.hasOwn(entry.margins, move)) ? entry : null;
}

/**
 * A short name that two entries share just when they tell of the same attempt, game or position.
 * @param {Entry} entry
 */
export function idOf(entry) {
  const identity =
    entry.kind === "attempt"
      ? [entry.puzzle, entry.time]
      : [startOf(entry), entry.moves, entry.kind === "game" && entry.side];
  return `${entry.kind} ${fnv1a(JSON.stringify(identity))}`;
}

/**
 * Text that is equal for equal rules and starts, in whatever order a file has the rules' fields.
 * @param {PlayedGame | Mistake} entry
 */
export function startOf({ rules, fen }) {
  return JSON.stringify([Object.entries(rules).sort(), fen]);
}

/**
 * Joins two entries of one id. The earlier stands, and takes a review or a proof from the later.
 * @param {Entry | null | undefined} known
 * @param {Entry} added
 * @returns {Entry}
 */
export function merge(known, added) {
  if (!known) return added;
  const [first, second] = known.time <= added.time ? [known, added] : [added, known];
  if (first.kind === "game" && second.kind === "game") {
    const awarded = first.awarded ?? second.awarded;
    return { ...first, awarded, accuracy: first.accuracy ?? second.accuracy };
  }
  const isBetter = first.kind === "mistake" && second.kind === "mistake" && !first.proven;
  return isBetter && second.proven ? { ...second, time: first.time } : first;
}

/**
 * The 64-bit FNV-1a hash. `crypto.subtle` is missing on a classroom's plain HTTP address.
 * @param {string} text
 */
function fnv1a(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(36);
}
