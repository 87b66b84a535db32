// The board that is played on: what it shows for each state of the table, and what a click does.

import { byId, onPress, say } from "../dom.js";
import { lapsOf } from "../game/laps.js";
import { SIDES, locate, opponent, pitOf, readMove, storeOf } from "../game/places.js";
import { BEATS } from "../game/settings.js";
import { BoardView } from "./board-view.js";
import { adviceMarks, moveMarks } from "./marks.js";
import { isUpright, onTurn } from "./orientation.js";
import { makeHand } from "./seeds.js";
import { arrange, inHand, withSetup } from "./setup.js";
import { actOut } from "./sowing.js";

/** @import { Adviser } from "../game/adviser.js" */
/** @import { Table } from "../game/table.js" */
/** @import { Place } from "../types.js" */

/**
 * @param {Table} table
 * @param {Adviser} adviser
 */
export function mountStage(table, adviser) {
  const view = new BoardView(byId("board"), (place) => pick(table, place));
  const hand = makeHand();
  /** Whether the view holds the seeds of a setup that was made by hand. */
  let arranged = false;

  onPress("flip", () => table.choose({ near: opponent(table.settings.near) }));
  onPress("stand", () => table.choose({ upright: !isUpright(table.settings) }));
  onTurn(() => table.changed());

  table.perform = (played, skip) => {
    const { game, settings } = table;
    const { from } = readMove(played.before, game.ply.move);
    const before = arranged ? { ...game.board, nki: [] } : played.before;
    view.show(before, { origin: from }, settings.near);
    return actOut(view, played, BEATS[settings.speed], skip);
  };
  table.watch(() => {
    const { activity, last, lap, settings } = table;
    byId("table").dataset.activity = activity;
    view.stand(isUpright(settings));
    say("stand", isUpright(settings) ? "Lay flat" : "Stand upright");
    if (activity === "sowing") return;
    if (activity === "laps" && last) {
      const laps = lapsOf(last);
      const { from, landing, board } = laps[lap - 1] ?? { from: laps[0].from, board: last.before };
      return view.show(board, { origin: from, landing }, settings.near);
    }
    arranged = table.setup.length > 0;
    const marks = { ...moveMarks(table), ...adviceMarks(table, adviser) };
    view.show(withSetup(table), { ...marks, playable: playable(table) }, settings.near);
    // In the setup the hand waits over the mover's store, where it hides nothing.
    hand.heap.resize(inHand(table), table.game.board.variant);
    if (hand.heap.size === 0) hand.element.remove();
    else view.at(storeOf(table.game.board.mover)).element.append(hand.element);
  });
  return view;
}

/**
 * @param {Table} table
 * @param {Place} place
 */
function pick(table, place) {
  if (table.activity === "sowing") table.skip();
  else if (table.activity === "laps") byId("next-lap").click();
  else if (!playable(table).includes(place)) return;
  else if (table.game.board.phase === "setup") arrange(table, [...table.setup, place]);
  else table.play(String(locate(place).number));
}

/**
 * @param {Table} table
 * @returns {Place[]}
 */
function playable(table) {
  const { board } = table.game;
  if (!table.awaitsPerson) return [];
  if (table.setup.length === 0) {
    return board.choices.flatMap((choice) => readMove(board, choice).from ?? []);
  }
  if (inHand(table) === 0) return [];
  return SIDES.flatMap((side) => board.rows[side].map((_, index) => pitOf(side, index + 1)));
}
