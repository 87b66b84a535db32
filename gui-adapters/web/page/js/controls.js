// The buttons under the board: undo and redo, and the computer's pace.

import { byId, enable, find, onPress, say } from "./dom.js";
import { opponent } from "./places.js";

/** @import { Settings, Table } from "./table.js" */

/** @param {Table} table */
export function mountControls(table) {
  const speed = find("#speed", HTMLSelectElement);
  const isHeld = () => table.settings.paused || (table.awaitsComputer && !table.game.atEnd);

  onPress("undo", () => table.goTo(table.turnAway(-1) ?? 0));
  onPress("redo", () => table.goTo(table.turnAway(1) ?? table.game.cursor));
  onPress("skip", () => table.skip());
  onPress("swap", () => table.play("swap"));
  onPress("step", () => {
    table.settings.paused = true;
    table.step();
  });
  onPress("pause", () => {
    const paused = !isHeld();
    table.choose({ paused });
    // Resuming at an earlier move plays on from there.
    if (!paused && table.awaitsComputer) table.step();
  });
  onPress("flip", () => table.choose({ near: opponent(table.settings.near) }));
  speed.addEventListener("change", () => {
    table.choose({ speed: /** @type {Settings["speed"]} */ (speed.value) });
  });

  table.watch(() => {
    enable("undo", table.turnAway(-1) !== null);
    enable("redo", table.turnAway(1) !== null);
    enable("skip", table.activity === "sowing");
    enable("step", table.awaitsComputer);
    say("pause", isHeld() ? "Resume" : "Pause");
    byId("swap").hidden = !(table.awaitsPerson && table.game.board.choices.includes("swap"));
    speed.value = table.settings.speed;
  });
}
