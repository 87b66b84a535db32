// A review in words: the verdict on a move, the lines that refute a mistake, and where the game turned.

import { opponent } from "../game/places.js";
import { gainOf } from "../game/refutation.js";
import { judge } from "../game/review.js";
import { capital, counted, listed, moveName } from "./names.js";

/** @import { Ply } from "../game/game.js" */
/** @import { Refutation } from "../game/refutation.js" */
/** @import { Judgement } from "../game/review.js" */
/** @import { Board, Side } from "../types.js" */

/** A turn of Avalanche can run to dozens of moves. */
const MOST_MOVES_NAMED = 8;

/**
 * A move's comment in the list and the graph.
 * @param {Board} before
 * @param {string} move
 * @param {Judgement} judgement
 */
export function judgementWords(before, move, judgement) {
  const { best, grade, swing, proven } = judgement;
  const better = grade && `${capital(moveName(before, best))} was best.`;
  const turn = swing && `The ${proven ? "" : "likely "}outcome changed.`;
  return [`${gradeWords(before, move, judgement)}.`, better, turn].filter(Boolean).join(" ");
}

/**
 * The verdict on a move, which says whose move it is.
 * @param {Ply} ply
 * @param {Judgement} judgement
 * @param {Refutation} [refutation] Once it is known.
 */
export function verdictWords({ parent, move, number }, judgement, refutation) {
  if (!parent) return "";
  const { board } = parent;
  const { grade, swing, best } = judgement;
  const turn = swing ? `, and turns ${swing.from} into ${swing.to}` : "";
  const verdict = `Move ${number}, ${capital(board.mover)}. ${gradeWords(board, move, judgement)}${turn}.`;
  if (!grade) return verdict;
  if (!refutation) return `${verdict} Better: ${moveName(board, best)}.`;
  return `${verdict} Better: ${turnWords(refutation.better)}. ${replyWords(refutation)}`;
}

/**
 * @param {Board} before
 * @param {string} move
 * @param {Judgement} judgement
 */
function gradeWords(before, move, judgement) {
  const name = moveName(before, move);
  if (judgement.grade) return `${capital(judgement.grade.name)}: ${name} ${costWords(judgement)}`;
  const praise = `${capital(name)} is ${judgement.cost === 0 ? "a best" : "a good"} move`;
  return judgement.proven ? praise : `${praise}, by an estimate`;
}

/** @param {Judgement} judgement */
function costWords({ cost, proven }) {
  return `loses ${proven ? "" : "an estimated "}${counted(Math.round(cost), "seed")}`;
}

/** @param {Refutation} refutation */
function replyWords({ rest, reply, defence, blow }) {
  const before = reply[0]?.parent?.board;
  if (!before) return "As played, the game ends in this turn.";
  const after = rest.length > 0 ? `After the extra turn (${turnWords(rest)}), ` : "";
  const own = capital(opponent(before.mover));
  const later =
    blow.length > 0 ? `, and after ${own}'s ${turnWords(defence)}, with ${turnWords(blow)}` : "";
  return `${after}${capital(before.mover)} punishes the move with ${turnWords(reply)}${later}.`;
}

/**
 * A turn's moves, and what they win at once.
 * @param {Ply[]} turn Never empty.
 */
function turnWords(turn) {
  const [first, ...later] = turn;
  const named = later.slice(0, MOST_MOVES_NAMED).map(({ move }) => move);
  const then =
    later.length > 0 && `then ${named.join(", ")}${later.length > named.length ? "…" : ""}`;
  const gain = gainOf(turn);
  const won = gain && `${gain.isCapture ? "capturing" : "storing"} ${gain.seeds}`;
  return [moveName((first.parent ?? first).board, first.move), then, won]
    .filter(Boolean)
    .join(", ");
}

/**
 * What to do in a second try. It keeps the better move back.
 * @param {Ply} mistake
 */
export function retryWords(mistake) {
  const [board, judgement] = [mistake.parent?.board, judge(mistake)];
  if (!board || !judgement) return "";
  const played = `${moveName(board, mistake.move)}, which ${costWords(judgement)}`;
  return `Find a better move for ${capital(board.mover)} than ${played}.`;
}

/** @param {Ply | null} turningPoint */
export function turningWords(turningPoint) {
  const [board, swing] = [turningPoint?.parent?.board, turningPoint && judge(turningPoint)?.swing];
  if (!turningPoint || !board || !swing) return "No single move changed the outcome.";
  const move = `${capital(board.mover)} turned ${swing.from} into ${swing.to}`;
  return `The outcome last changed at move ${turningPoint.number}, where ${move}.`;
}

/** @param {Ply[]} line A reviewed one. */
export function certaintyWords(line) {
  const judged = line.flatMap((ply) => judge(ply) ?? []);
  const estimates = judged.filter(({ proven }) => !proven).length;
  if (estimates === 0) return "Every cost is proven.";
  if (estimates === judged.length) return "The costs are estimates.";
  return `${estimates} of the ${judged.length} costs ${estimates === 1 ? "is an estimate" : "are estimates"}.`;
}

/**
 * What a review says as it opens.
 * @param {Side[]} sides
 * @param {Ply[]} mistakes Theirs. The first is on the board.
 * @param {Ply | null} turningPoint
 */
export function openingWords(sides, mistakes, turningPoint) {
  const [players, { length }] = [listed(sides.map(capital)), mistakes];
  const owner = sides.length === 1 ? `${players}'s` : "The game's";
  const count =
    length === 0
      ? `${players} made no mistake.`
      : `${owner} ${length === 1 ? "only mistake" : `costliest mistake of ${length}`}.`;
  const isTurningPoint = turningPoint !== null && turningPoint === mistakes[0];
  return `${count} ${isTurningPoint ? "It changed the outcome." : turningWords(turningPoint)}`;
}
