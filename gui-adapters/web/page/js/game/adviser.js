// Decides when advice and values are due, fetches them, and drops them once they are out of date.

import { Latest } from "../latest.js";
import { complaint } from "../words/errors.js";
import { cachedSearch } from "./search-cache.js";
import { locate, readMove } from "./places.js";
import { Plan } from "./plan.js";

/** @import { Value } from "../types.js" */
/** @import { Ply } from "./game.js" */
/** @import { Controller } from "./controller.js" */

export class Adviser {
  /** @type {Plan | null} */
  plan = null;
  #controller;
  /** @type {{position: string, values: Value[]} | null} */
  #values = null;
  /** Whether advice has been asked for, and waits for a move to end. */
  #isDue = false;
  /** @type {Ply | null} Where advice last failed. It is not retried until a person asks. */
  #failedAt = null;
  #planTask = new Latest();
  #valuesTask = new Latest();

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
    controller.watch(() => this.#update());
    controller.watchSettled(
      () => controller.settings.values && [controller.game.position, this.#options("wise")],
      () => this.#fetchValues(),
    );
  }

  /** The advice for each move of the rest of the turn, as far as it is known. */
  get turn() {
    return this.plan?.from(this.#controller.game.position) ?? [];
  }

  /** What each move is worth, if values are on. */
  get values() {
    const { game, settings } = this.#controller;
    const isCurrent = settings.values && this.#values?.position === JSON.stringify(game.position);
    return (isCurrent && this.#values?.values) || [];
  }

  /** Advises the side to move, as soon as the current move is made. The computer waits. */
  request() {
    const controller = this.#controller;
    this.#isDue = true;
    this.#failedAt = null;
    controller.skip();
    controller.choose({ paused: controller.settings.paused || !controller.awaitsPerson });
  }

  #update() {
    const controller = this.#controller;
    const { game, settings } = controller;
    if (this.plan && !this.plan.covers(game.position)) this.#drop();
    if (this.#isDue && controller.activity === "sowing") controller.skip();
    if (controller.activity !== "idle") return;

    if (this.plan && !this.#suits(this.plan)) {
      this.#drop();
      this.#isDue = true;
    }
    const isOurTurn = settings.following === game.board.mover && this.#failedAt !== game.ply;
    const isWanted = this.#isDue || (isOurTurn && controller.retrying !== game.ply);
    this.#isDue = false;
    if (isWanted && !this.plan && game.board.phase !== "over") this.#begin();
  }

  /**
   * Whether a plan is of the seat's level, and in a setup starts from the pit that is lifted.
   * @param {Plan} plan
   */
  #suits({ options }) {
    const { seat, setup } = this.#controller;
    if (options.level !== seat.level) return false;
    if (setup.length === 0) return options.only === undefined;
    return this.#advisesLifted() || options.only === String(locate(setup[0]).number);
  }

  #advisesLifted() {
    const { game, setup } = this.#controller;
    return readMove(game.board, this.turn[0]?.move ?? "").from === setup[0];
  }

  /** @param {Plan["options"]["level"]} level */
  #options(level) {
    const [lifted] = this.#controller.setup;
    if (this.plan?.options.level === level) return this.plan.options;
    return { level, only: lifted && String(locate(lifted).number) };
  }

  async #begin() {
    const controller = this.#controller;
    const { position, board } = controller.game;
    const signal = this.#planTask.restart();
    this.plan = new Plan(position, this.#options(controller.seat.level));
    try {
      await this.plan.search(board, signal, () => controller.changed());
    } catch (error) {
      if (signal.aborted) return;
      this.#drop();
      this.#failedAt = controller.game.ply;
      controller.problem = `${complaint(error, "No advice")} Press Advice to try again.`;
      controller.changed();
    }
  }

  #drop() {
    this.#planTask.restart();
    this.plan = null;
  }

  async #fetchValues() {
    const signal = this.#valuesTask.restart();
    const controller = this.#controller;
    const { position, board } = controller.game;
    this.#values = null;
    if (!controller.settings.values || board.phase === "over") return;
    try {
      const { values } = await cachedSearch(position, this.#options("wise"), signal);
      if (!signal.aborted) this.#values = { position: JSON.stringify(position), values };
    } catch (error) {
      if (signal.aborted) return;
      controller.problem = `${complaint(error, "No values")} Press Values to try again.`;
      controller.settings.values = false;
    }
    controller.changed();
  }
}
