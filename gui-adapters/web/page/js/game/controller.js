// Whose turn it is and what happens next. Everything on the page is drawn from this state.

import { Latest } from "../latest.js";
import { ask } from "../server.js";
import { rest, stillness } from "../timing.js";
import { complaint } from "../words/errors.js";
import { hasRelay } from "./laps.js";
import { BEATS } from "./settings.js";
import { Store } from "./store.js";

/** @import { Place, Played, Questions, Seat, Side } from "../types.js" */
/** @import { Game, Ply } from "./game.js" */
/** @import { Settings } from "./settings.js" */

/** @typedef {"idle" | "thinking" | "checking" | "sowing" | "laps"} Activity */

export class Controller extends Store {
  /** @type {Activity} */
  activity = "idle";
  /** @type {Place[]} A setup under way: the lifted pit, then where each seed has been put. */
  setup = [];
  /** While a relay is stepped through, how many of its laps have been sown. */
  lap = 0;
  /** @type {Ply | null} The position before a mistake that a person is trying again. */
  retrying = null;
  problem = "";
  /** @type {(played: Played, skip: AbortSignal) => Promise<void>} Shows a move being made. */
  perform = async () => {};
  /** Whether the game is being played and not looked through, so that the computer replies. */
  #live = false;
  #turn = new Latest();
  #show = new Latest();

  /**
   * @param {Game} game
   * @param {Settings} settings
   */
  constructor(game, settings) {
    super();
    this.game = game;
    this.settings = settings;
  }

  /** @override */
  get isSettled() {
    return this.activity !== "sowing";
  }

  /** The seat of the side to move. */
  get seat() {
    const seat = this.seatOf(this.game.board.mover);
    return this.retrying === this.game.ply ? { ...seat, player: "person" } : seat;
  }

  /** @returns {Played | null} The move that led to the board shown, once its steps are known. */
  get last() {
    const { parent, steps } = this.game.ply;
    return parent && steps && { before: parent.board, steps };
  }

  get awaitsPerson() {
    return this.#isOpen() && this.seat.player === "person";
  }

  get awaitsComputer() {
    return this.#isOpen() && this.seat.player !== "person";
  }

  /**
   * @param {Side} side
   * @returns {Seat}
   */
  seatOf(side) {
    const { following, seats } = this.settings;
    return following ? { player: "person", level: "wise" } : seats[side];
  }

  /** @param {Partial<Settings>} choices */
  choose(choices) {
    const thinker = () => JSON.stringify([this.seat, this.settings.paused]);
    const before = thinker();
    Object.assign(this.settings, choices);
    if (this.activity === "thinking" && thinker() !== before) this.#interrupt();
    this.proceed();
  }

  /**
   * @param {Game} game
   * @param {Partial<Settings>} choices
   */
  begin(game, choices) {
    this.game = game;
    Object.assign(this.settings, choices);
    this.goTo(game.ply);
  }

  /** Draws the page, and lets the computer move if it is due to. */
  proceed() {
    const isDue = (this.#live || this.game.atEnd) && !this.settings.paused;
    if (this.awaitsComputer && isDue) this.step();
    else this.changed();
  }

  /** Lets the computer play on from the board shown. */
  resume() {
    this.#live = true;
    this.choose({ paused: false });
  }

  /**
   * @param {Ply} ply
   * @param {{retry?: boolean}} [options] `retry` has a person move there, whoever has the seat.
   */
  goTo(ply, { retry = false } = {}) {
    this.#interrupt();
    this.game.visit(ply);
    this.#live = false;
    this.retrying = retry ? ply : null;
    this.setup = [];
    this.problem = "";
    this.proceed();
  }

  /** @param {string} move A person's move. After a second try, the computer waits. */
  play(move) {
    this.settings.paused = this.retrying === this.game.ply;
    this.#live = true;
    this.#run("checking", (signal) => this.#make(move, null, signal));
  }

  /** Has the computer make one move. */
  step() {
    this.#live = true;
    this.#run("thinking", async (signal) => {
      const { line, ply } = this.game;
      const game = this.game.record(line.slice(0, ply.number + 1));
      // With no animation, the last move needs longer to read.
      const pause = (stillness.matches ? 7 : 2) * BEATS[this.settings.speed];
      const [thought] = await Promise.all([
        ask("think", { game, ...this.seat }, signal),
        rest(pause, signal),
      ]);
      await this.#make(thought.move, thought, signal);
    });
  }

  /** Shows the next move of the line being made, or in a hurry goes straight to it. */
  replay() {
    const next = this.game.line[this.game.ply.number + 1];
    this.#live = false;
    this.setup = [];
    if (next && this.activity !== "idle") this.goTo(next);
    else if (next) this.#run("checking", (signal) => this.#make(next.move, null, signal));
  }

  /** Goes through the last move a lap at a time, until `skip`. */
  stepLaps() {
    this.lap = 0;
    this.#run("laps", () => rest(Infinity, this.#show.restart()));
  }

  /** Ends the showing of a move. */
  skip() {
    this.#show.restart();
  }

  #isOpen() {
    return this.activity === "idle" && this.game.board.phase !== "over";
  }

  #interrupt() {
    this.activity = "idle";
    this.skip();
    return this.#turn.restart();
  }

  /**
   * @param {Activity} activity
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async #run(activity, work) {
    const signal = this.#interrupt();
    this.activity = activity;
    this.problem = "";
    this.changed();
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      this.problem = complaint(error);
      if (activity === "thinking") {
        this.problem += " Press Resume to try again, or give the seat to another player.";
        this.settings.paused = true;
      }
    }
    if (signal.aborted) return;
    this.activity = "idle";
    this.proceed();
  }

  /**
   * @param {string} move
   * @param {Questions["think"][1] | null} thought The computer's, if the move is its own.
   * @param {AbortSignal} signal
   */
  async #make(move, thought, signal) {
    const { game } = this;
    const before = game.board;
    const { trace, board } = await ask("play", { position: game.position, move }, signal);
    game.visit(game.ply.after(trace.move, board));
    game.ply.steps = trace.steps;
    game.ply.forecast ??= thought?.centiseeds ?? null;
    game.ply.chances ??= thought?.wdl ?? null;
    // A setup that was made by hand is already on the board.
    const steps = this.setup.length > 0 ? trace.steps.slice(2) : trace.steps;
    this.setup = [];
    const byLaps = this.settings.speed === "laps" && hasRelay(steps);
    const skip = this.#show.restart();
    this.activity = byLaps ? "laps" : "sowing";
    this.lap = 1;
    this.changed();
    await (byLaps ? rest(Infinity, skip) : this.perform({ before, steps }, skip));
  }
}
