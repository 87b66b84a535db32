// Forecasts for the computer's moves below full strength. Those levels add random noise to their own
// scores, so each move gets a short search at full strength, one at a time and in the background.

import { ask } from "../server.js";

/** @import { Controller } from "./controller.js" */

/** About a fortieth of a second. */
const NODES = 30_000;

/** @param {Controller} controller */
export function mountForecasts(controller) {
  let isSearching = false;
  controller.watch(async () => {
    const { game } = controller;
    const ply = !isSearching && game.line.findLast(({ needsForecast }) => needsForecast);
    if (!ply || !ply.parent) return;
    isSearching = true;
    ply.needsForecast = false;
    const scope = { only: ply.move, nodes: NODES };
    // The game goes on without a forecast, and the next move reports an engine that is failing.
    const [value] = await ask("values", { position: game.positionAt(ply.parent), scope }).catch(
      () => [],
    );
    if (value) [ply.forecast, ply.chances] = [value.centiseeds, value.wdl ?? null];
    isSearching = false;
    controller.changed();
  });
}
