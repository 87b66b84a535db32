// A game as the part of an address after `#`.

import { LinkFields } from "./link-fields.js";
import { SIDES } from "./places.js";
import { seatFor, strengthAt } from "./players.js";
import { LEVELS } from "./settings.js";
import { VARIANTS, hasSizes } from "./variants.js";

/** @import { Deal, Rules, Seat, Variant, Welcome } from "../types.js" */
/** @import { Game } from "./game.js" */
/** @import { Settings } from "./settings.js" */

const NUMBERS = /** @type {const} */ (["pits", "seeds", "no_capture_limit"]);
const KALAH_SWITCHES = /** @type {const} */ ([
  "empty_capture",
  "pie_rule",
  "no_captures",
  "end_on_mover_empty",
  "sweep_to_empty",
]);
const SWITCHES = /** @type {const} */ ([
  ...KALAH_SWITCHES,
  "take_last_seed",
  "sweep_to_mover",
  "play_on_while_empty",
]);
/** @type {Record<Variant, string[]>} The rules that bear on each game. */
const OPTIONS = {
  kalah: ["pits", "seeds", ...KALAH_SWITCHES],
  avalanche: ["pits", "seeds", "pie_rule"],
  kiothi: ["no_capture_limit", "take_last_seed"],
  oware: ["play_on_while_empty"],
  togyzkumalak: ["no_capture_limit"],
  mangala: ["sweep_to_mover"],
};
const RANGES = { pits: [1, 16], seeds: [1, 30], no_capture_limit: [20, 10_000] };
const SEAT = new RegExp(`^(person|sower|guest)(?:-(${LEVELS.join("|")})|-(\\d{1,5}))?$`);

/**
 * @param {Game} game
 * @param {Settings} settings
 */
export function writeLink(game, settings) {
  const { seats, following, paused, exploring, teaching, depth, pruning } = settings;
  const { rules, fen, moves } = game.record();
  const { movetext, deal } = game;
  const { variant } = game.rules;
  const fields = new URLSearchParams({ variant });
  for (const name of NUMBERS) {
    if (OPTIONS[variant].includes(name)) fields.set(name, String(rules[name]));
  }
  for (const name of SWITCHES) if (rules[name]) fields.set(name, "1");
  for (const side of SIDES) {
    const { player, level, elo } = seats[side];
    fields.set(side, `${player}-${elo ?? level}`);
  }
  if (following) fields.set("follow", following);
  if (paused) fields.set("paused", "1");
  if (exploring) fields.set("explore", "1");
  if (teaching) fields.set("depth", String(depth));
  if (teaching) fields.set("pruning", pruning ? "1" : "0");
  if (deal) fields.set("start", `${deal.kind}-${deal.seed}`);
  if (fen) fields.set("fen", fen);
  if (moves.length > 0) fields.set("moves", moves.join(" "));
  if (!game.atEnd) fields.set("at", String(game.ply.number));
  // Last, so that a link which is cut off loses its variations before its moves.
  if (movetext) fields.set("tree", movetext);
  return `#${String(fields).replace(/%2C|%2F|%3A|%28|%29/g, decodeURIComponent)}`;
}

/**
 * Reads every field that is well formed. The engine has yet to check the position and the moves.
 * @param {string} hash
 * @param {Settings} current Seats that the link leaves out stay as they are.
 * @param {Welcome} welcome
 */
export function readLink(hash, current, welcome) {
  const deepest = welcome.count_depth;
  const fields = new LinkFields(hash);
  const variant = fields.word("variant", VARIANTS) ?? "kalah";
  /** @type {Partial<Rules>} */
  const rules = { variant };
  for (const name of NUMBERS) rules[name] = fields.number(name, RANGES[name]);
  for (const name of SWITCHES) rules[name] = fields.flag(name);
  const fen = fields.text("fen") || null;
  // The page's own links, which give both seats, may hold rules that are kept for a next game.
  if (!SIDES.every((side) => hash.includes(`&${side}=`))) leaveOutIdleRules(fields, rules, fen);

  const seats = { ...current.seats };
  for (const side of SIDES) seats[side] = readSeat(fields, side, seats[side], welcome);
  const depth = fields.number("depth", [0, Infinity]) ?? 0;
  if (depth > deepest) fields.notes.push(`“depth=${depth}” was read as ${deepest}, the deepest.`);
  const paused = fields.flag("paused") ?? false;
  const exploring = fields.flag("explore") ?? false;
  /** @type {Partial<Settings>} */
  const settings = {
    seats,
    following: fields.word("follow", SIDES) ?? null,
    paused,
    holdsPause: paused,
    exploring,
    teaching: Boolean(depth) && !exploring,
    depth: Math.min(depth, deepest) || current.depth,
    pruning: fields.flag("pruning") ?? current.pruning,
    draft: null,
  };
  const link = {
    record: {
      rules,
      fen,
      moves: fields.text("moves").match(/\S+/g) ?? [],
    },
    deal: readDeal(fields, variant),
    movetext: fields.text("tree"),
    at: fields.number("at", [0, Infinity]),
    settings,
  };
  fields.leaveOutTheRest();
  return { ...link, notes: fields.notes, isEmpty: fields.readCount === 0 };
}

/**
 * @param {LinkFields} fields
 * @param {Partial<Rules>} rules Loses each rule that has no effect on the game.
 * @param {string | null} fen
 */
function leaveOutIdleRules(fields, rules, fen) {
  const width = /^(\d+[nt]?,)*\d+[nt]?(?=\/)/.exec(fen ?? "")?.[0].split(",").length;
  for (const name of [...NUMBERS, ...SWITCHES]) {
    const applies = OPTIONS[rules.variant ?? "kalah"].includes(name);
    if (!rules[name] || (applies && (name !== "pits" || !width || width === rules.pits))) continue;
    const why = applies ? `the position has ${width}` : "this game has no such rule";
    fields.leaveOut(name, String(Number(rules[name])), why);
    delete rules[name];
  }
}

/**
 * A kind of deal and its number, with a hyphen between.
 * @param {LinkFields} fields
 * @param {Variant} variant
 * @returns {Deal | null}
 */
function readDeal(fields, variant) {
  const deal = fields.read("start", "random or fair and a number, as in fair-7", (text) => {
    const [, kind, seed] = /^(random|fair)-(\d{1,15})$/.exec(text) ?? [];
    return kind ? /** @type {Deal} */ ({ kind, seed: Number(seed) }) : undefined;
  });
  if (!deal || hasSizes(variant)) return deal ?? null;
  fields.notes.push("The start was left out: this game has only one.");
  return null;
}

/**
 * A player, and after a hyphen a level or rating.
 * @param {LinkFields} fields
 * @param {string} side
 * @param {Seat} current
 * @param {Welcome} welcome
 */
function readSeat(fields, side, current, { guest, level_elos: levelElos }) {
  const expected = "a player and a level or rating, as in sower-novice";
  const found = fields.read(side, expected, (text) => SEAT.exec(text) ?? undefined);
  if (!found) return current;
  const [, player, named, elo] = found;
  if (player === "guest" && guest === null) {
    fields.notes.push(`“${side}=${found[0]}” was read as Sower: there is no guest engine here.`);
  }
  const level = LEVELS.find((each) => each === named);
  if (!elo) return seatFor(player, level ? { level } : current);
  const strength = strengthAt(Number(elo), levelElos);
  if (strength.elo !== Number(elo)) {
    fields.notes.push(`“${elo}” was read as ${strength.elo}, the nearest rating.`);
  }
  return seatFor(player, strength);
}
