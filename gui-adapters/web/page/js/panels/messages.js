// What the page says: what just happened, what to do now, and how it ended.

import { inHand } from "../board/setup.js";
import { byId, make, onPress, say, show } from "../dom.js";
import { judge } from "../game/review.js";
import { capital, counted, forfeitWords, gameName, startWords, verdict } from "../words/names.js";
import { retryWords } from "../words/review.js";
import { feedingWords, lapStory, story, whyOver } from "../words/story.js";

/** @import { Game, Ply } from "../game/game.js" */
/** @import { GameStorage } from "../game/storage.js" */
/** @import { Controller } from "../game/controller.js" */
/** @import { Board } from "../types.js" */

/** Enough for a screen reader to keep up with a run of quick moves. */
const ANNOUNCEMENTS_KEPT = 12;

/**
 * @param {Controller} controller
 * @param {GameStorage} storage
 */
export function mountMessages(controller, storage) {
  onPress("dismiss", () => {
    controller.problem = "";
    controller.changed();
  });
  onPress("problem-back", () => storage.goBack());
  storage.onStore = (isStored) => show("not-stored", !isStored);

  controller.watch(() => {
    const { game, last, activity, problem } = controller;
    const isStepping = activity === "laps";
    const isShown = !isStepping && activity !== "sowing";
    const name = gameName(game.rules, game.root.board, game.deal);
    say("game-name", name);
    // With house rules it may be too long for the masthead.
    byId("game-name").title = name;
    show("problem", problem !== "");
    say("problem-text", problem);
    show("problem-back", problem === storage.linkProblem && storage.previous !== null);

    // In a second try, an earlier move of one's own could be taken for the one in question.
    const answered = controller.studied ? null : controller.answered;
    say("own-story", answered && !isStepping ? storyOf(game, answered) : "");
    say("story", isStepping ? "" : storyOf(game, game.ply));
    say("proof", isShown ? perfectWords(game.ply) : "");
    const lap = isStepping && last ? lapStory(last, controller.lap, game.rules) : "";
    say("prompt", isShown ? prompt(controller) : lap);
    if (activity !== "sowing") say("limit", isShown ? quietMoves(game.board) : "");

    const isOver = isShown && game.board.phase === "over";
    const { winner, score } = verdict(game.board);
    for (const id of ["result", "play-again"]) show(id, isOver);
    say("winner", isOver ? winner : "");
    say("final-score", isOver ? `${score}. ${last ? whyOver(last) : ""}` : "");
  });
  announceMoves(controller);
  fitMessages(controller);
}

/**
 * @param {Game} game
 * @param {Ply} ply
 */
function storyOf({ rules, root, deal }, ply) {
  if (ply === root) return startWords(rules, root.board, deal);
  return ply.played ? story(ply.played, rules) : "";
}

/** @param {Ply} ply */
function perfectWords({ seat, isProven }) {
  if (seat?.player !== "sower" || seat.level !== "perfect") return "";
  return isProven ? "That move is proven." : "Perfect has no proof here, and played as Wise.";
}

/**
 * The messages have a box of one size, so that they never move the board or a button. Too many for it
 * are set smaller, then a verdict stands in for the story, and past that the oldest scroll off the top.
 * @param {Controller} controller
 */
function fitMessages(controller) {
  const box = byId("messages");
  let frame = 0;
  const fit = () => {
    frame = 0;
    for (const state of ["loose", "tight", "brief", "cut"]) {
      box.dataset.fit = state;
      if (box.scrollHeight <= box.clientHeight) break;
    }
  };
  const fitSoon = () => (frame ||= requestAnimationFrame(fit));
  controller.watch(fitSoon);
  new ResizeObserver(fitSoon).observe(box);
}

/**
 * Each move gets a line of its own in a log, so that none is lost to the next.
 * @param {Controller} controller
 */
function announceMoves(controller) {
  const log = byId("announcements");
  /** @type {Ply | null} */
  let announced = null;
  controller.watch(() => {
    const { ply, rules } = controller.game;
    if (ply === announced || (ply.parent && !controller.last)) return;
    announced = ply;
    if (!controller.last) return;
    log.append(
      make(
        "p",
        "",
        `Move ${ply.number}. ${story(controller.last, rules)} ${verdict(ply.board).score}. ${perfectWords(ply)}`.trim(),
      ),
    );
    if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstChild?.remove();
  });
}

/** @param {Controller} controller */
function prompt(controller) {
  const { game, settings } = controller;
  const { board } = game;
  const mover = capital(board.mover);
  if (board.phase === "over") return "";
  if (controller.activity === "thinking") return `${mover} is thinking…`;
  const forfeit = game.atEnd && game.forfeitOf(game.line);
  if (forfeit) return forfeitWords(forfeit);
  if (controller.retrying === game.ply) {
    return controller.studied ? retryWords(controller.studied) : `${mover} goes again.`;
  }
  if (controller.studied || (controller.awaitsComputer && judge(game.ply)?.grade)) return "";
  if (controller.awaitsComputer) return `${mover} is paused.`;
  if (board.phase === "setup") {
    if (controller.setup.length === 0) return `${mover} sets up: pick a pit to lift.`;
    if (inHand(controller) === 0) return "All placed. Confirm, or take one back.";
    return `${counted(inHand(controller), "seed")} in hand: pick any pit.`;
  }
  if (settings.following && settings.following !== board.mover) {
    return `Enter the move that ${mover} made.`;
  }
  const swap = board.choices.includes("swap") ? ", or to swap sides" : "";
  const waits = settings.exploring ? " In the explorer you move for both sides." : "";
  return feedingWords(board) || `${mover} to move${swap}.${waits}`;
}

/** @param {Board} board */
function quietMoves({ variant, phase, no_capture_limit: limit, moves_since_capture: quiet }) {
  if (phase !== "play" || limit === null || quiet === null) return "";
  // Togyzkumalak's limit is hardly ever reached.
  if (variant === "togyzkumalak" && quiet < limit / 2) return "";
  return `${quiet} of ${counted(limit, "move")} without a capture`;
}
