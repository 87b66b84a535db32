// The verdict on the move that is on the board, and the ways to learn from a mistake: trying it again,
// and watching the better turn and the opponent's reply.

import { byId, enable, onPress, say, show } from "../dom.js";
import { refute } from "../game/refutation.js";
import { fetchValues, judge, needsValues } from "../game/review.js";
import { Latest } from "../latest.js";
import { complaint } from "../words/errors.js";
import { verdictWords } from "../words/review.js";

/** @import { Controller } from "../game/controller.js" */
/** @import { Game, Ply } from "../game/game.js" */
/** @import { Refutation } from "../game/refutation.js" */
/** @import { Reviewer } from "../game/review.js" */

/**
 * @param {Controller} controller
 * @param {Reviewer} reviewer
 */
export function mountVerdict(controller, reviewer) {
  const subject = () => controller.studied ?? controller.game.ply;
  const refutations = watchRefutations(controller, subject);
  const betterMoves = () => refutations.get(subject())?.better.map(({ move }) => move) ?? [];
  const replyMoves = () => punishment(controller.game, subject(), refutations.get(subject()));

  onPress("retry", () => controller.retry(subject()));
  onPress("show-better", () =>
    controller.playThrough(subject(), subject().parent ?? subject(), betterMoves()),
  );
  onPress("show-reply", () => controller.playThrough(subject(), subject(), replyMoves()));
  weighRetries(controller);

  controller.watch(() => {
    const { game, activity, studied, retrying } = controller;
    const [ply, judgement] = [subject(), judge(subject())];
    // Before a second try, a verdict would give the answer away.
    const isShown = studied ? retrying !== game.ply : activity === "idle";
    const refutation = refutations.get(ply);
    say("judgement", judgement && isShown ? verdictWords(ply, judgement, refutation) : "");
    byId("judgement").className = judgement?.grade?.name ?? "";
    byId("judgement").ariaBusy = String(Boolean(judgement?.grade) && !refutation);

    const isMistake = Boolean(judgement?.grade);
    const isStudying = (isMistake || reviewer.mistakes.length > 0) && game.board.phase !== "setup";
    for (const id of ["retry", "show-better", "show-reply", "next-mistake"]) show(id, isStudying);
    enable("retry", isMistake);
    enable("show-better", betterMoves().length > 0);
    enable("show-reply", replyMoves().length > 0);
  });
}

/**
 * Finds the refutation of each mistake as it comes to be looked at.
 * @param {Controller} controller
 * @param {() => Ply} subject
 */
function watchRefutations(controller, subject) {
  /** @type {WeakMap<Ply, Refutation>} */
  const known = new WeakMap();
  const searching = new Latest();
  /** @type {Ply | null} */
  let seen = null;
  controller.watch(async () => {
    const mistake = judge(subject())?.grade ? subject() : null;
    if (mistake === seen) return;
    seen = mistake;
    const signal = searching.restart();
    if (!mistake || known.has(mistake)) return;
    try {
      known.set(mistake, await refute(controller.game, mistake, signal));
    } catch (error) {
      if (signal.aborted) return;
      controller.problem = complaint(error, "The better turn cannot be shown");
    }
    controller.changed();
  });
  return known;
}

/**
 * The moves that punish a mistake. They stop at the end of an unfinished game, since there they
 * would lengthen the game instead of starting a variation.
 * @param {Game} game
 * @param {Ply} mistake
 * @param {Refutation} [refutation]
 */
function punishment(game, mistake, refutation) {
  if (!refutation) return [];
  const { rest, reply, defence, blow } = refutation;
  const moves = [...rest, ...reply, ...defence, ...blow].map(({ move }) => move);
  const { mainLine } = game;
  if (mainLine[mistake.number] !== mistake) return moves;
  const played = mainLine.slice(mistake.number + 1);
  return played.every(({ move }, index) => move === moves[index])
    ? moves.slice(0, played.length)
    : moves;
}

/**
 * Scores each further position of a turn that is tried again, so that all its moves get a verdict.
 * @param {Controller} controller
 */
function weighRetries(controller) {
  /** @type {Ply | null} */
  let seen = null;
  controller.watch(async () => {
    const { game, retrying } = controller;
    if (retrying === seen) return;
    seen = retrying;
    if (!retrying || !needsValues(retrying)) return;
    try {
      retrying.values = await fetchValues(game, retrying);
    } catch (error) {
      controller.problem = complaint(error, "The next move cannot be judged");
    }
    controller.changed();
  });
}
