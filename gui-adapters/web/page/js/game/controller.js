// The game's controller: whose turn it is and what happens next. Everything on the page is drawn from this state.

import { Latest } from "../latest.js";
import { ask } from "../server.js";
import { delay, reducedMotion } from "../timing.js";
import { complaint } from "../words/errors.js";
import { hasRelay } from "./laps.js";
import { playingElo } from "./players.js";
import { BEATS, isFullStrength } from "./settings.js";

/** @import { Place, Played, Seat, Side } from "../types.js" */
/** @import { Game, Ply } from "./game.js" */
/** @import { Settings } from "./settings.js" */

/** @typedef {"idle" | "thinking" | "checking" | "sowing" | "laps"} Activity */

export class Controller {
  /** @type {Activity} */
  activity = "idle";
  /** @type {Place[]} A setup under way: the lifted pit, then where each seed has been put. */
  setup = [];
  /** While a relay is stepped through, how many of its laps have been sown. */
  lap = 0;
  /** @type {Ply | null} Where a person moves, whoever has the seat, in a turn that is tried again. */
  retrying = null;
  /** @type {Ply | null} The mistake that is about to be tried again, or whose lines are shown. */
  studied = null;
  /** A message that stays until a person acts: the computer's moves never clear it. */
  problem = "";
  /** Whether the game that was asked for last has yet to open. */
  isOpening = false;
  /** @type {(played: Played, skip: AbortSignal) => Promise<void>} Animates a move. */
  animate = async () => {};
  /** Whether the computer replies even before the end of the line. Browsing turns this off. */
  #autoReplies = false;
  /** @type {(() => void)[]} */
  #watchers = [];
  #turn = new Latest();
  #animation = new Latest();
  #opening = new Latest();

  /**
   * @param {Game} game
   * @param {Settings} settings
   */
  constructor(game, settings) {
    this.game = game;
    this.settings = settings;
  }

  /** @returns {Seat} The seat of the side to move. */
  get seat() {
    const seat = this.seatOf(this.game.board.mover);
    return this.retrying === this.game.ply ? { ...seat, player: "person" } : seat;
  }

  /** @returns {Played | null} The move that led to the board shown, once its steps are known. */
  get last() {
    return this.game.ply.played;
  }

  /** @returns {Ply | null} If the computer moved last: a person's move before that, or the start. */
  get answered() {
    const isComputer = (/** @type {Side} */ side) => this.seatOf(side).player !== "person";
    if (isComputer("south") && isComputer("north")) return null;
    let { ply } = this.game;
    while (ply.parent && isComputer(ply.parent.board.mover)) ply = ply.parent;
    return ply === this.game.ply ? null : ply;
  }

  get awaitsPerson() {
    return this.#isOpen() && this.seat.player === "person";
  }

  get awaitsComputer() {
    return this.#isOpen() && this.seat.player !== "person";
  }

  /** @param {() => void} watcher Called after every change. */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /**
   * Watches for a change in what `subject` gives, but not during an animation.
   * @param {() => unknown} subject Its results are compared as JSON.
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

  /**
   * @param {Side} side
   * @returns {Seat}
   */
  seatOf(side) {
    const { following, exploring, seats } = this.settings;
    return following || exploring ? { player: "person", level: "wise" } : seats[side];
  }

  /** @param {Partial<Settings>} choices */
  choose(choices) {
    const moverSettings = () => JSON.stringify([this.seat, this.settings.paused]);
    const before = moverSettings();
    Object.assign(this.settings, choices);
    if (this.activity === "thinking" && moverSettings() !== before) this.#interrupt();
    this.proceed();
  }

  /**
   * Waits for a game to open. Gives null if another was asked for meanwhile, so that a slow one
   * never replaces a later one.
   * @template Opened
   * @param {Promise<Opened>} opening
   */
  async unlessSuperseded(opening) {
    const signal = this.#opening.restart();
    this.isOpening = true;
    const opened = await opening.finally(() => (this.isOpening &&= signal.aborted));
    return signal.aborted ? null : opened;
  }

  /**
   * Puts a game on the board once it is open, and tells whether it was still wanted.
   * @param {Promise<Game>} opening
   * @param {Partial<Settings>} choices
   */
  async begin(opening, choices) {
    const game = await this.unlessSuperseded(opening);
    if (!game) return false;
    this.game = game;
    Object.assign(this.settings, { holdsPause: false }, choices);
    this.goTo(game.ply);
    return true;
  }

  /** Draws the page, and lets the computer move if it is due to. */
  proceed() {
    const isDue = (this.#autoReplies || this.game.atEnd) && !this.settings.paused;
    if (this.awaitsComputer && isDue) this.step();
    else this.changed();
  }

  /** Lets the computer play on from the board shown. */
  resume() {
    this.problem = "";
    this.#autoReplies = true;
    this.choose({ paused: false, holdsPause: false });
  }

  /** @param {Ply} ply */
  goTo(ply) {
    this.#visit(ply);
    this.proceed();
  }

  /** @param {Ply} mistake Has a person play its turn again. */
  retry(mistake) {
    this.#study(mistake, mistake.parent ?? mistake);
    this.retrying = mistake.parent;
    this.proceed();
  }

  /**
   * Animates a line, which joins the game as a variation. The computer then waits.
   * @param {Ply} mistake What the line is about.
   * @param {Ply} start
   * @param {string[]} moves
   */
  playThrough(mistake, start, moves) {
    this.#study(mistake, start);
    this.settings.paused = true;
    this.#run("checking", async (signal) => {
      for (const move of moves) {
        // The moves must be told apart even at Instant speed.
        await delay(Math.max(this.#readingTime(), 2 * BEATS.normal), signal);
        await this.#make(move, null, signal);
        signal.throwIfAborted();
        this.activity = "checking";
        this.changed();
      }
    });
  }

  /**
   * Takes moves back, so that the next move continues the game even if it was finished or opened.
   * @param {Ply} ply
   */
  undoTo(ply) {
    this.game.isInPlay ||= !this.game.departure;
    this.goTo(ply);
  }

  /** @param {string} move A person's move. After a second try, the computer waits. */
  play(move) {
    if (this.settings.exploring && this.retrying !== this.game.ply) return this.#tryMove(move);
    this.settings.paused = this.settings.holdsPause || this.retrying === this.game.ply;
    this.studied = null;
    this.#autoReplies = true;
    this.problem = "";
    return this.#run("checking", (signal) => this.#make(move, { seat: this.seat }, signal));
  }

  /**
   * Jumps to the end of some moves, which join the game as a variation unless it ends here.
   * @param {string[]} moves
   * @param {string[]} [later] The rest of the line.
   */
  explore(moves, later = []) {
    const { game } = this;
    this.#leaveGame();
    this.#run("checking", async (signal) => {
      const plies = await game.addMoves([...moves, ...later], signal);
      game.visit(plies[plies.length - 1]);
      game.visit(plies[moves.length - 1]);
    });
  }

  /** Has the computer make one move. */
  step() {
    this.studied = null;
    this.#autoReplies = true;
    this.#run("thinking", async (signal) => {
      const { seat } = this;
      const { line, ply } = this.game;
      const game = this.game.record(line.slice(0, ply.number + 1));
      const elo = playingElo(seat);
      const [reply] = await Promise.all([
        ask("think", { game, ...seat, elo }, signal),
        delay(this.#readingTime(), signal),
      ]);
      // A search cannot be held to one setup, so a weak level's setup has no forecast.
      const annotation =
        isFullStrength(seat.level) && elo === undefined
          ? { forecast: reply.centiseeds, chances: reply.wdl, isProven: reply.proven }
          : { needsForecast: ply.board.phase !== "setup" };
      await this.#make(reply.move, { ...annotation, seat }, signal);
    });
  }

  /** Animates the next move of the line, or jumps to it if an animation is running. */
  replay() {
    const next = this.game.line[this.game.ply.number + 1];
    this.#autoReplies = false;
    this.studied = null;
    this.setup = [];
    this.problem = "";
    if (next && this.activity !== "idle") this.goTo(next);
    else if (next) this.#run("checking", (signal) => this.#make(next.move, null, signal));
  }

  /** Goes through the last move a lap at a time, until `skip`. */
  stepLaps() {
    this.lap = 0;
    this.#run("laps", () => delay(Infinity, this.#animation.restart()));
  }

  /** Ends a move's animation. */
  skip() {
    this.#animation.restart();
  }

  /** @param {string} move One that is made on the board while exploring. */
  #tryMove(move) {
    this.#leaveGame();
    return this.#run("checking", (signal) => this.#make(move, null, signal));
  }

  /** The computer does not play on from explored moves, and going back to play another takes them back. */
  #leaveGame() {
    const { game, setup } = this;
    game.isInPlay ||= game.atEnd && !game.departure;
    this.#visit(game.ply);
    this.setup = setup;
    this.settings.paused = true;
  }

  /** @param {Ply} ply */
  #visit(ply) {
    this.#interrupt();
    this.game.visit(ply);
    this.#autoReplies = false;
    this.retrying = this.studied = null;
    this.setup = [];
    this.problem = "";
  }

  /**
   * @param {Ply} mistake
   * @param {Ply} start
   */
  #study(mistake, start) {
    this.#visit(start);
    this.studied = mistake;
    this.game.isInPlay = false;
  }

  /** The wait before the next move. With no animation, the last one needs longer to read. */
  #readingTime() {
    return (reducedMotion.matches ? 7 : 2) * BEATS[this.settings.speed];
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
   * @param {Partial<Ply> | null} annotation What is known of a new move. Null replays an old one.
   * @param {AbortSignal} signal
   */
  async #make(move, annotation, signal) {
    const { game } = this;
    const before = game.board;
    const { trace, board } = await ask("play", { position: game.position, move }, signal);
    const isRetry = annotation !== null && this.retrying === game.ply;
    if (annotation) game.play(trace.move, board);
    else game.visit(game.ply.after(trace.move, board));
    if (isRetry && board.mover === before.mover) this.retrying = game.ply;
    Object.assign(game.ply, annotation, { steps: trace.steps });
    // A setup that was made by hand is already on the board.
    const steps = this.setup.length > 0 ? trace.steps.slice(2) : trace.steps;
    this.setup = [];
    const byLaps = this.settings.speed === "laps" && hasRelay(steps);
    const skip = this.#animation.restart();
    this.activity = byLaps ? "laps" : "sowing";
    this.lap = 1;
    this.changed();
    await (byLaps ? delay(Infinity, skip) : this.animate({ before, steps }, skip));
  }
}
