// Adds a game of the board, and the mistakes that its review found, to the person's progress.

import { judge, summarise } from "../game/review.js";
import { opponent } from "../game/places.js";
import { keep } from "./store.js";

/** @import { Game, Ply } from "../game/game.js" */
/** @import { Side } from "../types.js" */
/** @import { Mistake, PlayedGame } from "./entries.js" */

/**
 * Call it when the game ends, and again when it is reviewed. Tells whether the browser stored it.
 * @param {Game} game
 * @param {Side} side The person's.
 * @param {string} opponentName
 */
export function keepGame(game, side, opponentName) {
  const [line, time] = [game.mainLine, Date.now()];
  const own = line.filter(({ parent }) => parent?.board.mover === side);
  if (own.length === 0) return true;
  const { phase, stores } = line[line.length - 1].board;
  // The accuracy of a part of a game would pass for that of the whole.
  const isReviewed = own.every(({ parent }) => parent?.values || parent?.board.phase === "setup");
  /** @type {PlayedGame} */
  const played = {
    kind: "game",
    time,
    rules: game.rules,
    fen: game.fen,
    moves: game.record(line).moves,
    side,
    opponent: opponentName,
    margin: phase === "over" ? stores[side] - stores[opponent(side)] : null,
    awarded: phase === "over" ? null : awardedTo(side, game),
    accuracy: isReviewed ? summarise(line, side).accuracy : null,
  };
  // A millisecond apart, and backwards, since the latest come up first.
  const mistakes = own.flatMap((ply) => mistakeAt(game, ply, time - ply.number) ?? []);
  return keep([played, ...mistakes]);
}

/**
 * The result of a resignation, an agreement or a forfeit, while the game is still the one that was opened.
 * @param {Side} side
 * @param {Game} game
 */
function awardedTo(side, game) {
  const { source, mainLine } = game;
  const moves = game.record(mainLine).moves.join(" ");
  if (!source || source.game.moves?.join(" ") !== moves) return null;
  const { result } = JSON.parse(source.line);
  if (result === "none") return null;
  if (result === "draw") return "draw";
  return (result === "p1win") === (side === "south") ? "win" : "loss";
}

/**
 * A move is worth practising if it is proven to have changed the outcome, or is worse than an
 * inaccuracy.
 * @param {Game} game
 * @param {Ply} ply
 * @param {number} time
 * @returns {Mistake | null}
 */
function mistakeAt(game, ply, time) {
  const [judgement, { parent, move: played }] = [judge(ply), ply];
  if (!judgement?.grade || !parent?.values || parent.board.phase !== "play") return null;
  const { values } = parent;
  const { proven } = judgement;
  const margins = Object.fromEntries(
    values.map(({ move, centiseeds }) => [move, centiseeds / 100]),
  );
  const keepsOutcome = (/** @type {string} */ move) =>
    Math.sign(margins[move]) === Math.sign(margins[values[0].move]);
  const changedOutcome = proven && !keepsOutcome(played);
  if (!changedOutcome && judgement.grade.name === "inaccuracy") return null;
  const answers = values
    .filter(({ move, verdict }) => (changedOutcome ? keepsOutcome(move) : !verdict?.grade))
    .map(({ move }) => move);
  const { rules, fen, moves = [] } = game.positionAt(parent);
  return { kind: "mistake", time, rules, fen, moves, played, answers, margins, proven };
}
