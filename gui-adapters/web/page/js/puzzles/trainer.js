// One go at a puzzle: the moves so far, what is right, and what happens next. The page is drawn
// from this state.

import { Latest } from "../latest.js";
import { ask } from "../server.js";
import { delay } from "../timing.js";
import { complaint } from "../words/errors.js";

/** @import { Attempt } from "../progress/entries.js" */
/** @import { Board, Played } from "../types.js" */
/** @import { Puzzle } from "./sources.js" */

/** @typedef {{board: Board, move: string, played: Played | null}} Stage A board, and the move to it. */

/**
 * What the trainer last had to say, about `move` where there is one.
 * @typedef {{kind: "start" | "solved" | "revealed"}
 *   | {kind: "right" | "wrong" | "hint", move: string, isFirst: boolean}
 *   | {kind: "problem", text: string}} Feedback
 */

/** Milliseconds before a reply, and before a wrong move is taken back. */
const [REPLY_MS, WRONG_MS] = [600, 1000];

export class Trainer {
  /** @type {Puzzle | null} */
  puzzle = null;
  /** @type {Stage[]} From the puzzle's position on. It is empty until that has been read. */
  line = [];
  /** The index of the stage that is shown. */
  cursor = 0;
  /** @type {"idle" | "waiting" | "sowing"} */
  activity = "idle";
  /** @type {Attempt["result"] | null} It is fixed by the first hint or wrong move. */
  result = null;
  /** @type {string[]} The moves at the end of the line that were tried, or that a hint ruled out. */
  ruledOut = [];
  /** @type {Feedback} */
  feedback = { kind: "start" };
  /** @type {(stage: Stage, skip: AbortSignal) => Promise<void>} Animates the move to a stage. */
  animate = async () => {};
  /** Called after every change. */
  changed = () => {};
  #onAttempt;
  #work = new Latest();
  #animation = new Latest();

  /** @param {(attempt: Attempt) => void} onAttempt Is told of each go once its result is fixed. */
  constructor(onAttempt) {
    this.#onAttempt = onAttempt;
  }

  get isDone() {
    return ["solved", "revealed"].includes(this.feedback.kind);
  }

  /** Whether the person is to find a move. */
  get isOpen() {
    return this.activity === "idle" && this.line.length > 0 && !this.isDone;
  }

  /** The moves that the person may still try. */
  get untried() {
    const choices = this.isOpen ? this.#end.board.choices : [];
    return choices.filter((move) => !this.ruledOut.includes(move));
  }

  /** The move that the next hint rules out: the most tempting first. */
  get nextHint() {
    const wrong = this.untried.filter((move) => !this.#isRight(move));
    return wrong.find((move) => move === this.puzzle?.trap) ?? wrong[0];
  }

  /** @param {Puzzle | null} puzzle */
  open(puzzle) {
    Object.assign(this, { puzzle, line: [], cursor: 0, result: null, ruledOut: [] });
    this.feedback = { kind: "start" };
    this.#run(async (signal) => {
      if (!puzzle) return;
      const { boards } = await ask("open", { game: puzzle.position }, signal);
      const board = boards[boards.length - 1];
      if (!puzzle.answers.every((move) => board.choices.includes(move))) {
        throw new Error("this puzzle's answer is no move of its position");
      }
      this.line = [{ board, move: "", played: null }];
    });
  }

  /** @param {string} move The person's. */
  play(move) {
    const [isRight, isFirst] = [this.#isRight(move), this.line.length === 1];
    const isLast = this.line.length === this.puzzle?.solution.length;
    // At once, so that leaving in the middle of the move changes nothing.
    if (!isRight || isLast) this.#record(isRight ? "solved" : "failed");
    this.#run(async (signal) => {
      await this.#advance(move, signal);
      this.feedback =
        isRight && isLast
          ? { kind: "solved" }
          : { kind: isRight ? "right" : "wrong", move, isFirst };
      if (isRight)
        return this.#playOn(
          ({ mover, choices }) => mover !== this.line[0].board.mover || choices.length === 1,
          signal,
        );
      await this.#pause(WRONG_MS, signal);
      this.line.pop();
      this.cursor--;
      this.ruledOut.push(move);
    });
  }

  hint() {
    const move = this.nextHint;
    this.#record("hinted");
    this.ruledOut.push(move);
    this.feedback = { kind: "hint", move, isFirst: this.line.length === 1 };
    this.goTo(this.line.length - 1);
  }

  /** Plays the rest of the solution. */
  reveal() {
    this.#record("failed");
    this.cursor = this.line.length - 1;
    this.#run(async (signal) => {
      await this.#playOn(() => true, signal);
      this.feedback = { kind: "revealed" };
    });
  }

  /** @param {number} cursor */
  goTo(cursor) {
    this.cursor = cursor;
    this.changed();
  }

  /** Ends a move's animation. */
  skip() {
    this.#animation.restart();
  }

  get #end() {
    return this.line[this.line.length - 1];
  }

  /** The solution's next move, if it has one. */
  get #next() {
    return this.puzzle?.solution[this.line.length - 1];
  }

  /** @param {string} move */
  #isRight(move) {
    return move === this.#next || (this.line.length === 1 && !!this.puzzle?.answers.includes(move));
  }

  /** @param {Attempt["result"]} result */
  #record(result) {
    if (this.result || !this.puzzle) return;
    this.result = result;
    const { id: puzzle, difficulty } = this.puzzle;
    this.#onAttempt({ kind: "attempt", time: Date.now(), puzzle, difficulty, result });
  }

  /**
   * @param {(board: Board) => boolean} isDue Whether the solution's move there is played unasked.
   * @param {AbortSignal} signal
   */
  async #playOn(isDue, signal) {
    this.ruledOut = [];
    for (let move; (move = this.#next) && isDue(this.#end.board);) {
      await this.#pause(REPLY_MS, signal);
      await this.#advance(move, signal);
    }
  }

  /**
   * @param {string} move
   * @param {AbortSignal} signal
   */
  async #advance(move, signal) {
    if (!this.puzzle) return;
    const start = this.puzzle.position;
    // From the start, since in Oware a repetition ends the game.
    const moves = [...start.moves, ...this.line.slice(1).map((stage) => stage.move)];
    const { trace, board } = await ask("play", { position: { ...start, moves }, move }, signal);
    const played = { before: this.#end.board, steps: trace.steps };
    this.cursor = this.line.push({ board, move, played }) - 1;
    this.activity = "sowing";
    this.changed();
    await this.animate(this.#end, this.#animation.restart());
    signal.throwIfAborted();
    this.activity = "waiting";
  }

  /**
   * @param {number} milliseconds
   * @param {AbortSignal} signal
   */
  async #pause(milliseconds, signal) {
    this.changed();
    await delay(milliseconds, signal);
    signal.throwIfAborted();
  }

  /** @param {(signal: AbortSignal) => Promise<void>} work */
  async #run(work) {
    const signal = this.#work.restart();
    this.skip();
    this.activity = "waiting";
    this.changed();
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) this.feedback = { kind: "problem", text: complaint(error) };
    }
    if (signal.aborted) return;
    this.activity = "idle";
    this.changed();
  }
}
