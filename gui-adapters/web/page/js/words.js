// Games, moves and results in plain words.

import { locate, readMove } from "./places.js";

/** @import { Board, Place, Rules, Side, Step } from "./types.js" */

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

/** @param {Place} place */
export function placeName(place) {
  const { side, number } = locate(place);
  return `${capital(side)}'s ${number ? `pit ${number}` : "store"}`;
}

/**
 * @param {Rules} rules
 * @param {Board} start
 */
export function gameName(rules, start) {
  const { variant } = rules;
  const parts = [
    capital(variant),
    variant !== "kiothi" && `${counted(start.rows.south.length, "pit")} a side`,
    variant === "kalah" && rules.empty_capture && "empty captures",
    start.phase === "pie" && "pie rule",
    variant === "kiothi" && rules.take_last_seed && "last seed taken",
  ];
  return parts.filter(Boolean).join(" · ");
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
 * What the captures of a move come to.
 * @param {Board} before
 * @param {Step[]} steps
 */
export function haul(before, steps) {
  const captures = steps.flatMap((step) => (step.op === "capture" ? [step] : []));
  return {
    pits: captures.map(({ from }) => from),
    seeds: captures.reduce((sum, { seeds }) => sum + seeds, 0),
    chain: captures.filter(({ from }) => locate(from).side !== before.mover).length > 1,
  };
}

/**
 * Everything that a move did, for those who did not see it.
 * @param {Board} before
 * @param {Step[]} steps
 */
export function story(before, steps) {
  const mover = capital(before.mover);
  const lifts = steps.flatMap((step) => (step.op === "lift" ? [step] : []));
  if (lifts.length === 0) return `${mover} swapped sides.`;
  const seeds = `${counted(lifts[0].seeds, "seed")} from pit ${locate(lifts[0].from).number}`;
  const captured = haul(before, steps);
  const deeds = [
    `${mover} ${before.phase === "setup" ? "placed" : "sowed"} ${seeds}`,
    lifts.length > 1 && `went on for ${counted(lifts.length - 1, "relay")}`,
    captured.seeds > 0 && `captured ${captured.seeds}${captured.chain ? " in a chain" : ""}`,
    steps.some(({ op }) => op === "again") && "earned an extra turn",
  ].filter((deed) => deed !== false);
  return [`${new Intl.ListFormat("en-GB").format(deeds)}.`, ...steps.flatMap(aftermath)].join(" ");
}

/** @param {Step} step */
function aftermath(step) {
  if (step.op === "nki") return ["Every pit with seeds is now nki."];
  if (step.op !== "end") return [];
  const cause = step.reason === "empty-row" ? "A row is empty" : "Too long without a capture";
  return [`${cause}, so the board is swept.`];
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
