// The engine's refusals, which are written for programmers, in a player's words.

import { capital } from "./names.js";

/** @type {[RegExp, string | ((...parts: string[]) => string)][]} */
const PLAINER = [
  [/^'(.*)', move (\d+) of the list, is illegal/, "move $2, “$1”, cannot be played"],
  [/set the Variant option to (\w+)/, (_, game) => `it needs ${capital(game)} as the game`],
  [/set the Variant option/, "it needs another game to be chosen"],
  [/(line \d+) is not a game record:.*/s, "$1 is not a saved game"],
  [/^game 1, line 1: /, ""],
  [/it holds no whole game.*/s, "there is no whole game in it"],
  [/(no deal was proven a draw): .*/, "$1. Try fewer pits or seeds, or on six pits another deal"],
  [/\bthe FEN\b/g, "the position"],
  [/(no pit \d+), expected/, "$1, only pits"],
  [/no setup move is due, expected.*/, "the setup is over, or this game has none"],
  [/a setup move is due, expected/, "the setup comes first, written as"],
  [/, expected at most\b/g, ": the limit is"],
  [/, expected\b/g, ", but it needs"],
  [/\b(kalah|avalanche|kiothi|oware|togyzkumalak|mangala)\b(?!['"-]|\.\w)/g, capital],
];

/**
 * A whole sentence.
 * @param {unknown} error
 * @param {string} [heading] What the error has prevented.
 */
export function complaint(error, heading) {
  let cause = error instanceof Error ? error.message : String(error);
  for (const [pattern, plainer] of PLAINER) {
    cause = cause.replace(pattern, /** @type {string} */ (plainer));
  }
  return `${heading ? `${heading}: ${cause}` : capital(cause)}.`;
}
