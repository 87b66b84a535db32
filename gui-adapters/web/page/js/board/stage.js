// The playing board: what it shows in each state of the controller, and what a click does.

import { byId, onPress, say } from "../dom.js";
import { lapsOf } from "../game/laps.js";
import { SIDES, locate, opponent, pitOf, readMove, storeOf } from "../game/places.js";
import { BEATS } from "../game/settings.js";
import { BoardView } from "./board-view.js";
import { adviceMarks, mistakeTags, moveMarks } from "./marks.js";
import { isUpright, onTurn } from "./orientation.js";
import { makeHand } from "./seeds.js";
import { arrange, inHand, withSetup } from "./setup.js";
import { animateMove } from "./sowing.js";

/** @import { Adviser } from "../game/adviser.js" */
/** @import { Controller } from "../game/controller.js" */
/** @import { Place } from "../types.js" */

/**
 * @param {Controller} controller
 * @param {Adviser} adviser
 */
export function mountStage(controller, adviser) {
  const view = new BoardView(byId("board"), (place) => pick(controller, place));
  const hand = makeHand();
  /** Whether the view holds the seeds of a setup that was made by hand. */
  let arranged = false;

  onPress("flip", () => controller.choose({ near: opponent(controller.settings.near) }));
  onPress("stand", () => controller.choose({ upright: !isUpright(controller.settings) }));
  onTurn(() => controller.changed());

  controller.animate = (played, skip) => {
    const { game, settings } = controller;
    const { from } = readMove(played.before, game.ply.move);
    const before = arranged ? { ...game.board, nki: [] } : played.before;
    view.show(before, { origin: from }, settings.near);
    return animateMove(view, played, BEATS[settings.speed], skip);
  };
  controller.watch(() => {
    const { activity, last, lap, settings } = controller;
    byId("table").dataset.activity = activity;
    view.stand(isUpright(settings));
    say("stand", isUpright(settings) ? "Lay flat" : "Stand upright");
    if (activity === "sowing") return;
    if (activity === "laps" && last) {
      const laps = lapsOf(last);
      const { from, landing, board } = laps[lap - 1] ?? { from: laps[0].from, board: last.before };
      return view.show(board, { origin: from, landing }, settings.near);
    }
    arranged = controller.setup.length > 0;
    const marks = { ...moveMarks(controller), ...adviceMarks(controller, adviser) };
    marks.tags = { ...mistakeTags(controller), ...marks.tags };
    view.show(withSetup(controller), { ...marks, playable: playable(controller) }, settings.near);
    // In the setup the hand waits over the mover's store, where it hides nothing.
    hand.heap.resize(inHand(controller), controller.game.board.variant);
    if (hand.heap.size === 0) hand.element.remove();
    else view.at(storeOf(controller.game.board.mover)).element.append(hand.element);
  });
  return view;
}

/**
 * @param {Controller} controller
 * @param {Place} place
 */
function pick(controller, place) {
  if (controller.activity === "sowing") controller.skip();
  else if (!playable(controller).includes(place)) return;
  else if (controller.game.board.phase === "setup")
    arrange(controller, [...controller.setup, place]);
  else controller.play(String(locate(place).number));
}

/**
 * @param {Controller} controller
 * @returns {Place[]}
 */
function playable(controller) {
  const { board } = controller.game;
  if (!controller.awaitsPerson) return [];
  if (controller.setup.length === 0) {
    return board.choices.flatMap((choice) => readMove(board, choice).from ?? []);
  }
  if (inHand(controller) === 0) return [];
  return SIDES.flatMap((side) => board.rows[side].map((_, index) => pitOf(side, index + 1)));
}
