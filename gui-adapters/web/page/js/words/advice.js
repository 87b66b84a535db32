// Advice and values in words.

import { isFullStrength } from "../game/settings.js";
import { chanceWords } from "./chances.js";
import { capital, moveName, signed } from "./names.js";

/** @import { Advice, Board, Level, Value } from "../types.js" */

const LEAD = "Final lead in seeds:";

/**
 * As short as it can be, and in full for a screen reader.
 * @param {Value} value
 */
export function valueLabel({ centiseeds, proven, wdl }) {
  const lead = signed(centiseeds / 100, proven ? 0 : 1);
  const chances = wdl && !proven ? `, ${chanceWords(wdl)}` : "";
  // A narrow pit has room for two digits.
  const short = Math.abs(centiseeds) >= 995 ? signed(centiseeds / 100, 0) : lead;
  return {
    text: proven ? `${lead}✓` : short,
    spoken: proven ? `worth exactly ${lead}` : `worth about ${lead}, an estimate${chances}`,
  };
}

/** @param {Value[]} values */
export function proofWords(values) {
  if (values.length === 0) return "";
  if (values.every(({ proven }) => proven)) return "✓ is proven.";
  const isMixed = values.some(({ proven }) => proven);
  return isMixed ? "✓ is proven, and the rest are estimates." : "They are estimates.";
}

/**
 * Advice below wise is shown as that level's guess, with no score.
 * @param {Board} board
 * @param {Advice[]} turn Never empty.
 * @param {{level: Level, isComplete: boolean}} state
 * @returns {{moves: string, worth: string, chances?: string, reason: string}}
 */
export function turnWords(board, turn, { level, isComplete }) {
  const [{ move, reason, values }, ...later] = turn;
  const first = board.phase === "setup" ? `lift pit ${parseInt(move)}` : moveName(board, move);
  const rest = [...later.map((next) => next.move), ...(isComplete ? [] : ["…"])];
  // A turn of Avalanche can run to dozens of moves.
  const then = rest.length > 3 ? [rest.join(", ")] : rest;
  const plan = `${[first, ...then].join(", then ")}${isComplete ? "." : ""}`;
  // The engine ends with the outlook, which `worth` gives with its sign.
  const [fact] = reason.split(/(?<=\.) /);
  const mover = capital(board.mover);
  if (!isFullStrength(level)) {
    const worth = "That level makes mistakes.";
    return { moves: `☆ ${capital(level)}'s guess for ${mover}: ${plan}`, worth, reason: fact };
  }
  const value = values.find((each) => parseInt(each.move) === parseInt(move) || each.move === move);
  const worth = value ? worthWords(value) : "";
  // A proof leaves nothing to chance.
  const chances = value?.wdl && !value.proven ? `Chances: ${chanceWords(value.wdl)}.` : "";
  return { moves: `★ ${mover}: ${plan}`, worth, chances, reason: fact };
}

/** @param {Value} value */
function worthWords({ centiseeds, proven }) {
  if (!proven) return `${LEAD} about ${signed(centiseeds / 100, 1)}, an estimate.`;
  const result = centiseeds === 0 ? "draw" : centiseeds > 0 ? "win" : "loss";
  return `${LEAD} ${signed(centiseeds / 100)}, a proven ${result}.`;
}
