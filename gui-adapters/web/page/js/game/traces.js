// Fetches what a move did when it was reached by a link or the list, and so not seen being made.

import { Latest } from "../latest.js";
import { ask } from "../server.js";

/** @import { Ply } from "./game.js" */
/** @import { Controller } from "./controller.js" */

/** @param {Controller} controller */
export function mountTraces(controller) {
  traceWhenShown(controller, () => controller.game.ply);
  traceWhenShown(controller, () => controller.answered);
}

/**
 * @param {Controller} controller
 * @param {() => Ply | null} shown
 */
function traceWhenShown(controller, shown) {
  const asking = new Latest();
  /** @type {Ply | null} */
  let seen = null;
  controller.watch(() => {
    const ply = shown();
    if (ply === seen) return;
    seen = ply;
    const signal = asking.restart();
    if (!ply?.parent || ply.steps) return;
    ask("play", { position: controller.game.positionAt(ply.parent), move: ply.move }, signal).then(
      ({ trace }) => {
        ply.steps = trace.steps;
        controller.changed();
      },
      // The board is right without it, and the next move tells of an engine that is failing.
      () => {},
    );
  });
}
