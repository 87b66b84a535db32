// The review's button and summary, and the judgement of the move on the board.

import { byId, enable, find, make, onPress, say, show } from "../dom.js";
import { SIDES } from "../game/places.js";
import { GRADES, Reviewer, judge, summarise, unweighed } from "../game/review.js";
import { judgementWords } from "../words/advice.js";
import { capital } from "../words/names.js";

/** @import { Game, Ply } from "../game/game.js" */
/** @import { Controller } from "../game/controller.js" */

/**
 * Puts the position before a mistake on the board, for a person to play.
 * @param {Controller} controller
 * @param {Ply} mistake
 */
export function retry(controller, { parent }) {
  if (parent) controller.goTo(parent, { retry: true });
  byId("screen").scrollIntoView({ block: "nearest" });
}

/** @param {Controller} controller */
export function mountReview(controller) {
  const reviewer = new Reviewer(controller);
  const progress = find("#review-progress", HTMLProgressElement);

  onPress("review", () => (reviewer.isRunning ? reviewer.stop() : reviewer.start()));
  onPress("review-finished", () => {
    if (!reviewer.isRunning) reviewer.start();
    byId("moves-panel").scrollIntoView({ block: "nearest" });
  });
  onPress("retry", () => retry(controller, controller.game.ply));
  onPress("next-mistake", () => {
    const mistakes = mistakesOf(controller.game);
    controller.goTo(
      mistakes.find(({ number }) => number > controller.game.ply.number) ?? mistakes[0],
    );
    byId("screen").scrollIntoView({ block: "nearest" });
  });

  controller.watch(() => {
    const { game, activity } = controller;
    const { parent, move, board } = game.ply;
    const left = unweighed(game).length;
    const canStart = left > 0 && game.line.length > 1;
    say("review", reviewer.isRunning ? "Stop the review" : "Review the game");
    enable("review", reviewer.isRunning || canStart);
    show("review-finished", board.phase === "over" && activity === "idle" && canStart);
    progress.hidden = !reviewer.isRunning;
    progress.value = 1 - left / game.line.length;
    show("next-mistake", mistakesOf(game).length > 0);

    const judgement = activity === "idle" ? judge(game.ply) : null;
    say("judgement", parent && judgement ? judgementWords(parent.board, move, judgement) : "");
    byId("judgement").className = judgement?.grade?.name ?? "";
    show("retry", Boolean(judgement?.grade));
  });
  const figures = () => SIDES.map((side) => summarise(reviewed(controller.game) ?? [], side));
  controller.watchSettled(
    () => [controller.game.names, figures()],
    () => drawSummary(controller.game),
  );
}

/**
 * The variation that is shown, if a review has been through it, or else the game. So a second try
 * leaves the game's figures standing.
 * @param {Game} game
 */
function reviewed({ line, mainLine, departure }) {
  const isWeighed = line.slice(departure?.number).some(({ values }) => values);
  const chosen = isWeighed ? line : mainLine;
  return chosen.some(judge) ? chosen : null;
}

/** @param {Game} game */
function mistakesOf(game) {
  return reviewed(game)?.filter((ply) => judge(ply)?.grade) ?? [];
}

/** @param {Game} game */
function drawSummary(game) {
  const line = reviewed(game);
  const cards = SIDES.map((side) => {
    const { accuracy, counts } = summarise(line ?? [], side);
    const errors = GRADES.map(({ name, plural }, index) => {
      const count = counts[index];
      return make("li", count > 0 ? name : "", `${count} ${count === 1 ? name : plural}`);
    });
    const figure = make("b", "", accuracy === null ? "–" : `${Math.round(accuracy)}%`);
    return make(
      "div",
      side,
      make("h3", "", game.names[side] || capital(side)),
      make("p", "", figure, " accuracy"),
      make("ul", "", ...errors),
    );
  });
  byId("review-summary").replaceChildren(...(line ? cards : []));
}
