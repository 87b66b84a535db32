// The buttons under the board: steps, undo and redo, laps, and the computer's pace. Each keeps its
// place, and is switched off when it does not apply, so that one press too many does nothing.

import { byId, enable, find, onPress, show } from "../dom.js";
import { hasRelay, lapsOf } from "../game/laps.js";
import { SIDES } from "../game/places.js";
import { RELAY_GAMES } from "../game/variants.js";

/** @import { Ply } from "../game/game.js" */
/** @import { Settings } from "../game/settings.js" */
/** @import { Controller } from "../game/controller.js" */

/** @param {Controller} controller */
export function mountControls(controller) {
  mountSteps(controller);
  mountUndo(controller);
  mountLaps(controller);
  mountPace(controller);
}

/** @param {Controller} controller */
function mountSteps(controller) {
  const jump = (/** @type {Ply | null | undefined} */ ply) => ply && controller.goTo(ply);
  onPress("to-start", () => jump(controller.game.root));
  onPress("back", () => jump(controller.game.ply.parent));
  onPress("forward", () => controller.replay());
  onPress("to-end", () => jump(controller.game.line.at(-1)));
  controller.watch(() => {
    const { game } = controller;
    for (const id of ["to-start", "back"]) enable(id, game.ply !== game.root);
    for (const id of ["forward", "to-end"]) enable(id, !game.atEnd);
  });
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
      enable(
        id,
        controller.setup.length === 0 && adjacentTurn(controller, direction) !== undefined,
      );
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
    if (controller.activity === "laps") return controller.skip();
    controller.stepLaps();
    byId("next-lap").focus({ preventScroll: true });
  });
  onPress("previous-lap", () => turnLap(-1));
  onPress("next-lap", () => turnLap(1));

  controller.watch(() => {
    const { game, activity, last, lap } = controller;
    const isStepping = activity === "laps";
    for (const id of ["previous-lap", "show-laps", "next-lap"]) {
      show(id, RELAY_GAMES.includes(game.rules.variant));
    }
    enable("skip", isStepping || activity === "sowing");
    enable("show-laps", last !== null && hasRelay(last.steps));
    enable("previous-lap", isStepping && lap > 0);
    enable("next-lap", isStepping);
    byId("show-laps").ariaPressed = String(isStepping);
    byId("next-lap").classList.toggle("primary", isStepping);
  });
}

/** @param {Controller} controller */
function mountPace(controller) {
  const speed = find("#speed", HTMLSelectElement);
  // Any other pause ends with the person's move, so on that turn Pause is still to be pressed.
  const isHeld = () => {
    const { paused, holdsPause } = controller.settings;
    return controller.awaitsComputer || holdsPause || (paused && !controller.awaitsPerson);
  };

  onPress("resume", () => controller.resume());
  onPress("pause", () =>
    isHeld() ? controller.resume() : controller.choose({ paused: true, holdsPause: true }),
  );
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
    enable("pause", hasComputer);
    show("resume", controller.awaitsComputer);
    enable("step", controller.awaitsComputer);
    byId("pause").ariaPressed = String(hasComputer && isHeld());
    speed.value = controller.settings.speed;
  });
}
