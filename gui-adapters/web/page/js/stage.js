// The board that is played on: what it shows for each state of the table, and what a click does.

import { BoardView } from "./board-view.js";
import { byId } from "./dom.js";
import { SIDES, locate, pitOf, readMove, storeOf } from "./places.js";
import { makeHand } from "./seeds.js";
import { arrange, inHand, withSetup } from "./setup.js";
import { BEATS, actOut } from "./sowing.js";
import { haul } from "./words.js";

/** @import { Marks } from "./board-view.js" */
/** @import { Hints } from "./hints.js" */
/** @import { Table } from "./table.js" */
/** @import { Place } from "./types.js" */

/**
 * @param {Table} table
 * @param {Hints} hints
 */
export function mountStage(table, hints) {
  const view = new BoardView(byId("board"), {
    upright: true,
    onPick: (place) => pick(table, place),
  });
  const hand = makeHand();
  /** Whether the view holds the seeds of a setup that was made by hand. */
  let arranged = false;
  table.perform = ({ before, steps }, skip) => {
    const { game, settings } = table;
    const { from } = readMove(before, game.moves[game.cursor - 1]);
    view.show(arranged ? { ...game.board, nki: [] } : before, { origin: from }, settings.near);
    return actOut(view, before, steps, BEATS[settings.speed], skip);
  };
  table.watch(() => {
    byId("table").dataset.activity = table.activity;
    if (table.activity === "sowing") return;
    arranged = table.setup.length > 0;
    const marks = { ...traces(table), ...hints.marks, playable: playable(table) };
    view.show(withSetup(table), marks, table.settings.near);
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

/**
 * What the last move left behind.
 * @param {Table} table
 * @returns {Marks}
 */
function traces({ game, last, setup }) {
  const ply = game.cursor - 1;
  return {
    origin: setup[0] ?? (ply < 0 ? null : readMove(game.boards[ply], game.moves[ply]).from),
    captured: last ? haul(last.before, last.steps).pits : [],
  };
}
