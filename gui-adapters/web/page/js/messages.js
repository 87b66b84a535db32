// What the page says: what just happened, what to do now, and how it ended.

import { byId, say } from "./dom.js";
import { inHand } from "./setup.js";
import { capital, counted, gameName, story, verdict } from "./words.js";

/** @import { Table } from "./table.js" */
/** @import { Board } from "./types.js" */

/** The no-capture limit is shown from this many moves before it. */
const NEAR_LIMIT = 30;

/** @param {Table} table */
export function mountMessages(table) {
  table.watch(() => {
    const { game, last, activity } = table;
    const settled = activity !== "sowing";
    say("game-name", gameName(game.rules, game.boards[0]));
    say("problem", table.problem);
    say("story", last ? story(last.before, last.steps) : "");
    say("prompt", settled ? prompt(table) : "");
    if (settled) say("limit", limitWarning(game.board));
    byId("result").hidden = !settled || game.board.phase !== "over";
    const { winner, score } = verdict(game.board);
    say("winner", winner);
    say("final-score", score);
  });
}

/** @param {Table} table */
function prompt(table) {
  const { board } = table.game;
  const mover = capital(board.mover);
  if (board.phase === "over") return `${Object.values(verdict(board)).join(": ")}.`;
  if (table.activity === "thinking") return `${mover} is thinking…`;
  if (table.awaitsComputer) return `${mover} is paused: press Resume or Step.`;
  if (board.choices.includes("swap")) return `${mover} to move, or to swap sides.`;
  if (board.phase !== "setup") return `${mover} to move.`;
  if (table.setup.length === 0) return `${mover} sets up: pick a pit to lift.`;
  if (inHand(table) === 0) return "All placed. Confirm, or take one back.";
  return `${counted(inHand(table), "seed")} in hand: pick any pit, on either row.`;
}

/** @param {Board} board */
function limitWarning({ phase, no_capture_limit: limit, moves_since_capture: quiet }) {
  if (phase !== "play" || limit === null || quiet === null || limit - quiet > NEAR_LIMIT) return "";
  return `The game ends in ${counted(limit - quiet, "move")} unless someone captures.`;
}
