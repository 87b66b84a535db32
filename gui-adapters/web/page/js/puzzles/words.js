// What the page says of a puzzle and of the person's moves.

import { capital, counted, moveName } from "../words/names.js";
import { story } from "../words/story.js";

/** @import { Puzzle } from "./sources.js" */
/** @import { Trainer } from "./trainer.js" */

/** Kiothi's no-capture limit is mentioned when it is no further off than this. */
const NEAR_LIMIT = 60;

/**
 * What a puzzle asks for. A mistake that is not proven to have changed the outcome asks only for a
 * better move.
 * @param {Puzzle} puzzle
 */
function goalOf({ margins, answers, trap, proven }) {
  const best = Math.sign(margins[answers[0]]);
  if (!proven || best === Math.sign(margins[trap])) return null;
  return best > 0 ? "win" : "draw";
}

/**
 * @param {Trainer} trainer
 * @param {Puzzle} puzzle
 */
export function taskWords({ line, feedback, result }, puzzle) {
  if (feedback.kind === "solved") return result === "solved" ? "Solved!" : "You found it.";
  if (feedback.kind === "revealed") return `The solution begins with pit ${line[1].move}.`;
  const goal = goalOf(puzzle);
  return `${capital(line[0].board.mover)} to move and ${goal ?? "do better"}.`;
}

/**
 * @param {Trainer} trainer
 * @param {Puzzle} puzzle
 */
export function feedbackWords(trainer, puzzle) {
  const { feedback, line, cursor, isOpen } = trainer;
  const [start, goal] = [line[0].board, goalOf(puzzle)];
  if (isOpen && cursor < line.length - 1) return "Go forward to play on.";
  switch (feedback.kind) {
    case "start":
      return introduction(trainer, puzzle);
    case "right":
      return `Pit ${feedback.move} is right.${isOpen ? ` Again only one move ${goal}s.` : ""}`;
    case "wrong":
    case "hint": {
      const { kind, move, isFirst } = feedback;
      const fate = isFirst ? worth(puzzle, move) : `lets the ${goal} slip`;
      const words = `${moveName(start, move)} ${fate}.`;
      return kind === "hint" ? `Hint: ${words}` : `${capital(words)} Try another.`;
    }
    case "problem":
      return feedback.text;
    default: {
      const [{ trap, difficulty }, { move }] = [puzzle, line[1]];
      const other = `${difficulty === null ? "Your" : "A greedy player's"} pit ${trap}`;
      const first = line.length > 2 ? "At the start, pit" : "Pit";
      return `${first} ${move} ${worth(puzzle, move)}. ${other} ${worth(puzzle, trap)}.`;
    }
  }
}

/**
 * What the move to the board shown did, or before any, a rule that is about to matter.
 * @param {Trainer} trainer
 * @param {Puzzle} puzzle
 */
export function storyWords({ line, cursor }, { position }) {
  const { played, board } = line[cursor];
  if (played) return story(played, position.rules);
  const left = (board.no_capture_limit ?? Infinity) - (board.moves_since_capture ?? 0);
  return left > NEAR_LIMIT
    ? ""
    : `The game ends after ${counted(left, "more move")} with no capture.`;
}

/**
 * @param {Trainer} trainer
 * @param {Puzzle} puzzle
 */
function introduction({ activity }, puzzle) {
  const { difficulty, trap, answers, proven } = puzzle;
  if (activity !== "idle") return "";
  const [goal, own] = [goalOf(puzzle), difficulty === null ? `You played pit ${trap} here. ` : ""];
  if (!goal) return `${own}${proven ? "" : "The values are estimates, not proofs."}`.trim();
  const moves = answers.length === 1 ? `Only one move ${goal}s` : `${answers.length} moves ${goal}`;
  return `${own}${moves} against the best defence.`;
}

/**
 * Where a first move leads with best play.
 * @param {Puzzle} puzzle
 * @param {string} move
 */
function worth({ margins, proven }, move) {
  const margin = Math.round(margins[move]);
  if (Number.isNaN(margin)) return "is not the answer";
  if (!proven) {
    return margin
      ? `should end about ${Math.abs(margin)} ${margin > 0 ? "ahead" : "behind"}`
      : "should end about level";
  }
  return margin ? `${margin > 0 ? "wins" : "loses"} by ${Math.abs(margin)}` : "draws";
}
