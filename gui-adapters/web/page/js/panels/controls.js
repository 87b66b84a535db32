// The buttons under the board: undo and redo, laps, and the computer's pace.

import { byId, enable, find, onPress, show } from "../dom.js";
import { hasRelay, lapsOf } from "../game/laps.js";
import { SIDES } from "../game/places.js";

/** @import { Settings } from "../game/settings.js" */
/** @import { Table } from "../game/table.js" */

/** @param {Table} table */
export function mountControls(table) {
  mountUndo(table);
  mountLaps(table);
  mountPace(table);
}

/** @param {Table} table */
function mountUndo(table) {
  for (const [id, direction] of /** @type {const} */ ([
    ["undo", -1],
    ["redo", 1],
  ])) {
    onPress(id, () => table.goTo(turnAway(table, direction) ?? table.game.ply));
    table.watch(() => {
      enable(id, turnAway(table, direction) !== undefined);
      show(id, table.activity !== "laps" && table.setup.length === 0);
    });
  }
}

/**
 * The nearest position of the line, before or after this one, in which a person is to move.
 * @param {Table} table
 * @param {1 | -1} direction
 */
function turnAway(table, direction) {
  const { line, ply } = table.game;
  const people = SIDES.filter((side) => table.seatOf(side).player === "person");
  let number = ply.number + direction;
  const isComputers = () => people.length > 0 && !people.includes(line[number].board.mover);
  while (line[number + direction] && isComputers()) number += direction;
  return line[number];
}

/** @param {Table} table */
function mountLaps(table) {
  const turnLap = (/** @type {number} */ by) => {
    table.lap += by;
    if (table.last && table.lap <= lapsOf(table.last).length) table.changed();
    else table.skip();
  };
  onPress("skip", () => table.skip());
  onPress("show-laps", () => {
    table.stepLaps();
    byId("next-lap").focus({ preventScroll: true });
  });
  onPress("previous-lap", () => turnLap(-1));
  onPress("next-lap", () => turnLap(1));

  table.watch(() => {
    const { activity, last, lap } = table;
    const isStepping = activity === "laps";
    show("skip", isStepping || activity === "sowing");
    show("show-laps", !isStepping && last !== null && hasRelay(last.steps));
    for (const id of ["previous-lap", "next-lap"]) show(id, isStepping);
    for (const id of ["ask-advice", "show-values"]) show(id, !isStepping && !isFinished(table));
    enable("previous-lap", lap > 0);
  });
}

/** @param {Table} table */
function isFinished({ game, activity }) {
  return game.board.phase === "over" && activity === "idle";
}

/** @param {Table} table */
function mountPace(table) {
  const speed = find("#speed", HTMLSelectElement);
  const isHeld = () => table.settings.paused || table.awaitsComputer;

  onPress("resume", () => table.resume());
  onPress("pause", () => (isHeld() ? table.resume() : table.choose({ paused: true })));
  onPress("step", () => {
    table.settings.paused = true;
    table.step();
  });
  speed.addEventListener("change", () => {
    table.choose({ speed: /** @type {Settings["speed"]} */ (speed.value) });
  });

  table.watch(() => {
    const hasComputer = SIDES.some((side) => table.seatOf(side).player !== "person");
    for (const id of ["pause", "step"]) show(id, hasComputer);
    show("resume", table.awaitsComputer);
    enable("step", table.awaitsComputer);
    byId("pause").ariaPressed = String(isHeld());
    speed.value = table.settings.speed;
  });
}
