// A game tree to expand, with values backed up and the branches that alpha-beta skips marked.

import { BoardView } from "./board-view.js";
import { byId, make, say, terseButton } from "./dom.js";
import { Latest } from "./latest.js";
import { ask } from "./server.js";
import { capital, counted, signed, standing } from "./words.js";

/** @import { Rules, Tree, TreeNode } from "./types.js" */

/** A tree with at most this many leaves starts fully open. */
const FEW_LEAVES = 14;

export class TreeView {
  #frame = byId("tree");
  #board = new BoardView(byId("node-board"));
  #fetching = new Latest();
  #pruning = true;
  /** @type {{tree: Tree, rules: Rules, open: Set<TreeNode>, chosen: TreeNode} | null} */
  #shown = null;

  clear() {
    this.#fetching.restart();
    this.#shown = null;
    this.#frame.replaceChildren();
    say("tree-note", "");
    byId("node").hidden = true;
  }

  /** @param {boolean} on */
  showPruning(on) {
    if (on === this.#pruning) return;
    this.#pruning = on;
    this.#draw();
  }

  /**
   * @param {Tree} tree
   * @param {Rules} rules
   * @param {number} wanted The depth that was asked for.
   */
  show(tree, rules, wanted) {
    const { root, depth } = tree;
    const all = family(root);
    const isSmall = all.filter(({ children }) => children.length === 0).length <= FEW_LEAVES;
    const open = new Set(isSmall ? all : [root, ...root.children.filter(isBestOf(root))]);
    this.#shown = { tree, rules, open, chosen: root };
    const cut = depth < wanted ? `Drawn only ${counted(depth, "move")} deep. ` : "";
    const key =
      "Values are South's store less North's. South ▲ picks the greatest, North ▼ the least.";
    say("tree-note", `${cut}${key} ✂ marks pruning. Pick a position to open it.`);
    this.#draw();
    this.#frame.scrollLeft = (this.#frame.scrollWidth - this.#frame.clientWidth) / 2;
  }

  #draw() {
    if (!this.#shown) return;
    const { tree, chosen, rules } = this.#shown;
    this.#frame.replaceChildren(make("ul", "", this.#branch(tree.root, null)));
    say("node-story", explain(chosen, this.#pruning));
    ask("open", { game: { rules, fen: chosen.fen } }, this.#fetching.restart()).then(
      ({ boards }) => {
        this.#board.show(boards[0]);
        byId("node").hidden = false;
      },
      () => {},
    );
  }

  /**
   * @param {TreeNode} node
   * @param {TreeNode | null} parent
   * @returns {HTMLElement}
   */
  #branch(node, parent) {
    const isOpen = this.#shown?.open.has(node) ?? false;
    const isLeaf = node.children.length === 0;
    const isBest = parent !== null && isBestOf(parent)(node);
    const isPruned = this.#pruning && node.pruned;
    const name = node.move === null ? "now" : node.move.replace(/^\d/, "pit $&");
    const turn = isLeaf ? "" : node.mover === "south" ? "▲" : "▼";
    const value = signed(node.value);

    const hidesCuts = this.#pruning && !isOpen && !isPruned && family(node).some((n) => n.pruned);
    const facts = [
      `${name}, value ${value}`,
      !isLeaf && `${capital(node.mover)} to move`,
      isBest && "best",
      isPruned && "pruned",
      hidesCuts && "has pruned moves",
    ];
    const button = terseButton(
      isLeaf ? "" : node.mover,
      facts.filter(Boolean).join(", "),
      make("small", "", name),
      make("b", "", turn, value),
      make("span", "scissors", isPruned || hidesCuts ? "✂" : ""),
    );
    if (!isLeaf) button.ariaExpanded = String(isOpen);
    if (node === this.#shown?.chosen) button.ariaCurrent = "true";
    button.addEventListener("click", () => this.#choose(node));

    const item = make("li", "", button);
    item.classList.toggle("best", isBest);
    item.classList.toggle("pruned", isPruned);
    if (isOpen && !isLeaf) {
      item.append(make("ul", "", ...node.children.map((child) => this.#branch(child, node))));
    }
    return item;
  }

  /** @param {TreeNode} node The first pick opens and explains it; the next closes it. */
  #choose(node) {
    if (!this.#shown) return;
    const { open, chosen } = this.#shown;
    if (node !== chosen || !open.delete(node)) open.add(node);
    this.#shown.chosen = node;
    this.#draw();
    /** @type {HTMLElement | null} */
    const button = this.#frame.querySelector("[aria-current]");
    button?.focus({ preventScroll: true });
    button?.scrollIntoView({ block: "nearest", inline: "center" });
  }
}

/**
 * @param {TreeNode} node
 * @returns {TreeNode[]}
 */
function family(node) {
  return [node, ...node.children.flatMap(family)];
}

/** @param {TreeNode} parent */
function isBestOf(parent) {
  return (/** @type {TreeNode} */ child) => child.move === parent.best;
}

/**
 * @param {TreeNode} node
 * @param {boolean} pruning
 */
function explain(node, pruning) {
  const { value, mover, children, best } = node;
  const values = children.map((child) => signed(child.value)).join(", ");
  const choice = `${mover === "south" ? "greatest" : "least"} of ${values}`;
  const minimax =
    best === null
      ? `The ${node.over ? "game is over" : "search stops"} here, with ${lead(value)}.`
      : `${capital(mover)} takes the ${choice}: ${signed(value)}, by ${best.replace(/^\d/, "pit $&")}.`;
  return pruning ? `${minimax} ${explainPruning(node)}` : minimax;
}

/** @param {number} value */
function lead(value) {
  return value === 0 ? "the stores level" : standing(value);
}

/** @param {TreeNode} node */
function explainPruning({ pruned, children, alpha, beta, returned, mover }) {
  if (pruned) return "Alpha-beta never comes here: it could not change the choice.";
  const skipped = children.filter((child) => child.pruned).length;
  const [other, secured] = mover === "south" ? ["North", beta] : ["South", alpha];
  if (skipped === 0 || returned === null || secured === null) return "";
  return (
    `Alpha-beta skips ${counted(skipped, "move")} here: ${capital(mover)} has found ` +
    `${signed(returned)}, and ${other} can already get ${signed(secured)} elsewhere, ` +
    "so has no reason to come this way."
  );
}
