// The names of games, moves, places and results.

import { locate, readMove } from "../game/places.js";
import { hasSizes } from "../game/variants.js";

/** @import { Board, Deal, Forfeit, Place, Rules, Side } from "../types.js" */

/** @param {string} word */
export function capital(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {number} value
 * @param {number} [decimals]
 */
export function signed(value, decimals = 0) {
  const size = Math.abs(value).toFixed(decimals);
  return Number(size) === 0 ? size : `${value > 0 ? "+" : "−"}${size}`;
}

/**
 * @param {string[]} items
 * @param {"conjunction" | "disjunction"} [type]
 */
export function listed(items, type = "conjunction") {
  return new Intl.ListFormat("en-GB", { type }).format(items);
}

/** @param {Place} place */
export function placeName(place) {
  const { side, number } = locate(place);
  return `${capital(side)}'s ${number ? `pit ${number}` : "store"}`;
}

/**
 * @param {Rules} rules
 * @param {Board} start
 * @param {Deal | null} deal
 */
export function gameName(rules, start, deal) {
  const { variant } = rules;
  const isKalah = variant === "kalah";
  const parts = [
    capital(variant),
    hasSizes(variant) && `${counted(start.rows.south.length, "pit")} a side`,
    deal && `${deal.kind} deal ${deal.seed}`,
    isKalah && !rules.no_captures && rules.empty_capture && "empty captures",
    ...houseRules(rules),
    start.phase === "pie" && "pie rule",
    variant === "kiothi" && rules.take_last_seed && "last seed taken",
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Rules} rules */
function houseRules(rules) {
  if (rules.variant === "mangala" && rules.sweep_to_mover) return ["the rest to the last mover"];
  if (rules.variant === "oware" && rules.play_on_while_empty)
    return ["played on while a row is empty"];
  const names = [
    rules.no_captures && "no captures",
    rules.end_on_mover_empty && "played until the mover is out",
    rules.sweep_to_empty && "the rest to whoever runs out",
  ];
  return rules.variant === "kalah" ? names.filter(Boolean) : [];
}

/**
 * What is unusual about a game, since a phone has no room for its name.
 * @param {Rules} rules
 * @param {Board} start
 * @param {Deal | null} deal
 */
export function startWords(rules, start, deal) {
  const house = houseRules(rules).join(", ");
  const sentences = [
    deal && dealWords(start, deal),
    start.phase === "pie" && "Pie rule: North may answer the first move by swapping sides.",
    house && `House rules: ${house}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * It claims no value for this start, since a link can name any position as a deal.
 * @param {Board} start
 * @param {Deal} deal
 */
function dealWords({ rows }, { kind, seed }) {
  const name = `${capital(kind)} deal ${seed}.`;
  if (String(rows.south) !== String(rows.north)) return name;
  const fair = kind === "fair" ? " Fair deals are picked to be draws with perfect play." : "";
  return `${name} The pits were filled at random, with both rows alike.${fair}`;
}

/**
 * A move as something to do.
 * @param {Board} board
 * @param {string} move
 */
export function moveName(board, move) {
  const { from, into } = readMove(board, move);
  if (!from) return "swap sides";
  const pit = `pit ${locate(from).number}`;
  if (into.length === 0) return pit;
  const shares = [...new Set(into)].map(
    (place) => `${into.filter((other) => other === place).length} in ${placeName(place)}`,
  );
  return `lift ${pit}, and put ${shares.join(", ")}`;
}

/**
 * @param {Board} board A finished game.
 * @returns {{winner: string, score: string}}
 */
export function verdict({ result, stores }) {
  const winner = result === "draw" ? "A draw" : `${result === "p1win" ? "South" : "North"} wins`;
  return { winner, score: `South ${stores.south}, North ${stores.north}` };
}

/**
 * Who is ahead, and by how much.
 * @param {number} lead South's store less North's.
 */
export function standing(lead) {
  /** @type {Side} */
  const leader = lead > 0 ? "south" : "north";
  return lead === 0 ? "level" : `${capital(leader)} ahead by ${Math.abs(lead)}`;
}

/** @type {Partial<Record<Forfeit["termination"], string>>} */
const FORFEITS = {
  "illegal-move": "by an illegal move",
  time: "on time",
  crash: "when its engine crashed",
  stall: "when its engine stopped answering",
};

/** @param {Forfeit} forfeit */
export function forfeitWords({ result, termination }) {
  const loser = result === "p1win" ? "North" : "South";
  if (termination === "agreement") return "A draw was agreed here.";
  if (termination === "resignation") return `${loser} resigned here.`;
  return `${loser} lost here, ${FORFEITS[termination]}.`;
}
