// Searches for advice and values. Both use the same cached answer, so they always agree.

import { ask } from "../server.js";

/** @import { Advice, Level, Position } from "../types.js" */

const MOST_KEPT = 300;

/** @type {Map<string, Advice>} */
const answers = new Map();
/** @type {Map<string, {answer: Promise<Advice>, signal: AbortSignal}>} */
const running = new Map();

/**
 * @param {Position} position
 * @param {{level: Level, only?: string}} options `only` is the pit that a setup has lifted.
 * @param {AbortSignal} signal
 * @returns {Promise<Advice>}
 */
export async function cachedSearch(position, { level, only }, signal) {
  const key = JSON.stringify([position, level, only]);
  // Wait for an identical search that is running. If its caller aborts it, start another.
  for (let other; (other = running.get(key)) && !other.signal.aborted;) {
    await other.answer.catch(() => {});
    if (running.get(key) === other) running.delete(key);
  }
  signal.throwIfAborted();
  const known = answers.get(key);
  if (known) return known;

  const answer = ask("advice", { position, level, scope: { only } }, signal).then((advice) => {
    if (answers.size >= MOST_KEPT) answers.delete([...answers.keys()][0]);
    answers.set(key, advice);
    return advice;
  });
  running.set(key, { answer, signal });
  return answer.finally(() => running.get(key)?.answer === answer && running.delete(key));
}
