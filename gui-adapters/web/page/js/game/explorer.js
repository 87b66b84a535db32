// The explorer's state: the turns of the position on the board, and the sequel of each as it is wanted.

import { Latest } from "../latest.js";
import { ask } from "../server.js";
import { complaint } from "../words/errors.js";

/** @import { ListedTurn, Position } from "../types.js" */
/** @import { Controller } from "./controller.js" */

/** So that stepping back needs no search. */
const MOST_KEPT = 200;

export class Explorer {
  /** @type {ListedTurn[] | null} The best first, once they are known. */
  turns = null;
  problem = "";
  #controller;
  /** @type {Map<string, ListedTurn[]>} */
  #known = new Map();
  /** @type {Set<ListedTurn>} Those in sight. A sequel takes searches, so no other is fetched. */
  #wanted = new Set();
  #task = new Latest();
  #wake = () => {};
  /** The position that the turns are of, as JSON. */
  #key = "";

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
    controller.watch(() => {
      const { game, settings } = controller;
      const key = settings.exploring ? JSON.stringify(game.position) : "";
      if (key !== this.#key) this.#begin(key);
    });
  }

  /** Whether a turn in sight has yet to get its sequel. */
  get isBusy() {
    return !this.problem && this.#next() !== undefined;
  }

  /**
   * @param {ListedTurn} turn
   * @param {boolean} isWanted
   */
  want(turn, isWanted) {
    if (isWanted) this.#wanted.add(turn);
    else this.#wanted.delete(turn);
    this.#wake();
  }

  #next() {
    const isDue = (/** @type {ListedTurn} */ turn, /** @type {number} */ rank) =>
      turn.outcome && turn.replies === undefined && (rank === 0 || this.#wanted.has(turn));
    return this.turns?.find(isDue);
  }

  /** @param {string} key */
  async #begin(key) {
    const signal = this.#task.restart();
    const { position, board } = this.#controller.game;
    [this.#key, this.turns, this.problem] = [key, this.#known.get(key) ?? null, ""];
    this.#wanted.clear();
    if (!key || ["over", "setup"].includes(board.phase)) return;
    try {
      if (!this.turns) await this.#fetchTurns(position, signal);
      for (;;) await this.#fetchSequel(position, signal);
    } catch (error) {
      if (signal.aborted) return;
      this.problem = `${complaint(error, "The explorer stopped")} Open it again to go on.`;
      this.#controller.changed();
    }
  }

  /**
   * @param {Position} position
   * @param {AbortSignal} signal
   */
  async #fetchTurns(position, signal) {
    this.turns = await ask("turns", { position }, signal);
    // Estimates are not kept: the next try may find the proof.
    if (this.turns.every(({ outcome }) => outcome)) this.#known.set(this.#key, this.turns);
    if (this.#known.size > MOST_KEPT) this.#known.delete([...this.#known.keys()][0]);
    this.#controller.changed();
  }

  /**
   * Fetches the next that is due, or waits for a change in what is wanted.
   * @param {Position} position
   * @param {AbortSignal} signal
   */
  async #fetchSequel(position, signal) {
    signal.throwIfAborted();
    const turn = this.#next();
    if (!turn?.outcome) return new Promise((resolve) => (this.#wake = () => resolve(undefined)));
    const request = { position, turn: turn.moves, outcome: turn.outcome, line: turn.line.flat() };
    Object.assign(turn, await ask("sequel", request, signal));
    return this.#controller.changed();
  }
}
