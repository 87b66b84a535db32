// A game as the part of an address after `#`.

import { LinkFields } from "./link-fields.js";
import { SIDES } from "./places.js";
import { LEVELS } from "./settings.js";

/** @import { Rules, Seat, Variant } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Settings } from "./settings.js" */

/** @type {Variant[]} */
const VARIANTS = ["kalah", "avalanche", "kiothi"];
const NUMBERS = /** @type {const} */ (["pits", "seeds", "no_capture_limit"]);
const SWITCHES = /** @type {const} */ (["empty_capture", "pie_rule", "take_last_seed"]);
const RANGES = { pits: [1, 16], seeds: [1, 30], no_capture_limit: [20, 10_000] };
const PLAYERS = ["person", "sower", "guest", "computer", "human"];
const FIELDS = [
  ...["variant", ...NUMBERS, ...SWITCHES, "fen", "moves", "at", "tree"],
  ...[...SIDES, "follow", "paused", "depth", "pruning"],
];

/**
 * @param {Game} game
 * @param {Settings} settings
 */
export function writeLink(game, { seats, following, paused, teaching, depth, pruning }) {
  const { rules, fen, moves } = game.score();
  const { movetext } = game;
  const fields = new URLSearchParams({ variant: game.rules.variant });
  for (const name of NUMBERS) {
    const applies = (name === "no_capture_limit") === (rules.variant === "kiothi");
    if (applies) fields.set(name, String(rules[name]));
  }
  for (const name of SWITCHES) if (rules[name]) fields.set(name, "1");
  for (const side of SIDES) fields.set(side, `${seats[side].player}-${seats[side].level}`);
  if (following) fields.set("follow", following);
  if (paused) fields.set("paused", "1");
  if (teaching) fields.set("depth", String(depth));
  if (teaching) fields.set("pruning", pruning ? "1" : "0");
  if (fen) fields.set("fen", fen);
  if (moves.length > 0) fields.set("moves", moves.join(" "));
  if (!game.atEnd) fields.set("at", String(game.ply.number));
  // Last, so that a link which is cut off loses its variations before its moves.
  if (movetext) fields.set("tree", movetext);
  return `#${String(fields).replace(/%2C|%2F|%3A|%28|%29/g, decodeURIComponent)}`;
}

/**
 * Reads all that has one meaning. The engine has yet to check the position and the moves.
 * @param {string} hash
 * @param {Settings} current Seats that the link leaves out stay as they are.
 * @param {number} deepest The most that "How it thinks" looks ahead.
 */
export function readLink(hash, current, deepest) {
  const fields = new LinkFields(hash, FIELDS);
  /** @type {Partial<Rules>} */
  const rules = { variant: fields.word("variant", VARIANTS) ?? "kalah" };
  for (const name of NUMBERS) rules[name] = fields.number(name, RANGES[name]);
  for (const name of SWITCHES) rules[name] = fields.flag(name);

  const seats = { ...current.seats };
  for (const side of SIDES) seats[side] = readSeat(fields, side, seats[side]);
  const depth = fields.number("depth", [0, Infinity]) ?? 0;
  if (depth > deepest) fields.notes.push(`“depth=${depth}” was read as ${deepest}, the deepest.`);
  /** @type {Partial<Settings>} */
  const settings = {
    seats,
    following: fields.word("follow", SIDES) ?? null,
    paused: fields.flag("paused") ?? false,
    teaching: Boolean(depth),
    depth: Math.min(depth, deepest) || current.depth,
    pruning: fields.flag("pruning") ?? current.pruning,
    draft: null,
  };
  // Commas part moves too, but a Kiothi setup has its own.
  const words = fields.text("moves")?.split(/\s+/) ?? [];
  const moves = words.flatMap((word) => (word.includes(":") ? word : word.split(/[,;]/)));
  return {
    score: { rules, fen: fields.text("fen") ?? null, moves: moves.filter(Boolean) },
    movetext: fields.text("tree") ?? "",
    at: fields.number("at", [0, Infinity]),
    settings,
    notes: fields.notes,
    isEmpty: fields.understood === 0,
  };
}

/**
 * A player, a level, or both with a hyphen between.
 * @param {LinkFields} fields
 * @param {string} side
 * @param {Seat} current
 */
function readSeat(fields, side, current) {
  const words = fields.words(
    side,
    [...PLAYERS, ...LEVELS],
    "a player and a level, as in sower-novice",
  );
  const named = words.find((word) => PLAYERS.includes(word)) ?? current.player;
  const player = { computer: "sower", human: "person" }[named] ?? named;
  const level = LEVELS.find((each) => words.includes(each)) ?? current.level;
  return /** @type {Seat} */ ({ player, level });
}
