// A game as the part of an address after `#`. The server checks every value that it holds.

import { SIDES } from "./places.js";

/** @import { Game } from "./game.js" */
/** @import { Settings } from "./table.js" */
/** @import { Score, Seat } from "./types.js" */

const NUMBERS = /** @type {const} */ (["pits", "seeds", "no_capture_limit"]);
const SWITCHES = /** @type {const} */ (["empty_capture", "pie_rule", "take_last_seed"]);
const SEAT = /^(person|sower|guest)-(foolish|novice|capable|clever|wise)$/;

/**
 * @param {Game} game
 * @param {Settings} settings
 */
export function writeLink({ rules, fen, moves, cursor, atEnd }, { seats, teaching, depth }) {
  const fields = new URLSearchParams({ variant: rules.variant });
  for (const name of NUMBERS) {
    const applies = (name === "no_capture_limit") === (rules.variant === "kiothi");
    if (applies) fields.set(name, String(rules[name]));
  }
  for (const name of SWITCHES) if (rules[name]) fields.set(name, "1");
  for (const side of SIDES) fields.set(side, `${seats[side].player}-${seats[side].level}`);
  if (teaching) fields.set("depth", String(depth));
  if (fen) fields.set("fen", fen);
  if (moves.length > 0) fields.set("moves", moves.join(" "));
  if (!atEnd) fields.set("at", String(cursor));
  return `#${String(fields).replace(/%2C|%2F|%3A/g, decodeURIComponent)}`;
}

/**
 * @param {string} hash
 * @param {Settings} current Seats that the link leaves out stay as they are.
 * @returns {{score: Score, cursor: number, settings: Partial<Settings>}}
 */
export function readLink(hash, current) {
  const fields = new URLSearchParams(hash.slice(1));
  /** @type {Record<string, unknown>} */
  const rules = { variant: fields.get("variant")?.toLowerCase() ?? "kalah" };
  for (const name of NUMBERS) {
    const text = fields.get(name);
    if (text !== null) rules[name] = /^\d+$/.test(text) ? Number(text) : text;
  }
  for (const name of SWITCHES) rules[name] = ["1", "true"].includes(fields.get(name) ?? "");

  const seats = { ...current.seats };
  for (const side of SIDES) {
    const [, player, level] = SEAT.exec(fields.get(side) ?? "") ?? [];
    if (player) seats[side] = /** @type {Seat} */ ({ player, level });
  }
  const depth = whole(fields.get("depth"));
  const moves = fields.get("moves")?.split(/\s+/).filter(Boolean) ?? [];
  return {
    score: { rules, fen: fields.get("fen"), moves },
    cursor: Math.min(whole(fields.get("at")) ?? Infinity, moves.length),
    settings: depth ? { seats, teaching: true, depth } : { seats, teaching: false },
  };
}

/** @param {string | null} text */
function whole(text) {
  return text !== null && /^\d{1,9}$/.test(text) ? Number(text) : null;
}
