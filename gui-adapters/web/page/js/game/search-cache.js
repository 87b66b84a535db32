// Searches for advice and values. Both use the same cached answer, so they always agree.

import { ask } from "../server.js";
import { seedsInPlay } from "./places.js";

/** @import { Advice, Board, Level, Position } from "../types.js" */

/** With no more seeds in play than this, a second often finds a proof. */
const PROVABLE_SEEDS = { kalah: 36, avalanche: 20, kiothi: 0, oware: 0 };
const MOST_KEPT = 300;

/** @type {Map<string, Advice>} */
const answers = new Map();
/** @type {Map<string, {answer: Promise<Advice>, signal: AbortSignal}>} */
const running = new Map();

/**
 * @param {Position} position
 * @param {Board} board The same position.
 * @param {{level: Level, only?: string}} options `only` is the pit that a setup has lifted.
 * @param {AbortSignal} signal
 * @returns {Promise<Advice>}
 */
export async function cachedSearch(position, board, options, signal) {
  const key = JSON.stringify([position, options.level, options.only]);
  // Wait for an identical search that is running. If its caller aborts it, start another.
  for (let other; (other = running.get(key)) && !other.signal.aborted;) {
    await other.answer.catch(() => {});
    if (running.get(key) === other) running.delete(key);
  }
  signal.throwIfAborted();
  const known = answers.get(key);
  if (known) return known;

  const answer = search(position, board, options, signal).then((advice) => {
    if (answers.size >= MOST_KEPT) answers.delete([...answers.keys()][0]);
    answers.set(key, advice);
    return advice;
  });
  running.set(key, { answer, signal });
  return answer.finally(() => running.get(key)?.answer === answer && running.delete(key));
}

/**
 * @param {Position} position
 * @param {Board} board
 * @param {{level: Level, only?: string}} options
 * @param {AbortSignal} signal
 */
async function search(position, board, { level, only }, signal) {
  if (level === "wise" && seedsInPlay(board) <= PROVABLE_SEEDS[board.variant]) {
    const solved = await ask("advice", { position, level, scope: { solve: true } }, signal);
    if (solved.values[0]?.proven) return solved;
  }
  return ask("advice", { position, level, scope: { only } }, signal);
}
