// The rules of every game, on the caller's own thread.

import { findAssets } from "./assets.js";
import { causeOf, EngineError } from "./errors.js";
import { Instance } from "./instance.js";
import { checkObject, positionText, word } from "./requests.js";

export { EngineError, RefusedError } from "./errors.js";

/** @typedef {import("./replies.js").Board} Board */
/** @typedef {import("./replies.js").Trace} Trace */
/** @typedef {import("./replies.js").Step} Step */
/** @typedef {import("./replies.js").Side} Side */
/** @typedef {import("./replies.js").Result} Result */
/** @typedef {import("./requests.js").Position} Position */
/** @typedef {import("./requests.js").Variant} Variant */
/** @typedef {import("./requests.js").Rules} Rules */
/** @import { LoadOptions } from "./assets.js" */
/** @import { Ply } from "./replies.js" */

/** @type {Instance | undefined} */
let instance;
/** @type {Promise<void> | undefined} */
let loading;

/**
 * Loads the rules, after which every call of a `Game` answers at once. It does nothing a second
 * time, unless the first failed.
 * @param {LoadOptions} [options]
 * @returns {Promise<void>}
 */
export async function loadRules(options = {}) {
  const { read } = findAssets(options);
  loading ??= read("rules.wasm")
    .then(async (file) => void (instance = await Instance.load("rules.wasm", file)))
    .catch((error) => {
      loading = undefined;
      throw new EngineError(causeOf(error));
    });
  return loading;
}

/**
 * @param {string} name An export of `src/wasm/rules.rs`.
 * @param {string[]} texts
 */
function call(name, ...texts) {
  if (!instance) throw new EngineError("the rules are not loaded yet: first await loadRules()");
  return instance.call(name, ...texts);
}

/** @param {Rules} rules */
function settingsOf(rules) {
  checkObject(rules, 'rules such as {} or { Variant: "oware" }');
  const given = Object.entries(rules).filter(([, value]) => value !== undefined);
  return JSON.stringify(given.map(([name, value]) => [name, String(value)]));
}

/**
 * A game in progress. It is plain data and has no `#` fields, so it needs no freeing, and works
 * behind the proxies of frameworks such as Vue.
 */
export class Game {
  /**
   * @param {Rules} [rules] The default is Kalah with 6 pits and 4 seeds.
   * @param {Position} [position] The default is the start.
   */
  constructor(rules = {}, position = {}) {
    /** @private */
    this.settings = settingsOf(rules);
    /**
     * The start, and then one for each move.
     * @private
     * @type {Ply[]}
     */
    this.plies = JSON.parse(call("read_position", this.settings, positionText(position)));
  }

  /**
   * Reads a game or a board in any form that the board's page takes, such as PGN or `.ogn`.
   * @param {string} text
   * @param {Rules} [rules]
   */
  static read(text, rules = {}) {
    if (typeof text !== "string") throw new TypeError("expected the text of a game");
    const game = new Game(rules);
    // Node keeps a file's byte order mark.
    game.plies = JSON.parse(call("read_pasted", game.settings, text.replace(/^\uFEFF/, "")));
    return game;
  }

  /**
   * Plays a move, and tells what it did. An illegal one is a `RefusedError`, and changes nothing.
   * @param {string | number} move
   * @returns {Trace}
   */
  play(move) {
    const { ply, trace } = this.after(move);
    this.plies.push(ply);
    return trace;
  }

  /**
   * Takes the last move back.
   * @returns {string | null} That move, or null at the start.
   */
  undo() {
    return this.plies.length > 1 ? (this.plies.pop()?.move ?? null) : null;
  }

  /**
   * What a move would do, step by step.
   * @param {string | number} move
   * @returns {Trace}
   */
  trace(move) {
    return this.after(move).trace;
  }

  /**
   * Whether `play` would take this move.
   * @param {string | number} move
   */
  isLegal(move) {
    return call("is_legal", this.settings, this.recent(), String(move)) === "true";
  }

  /** The legal moves. In Kiothi's setup, only the pits that may be lifted. */
  legalMoves() {
    return [...this.now().board.choices];
  }

  /**
   * The pits, the stores, and whose turn it is, as a new object.
   * @returns {Board}
   */
  board() {
    return JSON.parse(JSON.stringify(this.now().board));
  }

  fen() {
    return this.now().board.fen;
  }

  /** @returns {Side} */
  turn() {
    return this.now().board.mover;
  }

  isGameOver() {
    return this.now().board.phase === "over";
  }

  /** @returns {Result | null} Null while the game goes on. */
  result() {
    const { result } = this.now().board;
    return result === "none" ? null : result;
  }

  /** The moves so far. */
  history() {
    return this.plies.slice(1).map(({ move }) => String(move));
  }

  /**
   * The variant and every rule that bears on it, as `Engine.start` takes them.
   * @returns {Rules & {Variant: Variant}}
   */
  rules() {
    return JSON.parse(call("rules_in_force", this.settings));
  }

  /** A copy, which is played on by itself. */
  clone() {
    const copy = /** @type {Game} */ (Object.create(Object.getPrototypeOf(this)));
    return Object.assign(copy, this, { plies: [...this.plies] });
  }

  /** All that makes the game: `new Game(rules, { fen, moves })` gives it back. */
  toJSON() {
    return { rules: this.rules(), fen: this.plies[0].board.fen, moves: this.history() };
  }

  /** The board drawn in text, as South sees it. */
  toString() {
    return call("draw", this.settings, this.recent());
  }

  /** @private */
  now() {
    return this.plies[this.plies.length - 1];
  }

  /**
   * As little of the game as decides its future, so that a move costs the same in a long game.
   * @private
   */
  recent() {
    const [first, ...later] = this.plies.slice(-1 - this.now().repeatable);
    return `fen ${first.board.fen} moves ${later.map(({ move }) => move).join(" ")}`;
  }

  /**
   * @private
   * @param {string | number} move
   * @returns {{ply: Ply, trace: Trace}}
   */
  after(move) {
    return JSON.parse(call("play", this.settings, this.recent(), word(move)));
  }
}
