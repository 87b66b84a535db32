// The explorer's panel: what the position is worth, its turns, and the steps from turn to turn.

import { BoardView } from "../board/board-view.js";
import { moveMarks } from "../board/marks.js";
import { byId, copyOnPress, enable, find, onPress, say } from "../dom.js";
import { writeLink } from "../game/link.js";
import { lineText, positionWords } from "../words/explorer.js";
import { verdict } from "../words/names.js";
import { TurnList } from "./turn-list.js";

/** @import { Controller } from "../game/controller.js" */
/** @import { Explorer } from "../game/explorer.js" */
/** @import { Game, Ply } from "../game/game.js" */
/** @import { Board, ListedTurn } from "../types.js" */

/**
 * @param {Controller} controller
 * @param {Explorer} explorer
 */
export function mountExplorer(controller, explorer) {
  const list = new TurnList(
    ({ moves }) => controller.explore(moves),
    (turn, isInSight) => {
      explorer.want(turn, isInSight);
      byId("turns").ariaBusy = String(explorer.isBusy);
    },
  );
  const picture = new BoardView(byId("explorer-board"));
  const link = find("#explorer-link", HTMLInputElement);

  onPress("previous-turn", () => controller.goTo(turnStart(controller.game.ply)));
  onPress("next-turn", () => {
    const { game } = controller;
    if (game.atEnd) controller.explore(explorer.turns?.[0].moves ?? []);
    else controller.goTo(turnEnd(game));
  });
  onPress("add-line", () => {
    const [first, ...later] = bestLine(explorer.turns);
    controller.explore(first, later.flat());
  });
  copyOnPress("copy-explorer-link", link);

  controller.watch(() => {
    const { game, settings } = controller;
    if (!settings.exploring) return;
    const { turns, problem } = explorer;
    const played = game.line.slice(game.ply.number + 1).map(({ move }) => move);
    picture.show(game.board, moveMarks(controller), settings.near);
    list.show(game.board, turns, played);
    byId("turns").ariaBusy = String(explorer.isBusy);
    say("explorer-status", problem || status(game.board, turns));

    const isProven = turns?.every(({ outcome }) => outcome) ?? false;
    const line = lineText(bestLine(turns));
    say("explorer-line-name", line && (isProven ? "Perfect line:" : "Expected line:"));
    say("explorer-line-moves", line);
    enable("previous-turn", game.ply !== game.root);
    enable("next-turn", !game.atEnd || turns !== null);
    enable("add-line", turns !== null && !(isProven && turns[0].replies === undefined));
    const address = new URL(writeLink(game, settings), location.href).href;
    if (link.value !== address) link.value = address;
  });
}

/**
 * @param {Board} board
 * @param {ListedTurn[] | null} turns
 */
function status(board, turns) {
  const { winner, score } = verdict(board);
  if (board.phase === "over") return `The game is over. ${winner}: ${score}.`;
  if (board.phase === "setup") return "The setup has too many moves to list. Play it on the board.";
  return turns ? positionWords(board, turns) : "Solving…";
}

/**
 * The best turn and those that follow it.
 * @param {ListedTurn[] | null} turns
 */
function bestLine(turns) {
  if (!turns) return [];
  const [{ moves, whole, line }] = turns;
  return whole ? [moves, ...line] : [[...moves, ...(line[0] ?? [])], ...line.slice(1)];
}

/** @param {Ply} ply Gives where the turn of the move that led to it began. */
function turnStart(ply) {
  let start = ply.parent ?? ply;
  while (start.parent?.board.mover === start.board.mover) start = start.parent;
  return start;
}

/** @param {Game} game Gives where the mover's turn ends in the line, or else the line's end. */
function turnEnd({ line, ply }) {
  const later = line.slice(ply.number);
  return later.find(({ board }) => board.mover !== ply.board.mover) ?? later[later.length - 1];
}
