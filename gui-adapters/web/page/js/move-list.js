// The moves of the game, to step through.

import { byId, enable, make, onPress, terseButton } from "./dom.js";
import { capital, moveName } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Table } from "./table.js" */
/** @import { Board } from "./types.js" */

/** @param {Table} table */
export function mountMoveList(table) {
  const list = byId("moves");
  /** @type {Board[]} The board after each listed move. */
  const listed = [];

  onPress("to-start", () => table.goTo(0));
  onPress("back", () => table.goTo(table.game.cursor - 1));
  onPress("forward", () => table.replay());
  onPress("to-end", () => table.goTo(table.game.moves.length));

  table.watch(() => {
    const { game } = table;
    for (const id of ["to-start", "back"]) enable(id, game.cursor > 0);
    for (const id of ["forward", "to-end"]) enable(id, !game.atEnd);

    // Only the entries that changed are made again, which keeps the focus and a long game quick.
    while (listed.length > 0 && listed.at(-1) !== game.boards[listed.length]) {
      listed.pop();
      list.lastChild?.remove();
    }
    while (listed.length < game.moves.length) {
      const ply = listed.push(game.boards[listed.length + 1]);
      list.append(entry(game, ply, () => table.goTo(ply)));
    }

    const previous = list.querySelector("[aria-current]");
    const current = list.children[game.cursor - 1]?.querySelector("button");
    if (current === previous) return;
    previous?.removeAttribute("aria-current");
    if (!current) return;
    current.ariaCurrent = "step";
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
  });
}

/**
 * @param {Game} game
 * @param {number} ply From 1.
 * @param {() => void} visit
 */
function entry({ boards, moves }, ply, visit) {
  const [before, move] = [boards[ply - 1], moves[ply - 1]];
  const { mover } = before;
  const gain = move === "swap" ? 0 : boards[ply].stores[mover] - before.stores[mover];
  const words = `Move ${ply}, ${capital(mover)}: ${moveName(before, move)}`;
  const button = terseButton(
    mover,
    gain > 0 ? `${words}, gains ${gain}` : words,
    make("small", "", `${ply}`),
    make("b", "", `${capital(mover)[0]} ${move.replace(/:.*/, "…")}`),
    make("small", "", gain > 0 ? `+${gain}` : ""),
  );
  button.addEventListener("click", visit);
  return make("li", "", button);
}
