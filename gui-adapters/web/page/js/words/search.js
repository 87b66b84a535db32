// A node of the teaching tree in words. With pruning on, only what alpha-beta saw is used.

import { capital, counted, signed, standing } from "./names.js";

/** @import { TreeNode } from "../types.js" */

/**
 * What the search knows of a node: its value or a bound on it, and the move that gives that.
 * @param {TreeNode} node
 * @param {boolean} pruning
 */
export function finding(node, pruning) {
  const isVisited = pruning && node.returned !== null;
  const value = (isVisited ? node.returned : null) ?? node.value;
  const seen = isVisited ? node.children.filter(({ pruned }) => !pruned) : node.children;
  const bound = isVisited && hasCut(node) ? node.bound : "exact";
  const [mark, words] =
    bound === "upper" ? ["≤", "at most "] : bound === "lower" ? ["≥", "at least "] : ["", ""];
  return {
    seen,
    best: seen.find((child) => (isVisited ? child.returned : child.value) === value),
    sign: `${mark}${signed(value)}`,
    spoken: `${words}${signed(value)}`,
  };
}

/**
 * @param {TreeNode} node
 * @param {boolean} pruning
 */
export function explainNode(node, pruning) {
  const { value, mover, children, alpha, beta } = node;
  if (pruning && node.pruned) {
    return `Alpha-beta never comes here: it could not change the choice. Minimax finds ${signed(value)}.`;
  }
  const { seen, best, spoken } = finding(node, pruning);
  if (!best) {
    const lead = value === 0 ? "the stores level" : standing(value);
    return `The ${node.over ? "game is over" : "search stops"} here, with ${lead}.`;
  }
  const values = seen.map((child) => finding(child, pruning).sign).join(", ");
  const choice = best.move?.replace(/^\d/, "pit $&");
  const skipped = children.length - seen.length;
  const [other, secured] = mover === "south" ? ["North", beta] : ["South", alpha];
  if (skipped === 0 || secured === null) {
    const which = mover === "south" ? "greatest" : "least";
    return `${capital(mover)} takes the ${which} of ${values}: ${spoken}, by ${choice}.`;
  }
  return (
    `${capital(mover)}'s ${choice} gives ${finding(best, pruning).spoken}, so this position is ` +
    `worth ${spoken}. ${other} can already get ${signed(secured)} elsewhere, and gains nothing ` +
    `by coming this way. Alpha-beta skips ${counted(skipped, "move")} here.`
  );
}

/**
 * @param {TreeNode} node
 * @returns {boolean}
 */
function hasCut({ children }) {
  return children.some((child) => child.pruned || hasCut(child));
}
