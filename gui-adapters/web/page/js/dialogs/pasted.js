// Text from the editor's paste box. The engine takes a list of numbers for moves, but here one that
// is shorter than a board is a board that is half typed.

import { FIXED_BOARDS } from "../game/variants.js";
import { ask } from "../server.js";
import { counted } from "../words/names.js";

/** @import { Rules } from "../types.js" */

/**
 * @param {string} text
 * @param {Rules} rules
 * @param {AbortSignal} signal
 */
export async function readBoard(text, rules, signal) {
  const reading = ask("read", { text, rules }, signal);
  const count = text.match(/\d+/g)?.length ?? 0;
  const pits = FIXED_BOARDS[rules.variant]?.pits ?? rules.pits;
  const isBare = !/[^\s,;"'[\]()]/.test(text.replace(/\d+n?/g, ""));
  if (!isBare || count === 2 * pits + 2) return reading;
  const isWhole = await reading.then(
    ({ note, game }) => (game.moves?.length ? count > 2 * pits + 2 : note),
    (error) => /two ways/.test(error.message),
  );
  if (isWhole) return reading;
  const needs = `a board needs two rows of ${pits} and two stores`;
  throw new Error(`that is ${counted(count, "number")}; ${needs}. For moves, put “moves” first`);
}
