// What a mistake missed and what it allowed: the better turn, and the opponent's best reply.

import { ask } from "../server.js";
import { Ply } from "./game.js";
import { capturesOf } from "./laps.js";
import { locate } from "./places.js";
import { fetchValues, judge } from "./review.js";

/** @import { Game } from "./game.js" */

/** Most turns drop a seed or two in the store as they pass it. */
const LEAST_STORED = 3;

/**
 * @typedef {object} Refutation
 * @property {Ply[]} better The best turn from the position before the mistake.
 * @property {Ply[]} rest The best end to the mistake's own turn, if it earned an extra one.
 * @property {Ply[]} reply The opponent's best turn after that. Empty if the game is over.
 * @property {Ply[]} defence If the reply prepares a larger capture: the best turn against it.
 * @property {Ply[]} blow And then the turn that captures.
 */

/**
 * It adds no move to the game.
 * @param {Game} game
 * @param {Ply} mistake
 * @param {AbortSignal} signal
 * @returns {Promise<Refutation>}
 */
export async function refute(game, mistake, signal) {
  const before = mistake.parent ?? mistake;
  /** @param {Ply[]} line */
  const turnAfter = (line) => bestTurn(game, line.at(-1) ?? mistake, signal);
  const better = await turnAfter([before]);
  const rest = mistake.board.mover === before.board.mover ? await turnAfter([]) : [];
  const reply = await turnAfter(rest);
  const short = { better, rest, reply, defence: [], blow: [] };
  if (reply.length === 0) return short;
  const won = gainOf(reply)?.seeds ?? 0;
  // A seed that is won moves the margin by two, so this accounts for half the cost.
  if (won > 0 && 4 * won >= (judge(mistake)?.cost ?? 0)) return short;
  const defence = await turnAfter(reply);
  const blow = defence.length > 0 ? await turnAfter(defence) : [];
  return blow.length > 0 && (gainOf(blow)?.seeds ?? 0) > won ? { ...short, defence, blow } : short;
}

/**
 * What a turn wins at once, if that is worth telling.
 * @param {Ply[]} turn Never empty.
 * @returns {{seeds: number, isCapture: boolean} | null}
 */
export function gainOf(turn) {
  const captured = turn.reduce(
    (sum, { played }) => sum + (played ? capturesOf(played).seeds : 0),
    0,
  );
  if (captured > 0) return { seeds: captured, isCapture: true };
  const sown = turn
    .flatMap(({ steps }) => steps ?? [])
    .flatMap((step) => (step.op === "sow" ? step.into : []));
  const seeds = sown.filter((place) => locate(place).number === 0).length;
  return seeds >= LEAST_STORED ? { seeds, isCapture: false } : null;
}

/**
 * The best move, for as long as the same side moves again.
 * @param {Game} game
 * @param {Ply} start
 * @param {AbortSignal} signal
 */
async function bestTurn(game, start, signal) {
  const turn = [];
  for (let ply = start; ply.board.mover === start.board.mover && ply.board.phase !== "over";) {
    const [{ move }] = ply.values ?? (await fetchValues(game, ply, signal));
    const { trace, board } = await ask("play", { position: game.positionAt(ply), move }, signal);
    ply = ply.children.find((child) => child.move === move) ?? new Ply(board, ply, move);
    ply.steps = trace.steps;
    turn.push(ply);
  }
  return turn;
}
