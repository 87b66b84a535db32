// The "How it thinks" panel: asks for the search of the position on the board, and hands it on.

import { drawCounts } from "./counts-view.js";
import { byId, find, make, say } from "../dom.js";
import { EvaluationView } from "./evaluation-view.js";
import { Latest } from "../latest.js";
import { ask } from "../server.js";
import { TreeView } from "./tree-view.js";
import { complaint } from "../words/errors.js";
import { counted } from "../words/names.js";

/** @import { Controller } from "../game/controller.js" */
/** @import { Position, Tree, Welcome } from "../types.js" */

/**
 * @param {Controller} controller
 * @param {Welcome} limits
 */
export function mountTeaching(controller, { tree_depth: treeDepth, count_depth: countDepth }) {
  const slider = find("#depth", HTMLInputElement);
  const pruning = find("#pruning", HTMLInputElement);
  const [trees, evaluations] = [new TreeView(), new EvaluationView()];
  const asking = new Latest();

  slider.max = String(countDepth);
  slider.addEventListener("input", () => controller.choose({ depth: slider.valueAsNumber }));
  pruning.addEventListener("change", () => controller.choose({ pruning: pruning.checked }));

  controller.watch(() => {
    const { settings } = controller;
    settings.depth = Math.min(settings.depth, countDepth);
    slider.value = String(settings.depth);
    say("depth-shown", counted(settings.depth, "move"));
    pruning.checked = settings.pruning;
    trees.showPruning(settings.pruning);
  });

  controller.watchSettled(
    () => controller.settings.teaching && [controller.game.position, controller.settings.depth],
    () => {
      const signal = asking.restart();
      const { position, board } = controller.game;
      const { depth, teaching } = controller.settings;
      if (!teaching) return;
      const failed = (/** @type {string} */ id) => (/** @type {Error} */ error) => {
        if (!signal.aborted) byId(id).replaceChildren(make("p", "", complaint(error)));
      };
      trees.clear();
      if (board.phase === "setup") {
        byId("tree").append(make("p", "", "The setup has far too many moves to draw."));
      } else {
        deepestTree(position, Math.min(depth, treeDepth), signal).then(
          (tree) => trees.show(tree, position.rules, depth),
          failed("tree"),
        );
      }
      ask("counts", { position, depth }, signal).then(drawCounts, failed("counts"));
      ask("eval", { position }, signal).then(
        (evaluation) => evaluations.show(evaluation, board),
        failed("evaluation"),
      );
    },
  );
}

/**
 * The engine refuses a tree that is too large, so this settles for a shallower one.
 * @param {Position} position
 * @param {number} depth
 * @param {AbortSignal} signal
 * @returns {Promise<Tree>}
 */
function deepestTree(position, depth, signal) {
  return ask("tree", { position, depth }, signal).catch((error) => {
    if (depth === 1) throw error;
    return deepestTree(position, depth - 1, signal);
  });
}
