// A game tree to expand, with values backed up and the branches that alpha-beta skips marked.

import { BoardView } from "../board/board-view.js";
import { byId, make, say, terseButton } from "../dom.js";
import { Latest } from "../latest.js";
import { ask } from "../server.js";
import { capital, counted } from "../words/names.js";
import { explainNode, finding } from "../words/search.js";

/** @import { Rules, Tree, TreeNode } from "../types.js" */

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
    const open = new Set(
      isSmall ? all : [root, ...root.children.filter(({ move }) => move === root.best)],
    );
    this.#shown = { tree, rules, open, chosen: root };
    const cut = depth < wanted ? `Drawn only ${counted(depth, "move")} deep. ` : "";
    const key =
      "Values are South's store less North's. South ▲ picks the greatest, North ▼ the least.";
    say(
      "tree-note",
      `${cut}${key} ✂ marks pruning, which can leave only a bound: ≤ is at most, ≥ at least. Pick a position to open it.`,
    );
    this.#draw();
    this.#frame.scrollLeft = (this.#frame.scrollWidth - this.#frame.clientWidth) / 2;
  }

  #draw() {
    if (!this.#shown) return;
    const { tree, chosen, rules } = this.#shown;
    this.#frame.replaceChildren(make("ul", "", this.#branch(tree.root, null)));
    say("node-story", explainNode(chosen, this.#pruning));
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
    const isBest = parent !== null && finding(parent, this.#pruning).best === node;
    const isPruned = this.#pruning && node.pruned;
    const name = node.move === null ? "now" : node.move.replace(/^\d/, "pit $&");
    const turn = isLeaf ? "" : node.mover === "south" ? "▲" : "▼";
    const { sign, spoken } = finding(node, this.#pruning);

    const hidesCuts = this.#pruning && !isOpen && !isPruned && family(node).some((n) => n.pruned);
    const facts = [
      `${name}, value ${spoken}`,
      !isLeaf && `${capital(node.mover)} to move`,
      isBest && "best",
      isPruned && "pruned",
      hidesCuts && "has pruned moves",
    ];
    const button = terseButton(
      isLeaf ? "" : node.mover,
      facts.filter(Boolean).join(", "),
      make("small", "", name),
      make("b", "", turn, sign),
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
