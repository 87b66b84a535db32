// A game with variations as text. As in chess's PGN, each follows the move that it replaces, in
// brackets: `3 6 (1 2) 2`.

/** @import { Ply } from "./game.js" */

/**
 * @typedef {object} MoveTree
 * @property {string[]} moves
 * @property {{at: number, tree: MoveTree}[]} variations Each replaces the move with index `at`.
 */

/**
 * The moves that follow a position.
 * @param {Ply} start
 * @returns {string}
 */
export function writeMovetext(start) {
  const words = [];
  for (let ply = start; ply.children.length > 0; ply = ply.children[0]) {
    const [next, ...others] = ply.children;
    const variations = others.map((other) => `${other.move} ${writeMovetext(other)}`.trim());
    words.push(next.move, ...variations.map((variation) => `(${variation})`));
  }
  return words.join(" ");
}

/**
 * @param {string} text
 * @returns {MoveTree}
 */
export function readMovetext(text) {
  /** @type {MoveTree[]} The game, then each variation that is still open. */
  const open = [{ moves: [], variations: [] }];
  for (const word of text.match(/[()]|[^\s()]+/g) ?? []) {
    const { moves, variations } = open[open.length - 1];
    if (word === "(" && moves.length > 0) {
      const tree = { moves: [], variations: [] };
      variations.push({ at: moves.length - 1, tree });
      open.push(tree);
    } else if (word === ")" && open.length > 1) open.pop();
    else moves.push(word);
  }
  if (open.length > 1) throw new Error("a bracket is never closed");
  return open[0];
}

/**
 * The text up to the variation in which it breaks off, if it does.
 * @param {string} text
 */
export function finishedPart(text) {
  const open = [];
  for (const { 0: bracket, index } of text.matchAll(/[()]/g)) {
    if (bracket === "(") open.push(index);
    else open.pop();
  }
  return text.slice(0, open[0]);
}
