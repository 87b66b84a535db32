// The review: its buttons, its summary, and the way from one mistake to the next.

import { actionButton, byId, enable, find, make, onPress, say, show } from "../dom.js";
import { SIDES } from "../game/places.js";
import { GRADES, needsValues, reviewedLine, summarise, turningPoint } from "../game/review.js";
import { capital } from "../words/names.js";
import { certaintyWords, openingWords, turningWords } from "../words/review.js";

/** @import { Controller } from "../game/controller.js" */
/** @import { Ply } from "../game/game.js" */
/** @import { Reviewer } from "../game/review.js" */
/** @import { Side } from "../types.js" */

/**
 * @param {Controller} controller
 * @param {Reviewer} reviewer
 * @param {() => void} onReviewed Called when a review ends, or the person claims a side.
 */
export function mountReview(controller, reviewer, onReviewed) {
  const progress = find("#review-progress", HTMLProgressElement);
  /** @type {{ply: Ply, words: string} | null} What the review said, while the board stays there. */
  let opening = null;
  /** @type {Ply | null} The reviewed player's mistake that was last on the board. */
  let latest = null;

  /** Goes to the costliest mistake. */
  function open() {
    const { mistakes, sides, people, ownSide } = reviewer;
    const words = openingWords(sides, mistakes, turningPoint(reviewedLine(controller.game)));
    const offer =
      people.length > 0 && !ownSide ? " If this game is yours, press Me in the summary." : "";
    opening = { ply: mistakes[0] ?? controller.game.ply, words: words + offer };
    if (mistakes.length > 0) controller.goTo(mistakes[0]);
    else controller.changed();
  }

  async function review() {
    const { ply } = controller.game;
    if (!(await reviewer.run())) return;
    onReviewed();
    // A person who has moved on meanwhile is left there.
    if (controller.game.ply === ply && controller.activity === "idle") open();
  }

  for (const id of ["review", "review-finished"]) onPress(id, review);
  onPress("stop-review", () => reviewer.stop());
  onPress("next-mistake", () => {
    const { mistakes } = reviewer;
    const next = mistakes.findIndex((mistake) => mistake === latest) + 1;
    controller.goTo(mistakes[next % mistakes.length]);
  });

  controller.watch(() => {
    const { game, activity } = controller;
    const { isRunning, mistakes } = reviewer;
    const current = controller.studied ?? game.ply;
    if (mistakes.includes(current)) latest = current;
    if (opening?.ply !== game.ply || controller.studied) opening = null;

    const left = game.line.filter(needsValues).length;
    const canStart = !isRunning && game.line.length > 1;
    for (const id of ["review", "review-finished"]) enable(id, canStart);
    enable("stop-review", isRunning);
    const isOpened = !game.isInPlay && game.atEnd && !game.departure && game.ply !== game.root;
    const hasEnded = game.board.phase === "over" || (isOpened && game.board.phase !== "setup");
    show("review-finished", hasEnded && (activity === "idle" || isRunning));
    progress.hidden = !isRunning;
    progress.value = 1 - left / game.line.length;
    const status = `Reviewing the game: ${Math.floor(100 * progress.value)}%`;
    say("review-status", isRunning ? status : "");
    say("review-opening", opening?.words ?? "");
    enable("next-mistake", mistakes.length > 0);
  });
  for (const side of SIDES) mountCard(controller, reviewer, side, open, onReviewed);
  controller.watch(() => {
    const line = reviewedLine(controller.game);
    show("review-summary", line.length > 0);
    const isWhole = line.length > 0 && !line.some(needsValues);
    say(
      "turning-point",
      isWhole ? `${turningWords(turningPoint(line))} ${certaintyWords(line)}` : "",
    );
  });
}

/**
 * A side's figures, under a button that makes it the reviewed player and one that claims it.
 * @param {Controller} controller
 * @param {Reviewer} reviewer
 * @param {Side} side
 * @param {() => void} onChoose
 * @param {() => void} onClaim
 */
function mountCard(controller, reviewer, side, onChoose, onClaim) {
  const name = actionButton("", () => {
    reviewer.chooseSide(side);
    onChoose();
  });
  const claim = actionButton("Me", () => {
    if (!reviewer.people.includes(side)) return;
    reviewer.claimSide(side);
    onClaim();
    onChoose();
  });
  claim.ariaLabel = claim.title = `Me: keep ${capital(side)}'s game and mistakes in my progress`;
  const heading = make("div", "player", name, claim);
  const [figure, errors] = [make("b"), make("ul")];
  const card = make("div", side, heading, make("p", "", figure, " accuracy"), errors);
  byId("review-summary").append(card);

  const figures = () => summarise(reviewedLine(controller.game), side);
  controller.watchSettled(
    () => [
      controller.game.names[side],
      figures(),
      reviewer.sides,
      reviewer.people,
      reviewer.ownSide,
    ],
    () => {
      const { accuracy, counts } = figures();
      name.textContent = controller.game.names[side] || capital(side);
      name.ariaLabel = name.title = `Study the mistakes of ${name.textContent}`;
      name.ariaPressed = String(String(reviewer.sides) === side);
      claim.ariaPressed = String(reviewer.ownSide === side);
      claim.ariaDisabled = String(!reviewer.people.includes(side));
      figure.textContent = accuracy === null ? "–" : `${Math.round(accuracy)}%`;
      const items = GRADES.map(({ name, plural }, index) => {
        const count = counts[index];
        return make("li", count > 0 ? name : "", `${count} ${count === 1 ? name : plural}`);
      });
      errors.replaceChildren(...items);
    },
  );
}
