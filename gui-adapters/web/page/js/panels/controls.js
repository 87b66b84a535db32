// The buttons under the board: undo and redo, laps, and the computer's pace.

import { byId, enable, find, onPress, show } from "../dom.js";
import { hasRelay, lapsOf } from "../game/laps.js";
import { SIDES } from "../game/places.js";

/** @import { Settings } from "../game/settings.js" */
/** @import { Controller } from "../game/controller.js" */

/** @param {Controller} controller */
export function mountControls(controller) {
  mountUndo(controller);
  mountLaps(controller);
  mountPace(controller);
}

/** @param {Controller} controller */
function mountUndo(controller) {
  for (const [id, direction] of /** @type {const} */ ([
    ["undo", -1],
    ["redo", 1],
  ])) {
    onPress(id, () => {
      const ply = adjacentTurn(controller, direction) ?? controller.game.ply;
      if (id === "undo") controller.undoTo(ply);
      else controller.goTo(ply);
    });
    controller.watch(() => {
      enable(id, adjacentTurn(controller, direction) !== undefined);
      show(id, controller.activity !== "laps" && controller.setup.length === 0);
    });
  }
}

/**
 * The nearest position of the line, before or after this one, in which a person is to move.
 * @param {Controller} controller
 * @param {1 | -1} direction
 */
function adjacentTurn(controller, direction) {
  const { line, ply } = controller.game;
  const people = SIDES.filter((side) => controller.seatOf(side).player === "person");
  let number = ply.number + direction;
  const isComputers = () => people.length > 0 && !people.includes(line[number].board.mover);
  while (line[number + direction] && isComputers()) number += direction;
  return line[number];
}

/** @param {Controller} controller */
function mountLaps(controller) {
  const turnLap = (/** @type {number} */ by) => {
    controller.lap += by;
    if (controller.last && controller.lap <= lapsOf(controller.last).length) controller.changed();
    else controller.skip();
  };
  onPress("skip", () => controller.skip());
  onPress("show-laps", () => {
    controller.stepLaps();
    byId("next-lap").focus({ preventScroll: true });
  });
  onPress("previous-lap", () => turnLap(-1));
  onPress("next-lap", () => turnLap(1));

  controller.watch(() => {
    const { activity, last, lap } = controller;
    const isStepping = activity === "laps";
    show("skip", isStepping || activity === "sowing");
    show("show-laps", !isStepping && last !== null && hasRelay(last.steps));
    for (const id of ["previous-lap", "next-lap"]) show(id, isStepping);
    for (const id of ["ask-advice", "show-values"])
      show(id, !isStepping && !isFinished(controller));
    enable("previous-lap", lap > 0);
  });
}

/** @param {Controller} controller */
function isFinished({ game, activity }) {
  return game.board.phase === "over" && activity === "idle";
}

/** @param {Controller} controller */
function mountPace(controller) {
  const speed = find("#speed", HTMLSelectElement);
  const isHeld = () => controller.settings.paused || controller.awaitsComputer;

  onPress("resume", () => controller.resume());
  onPress("pause", () => (isHeld() ? controller.resume() : controller.choose({ paused: true })));
  onPress("step", () => {
    controller.settings.paused = true;
    controller.problem = "";
    controller.step();
  });
  speed.addEventListener("change", () => {
    controller.choose({ speed: /** @type {Settings["speed"]} */ (speed.value) });
  });

  controller.watch(() => {
    const hasComputer = SIDES.some((side) => controller.seatOf(side).player !== "person");
    for (const id of ["pause", "step"]) show(id, hasComputer);
    show("resume", controller.awaitsComputer);
    enable("step", controller.awaitsComputer);
    byId("pause").ariaPressed = String(isHeld());
    speed.value = controller.settings.speed;
  });
}
