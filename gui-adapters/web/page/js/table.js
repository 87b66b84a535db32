// Whose turn it is and what happens next. Everything on the page is drawn from this state.

import { SIDES } from "./places.js";
import { Latest } from "./latest.js";
import { ask } from "./server.js";
import { breather, rest } from "./sowing.js";
import { capital } from "./words.js";

/** @import { BEATS } from "./sowing.js" */
/** @import { Game } from "./game.js" */
/** @import { Board, Place, Seat, Side, Step } from "./types.js" */

/** What the people at the table have chosen. It outlives a game. */
export const DEFAULT_SETTINGS = {
  /** @type {Record<Side, Seat>} */
  seats: {
    south: { player: "person", level: "wise" },
    north: { player: "sower", level: "novice" },
  },
  /** @type {keyof typeof BEATS} */
  speed: "normal",
  /** @type {Side} */
  near: "south",
  paused: false,
  values: false,
  teaching: false,
  depth: 2,
  pruning: true,
  /** @type {Board | null} What is in the position editor, while it is open. */
  draft: null,
};

/** @typedef {typeof DEFAULT_SETTINGS} Settings */
/** @typedef {{before: Board, steps: Step[]}} Played */

export class Table {
  /** @type {"idle" | "thinking" | "checking" | "sowing"} */
  activity = "idle";
  /** @type {Played | null} The move that led to the board shown, if it was just made. */
  last = null;
  /** @type {Place[]} A setup under way: the lifted pit, then where each seed has been put. */
  setup = [];
  problem = "";
  /** @type {(played: Played, skip: AbortSignal) => Promise<void>} Shows a move being made. */
  perform = async () => {};
  /** @type {Promise<unknown>} The computer keeps its move back until this settles. */
  courtesy = Promise.resolve();
  /** @type {(() => void)[]} */
  #watchers = [];
  #turn = new Latest();
  #show = new Latest();

  /**
   * @param {Game} game
   * @param {Settings} settings
   */
  constructor(game, settings) {
    this.game = game;
    this.settings = settings;
  }

  /** The seat of the side to move. */
  get seat() {
    return this.settings.seats[this.game.board.mover];
  }

  get awaitsPerson() {
    return this.activity === "idle" && this.#isOpen() && this.seat.player === "person";
  }

  get awaitsComputer() {
    return this.activity === "idle" && this.#isOpen() && this.seat.player !== "person";
  }

  /** @param {() => void} watcher Called after every change. */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /**
   * Watches for a change in what `subject` gives, but not in the middle of a move.
   * @param {() => unknown} subject Gives something that JSON can write.
   * @param {() => void} watcher
   */
  watchSettled(subject, watcher) {
    let seen = "";
    this.watch(() => {
      const now = this.activity === "sowing" ? seen : JSON.stringify([subject()]);
      if (now === seen) return;
      seen = now;
      watcher();
    });
  }

  changed() {
    for (const watcher of this.#watchers) watcher();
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
   * @param {boolean} paused Whether the computer waits before its first move.
   */
  begin(game, paused) {
    this.#interrupt();
    this.game = game;
    this.settings.paused = paused;
    this.goTo(game.cursor);
  }

  /** Draws the page, and lets the computer move if it is due to. */
  proceed() {
    if (this.awaitsComputer && this.game.atEnd && !this.settings.paused) this.step();
    else this.changed();
  }

  /** @param {number} ply */
  goTo(ply) {
    this.#interrupt();
    this.game.cursor = ply;
    this.last = null;
    this.setup = [];
    this.problem = "";
    this.proceed();
  }

  /**
   * The nearest point before or after the cursor at which a person is to move, for undo and redo.
   * @param {1 | -1} direction
   */
  turnAway(direction) {
    const { boards, cursor } = this.game;
    const isPerson = (/** @type {Side} */ side) => this.settings.seats[side].player === "person";
    let ply = cursor + direction;
    while (SIDES.some(isPerson) && boards[ply + direction] && !isPerson(boards[ply].mover)) {
      ply += direction;
    }
    return boards[ply] ? ply : null;
  }

  /** @param {string} move A person's move. */
  play(move) {
    this.settings.paused = false;
    this.#run("checking", (signal) => this.#make(move, null, signal));
  }

  /** Has the computer make one move. */
  step() {
    this.#run("thinking", async (signal) => {
      const game = this.game.score(this.game.cursor);
      const [{ move, centiseeds }] = await Promise.all([
        ask("think", { game, ...this.seat }, signal),
        rest(breather(this.settings.speed), signal),
      ]);
      await this.courtesy;
      await this.#make(move, centiseeds, signal);
    });
  }

  /** Shows the next move of the list being made. */
  replay() {
    this.#run("checking", async (signal) => {
      const { position, board, moves, cursor } = this.game;
      const { trace } = await ask("play", { position, move: moves[cursor] }, signal);
      this.game.cursor++;
      await this.#sow({ before: board, steps: trace.steps });
    });
  }

  skip() {
    this.#show.restart();
  }

  #isOpen() {
    return this.game.board.phase !== "over";
  }

  #interrupt() {
    this.activity = "idle";
    this.skip();
    return this.#turn.restart();
  }

  /**
   * @param {"thinking" | "checking"} activity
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
      if (!signal.aborted) this.#fail(/** @type {Error} */ (error), activity);
    }
    if (signal.aborted) return;
    this.activity = "idle";
    this.proceed();
  }

  /**
   * @param {Error} error
   * @param {"thinking" | "checking"} activity
   */
  #fail({ message }, activity) {
    this.problem = `${capital(message)}.`;
    if (activity !== "thinking") return;
    this.problem += " Press Resume to try again, or give the seat to another player.";
    this.settings.paused = true;
  }

  /**
   * @param {string} move
   * @param {number | null} forecast
   * @param {AbortSignal} signal
   */
  async #make(move, forecast, signal) {
    const { position, board: before } = this.game;
    const { trace, board } = await ask("play", { position, move }, signal);
    this.game.push(trace.move, board, forecast);
    await this.#sow({ before, steps: trace.steps });
  }

  /** @param {Played} played */
  async #sow(played) {
    // A setup that was made by hand is already on the board.
    const remaining = this.setup.length > 0 ? played.steps.slice(2) : played.steps;
    this.last = played;
    this.setup = [];
    this.activity = "sowing";
    this.changed();
    await this.perform({ ...played, steps: remaining }, this.#show.restart());
  }
}
