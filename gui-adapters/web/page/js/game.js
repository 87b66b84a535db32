// A game's moves and the boards that they lead to, with a cursor for stepping through them.

import { ask } from "./server.js";

/** @import { Board, Position, Questions, Score } from "./types.js" */

export class Game {
  /** @type {(number | null)[]} For each move, the final lead its player expected, at 100 a seed. */
  forecasts = [];

  /** @param {Questions["open"][1]} opened */
  constructor({ rules, fen, moves, boards }) {
    this.rules = rules;
    this.fen = fen;
    this.moves = moves;
    /** The start, then the board after each move. */
    this.boards = boards;
    /** How many of the moves have been made on the board that is shown. */
    this.cursor = moves.length;
  }

  /**
   * @param {Score} score
   * @param {(number | null)[]} [forecasts]
   */
  static async open(score, forecasts = []) {
    const game = new Game(await ask("open", { game: score }));
    game.forecasts = game.moves.map((_, ply) => forecasts[ply] ?? null);
    return game;
  }

  get board() {
    return this.boards[this.cursor];
  }

  /** @returns {Position} */
  get position() {
    return { rules: this.rules, fen: this.board.fen };
  }

  get atEnd() {
    return this.cursor === this.moves.length;
  }

  /**
   * @param {number} [length] How many moves to include.
   * @returns {Required<Score>}
   */
  score(length = this.moves.length) {
    return { rules: this.rules, fen: this.fen, moves: this.moves.slice(0, length) };
  }

  /**
   * Makes a move at the cursor, in place of any that followed.
   * @param {string} move
   * @param {Board} after
   * @param {number | null} forecast
   */
  push(move, after, forecast) {
    this.moves.splice(this.cursor, Infinity, move);
    this.forecasts.splice(this.cursor, Infinity, forecast);
    this.boards.splice(++this.cursor, Infinity, after);
  }
}
