// Advice for a whole turn: a search for each move, for as long as the same side moves again.

import { ask } from "../server.js";
import { cachedSearch } from "./search-cache.js";
import { isSamePosition } from "./game.js";

/** @import { Advice, Board, Level, Position } from "../types.js" */

export class Plan {
  /** @type {Advice[]} For each of the positions, as far as the search has come. */
  #advice = [];
  #positions;
  isComplete = false;

  /**
   * @param {Position} position
   * @param {{level: Level, only?: string}} options
   */
  constructor(position, options) {
    this.#positions = [position];
    this.options = options;
  }

  /**
   * Whether the turn passes through this position.
   * @param {Position} position
   */
  covers(position) {
    return this.#indexOf(position) >= 0;
  }

  /**
   * The rest of the turn, as far as it is known.
   * @param {Position} position One that it covers.
   */
  from(position) {
    return this.#advice.slice(this.#indexOf(position));
  }

  /**
   * @param {Board} board The first position's.
   * @param {AbortSignal} signal
   * @param {() => void} onMove Called as each move is found.
   */
  async search(board, signal, onMove) {
    const { mover } = board;
    let [position] = this.#positions;
    while (!this.isComplete) {
      const advice = await cachedSearch(position, this.options, signal);
      ({ board } = await ask("play", { position, move: advice.move }, signal));
      position = { rules: position.rules, fen: board.fen };
      this.#advice.push(advice);
      this.isComplete = board.mover !== mover || board.phase === "over";
      if (!this.isComplete) this.#positions.push(position);
      onMove();
    }
  }

  /** @param {Position} position */
  #indexOf(position) {
    return this.#positions.findIndex((own) => isSamePosition(own, position));
  }
}
