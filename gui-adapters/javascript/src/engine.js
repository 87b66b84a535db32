// An engine: searches, options and queries, each as a promise.

import { EngineError, RefusedError } from "./errors.js";
import { Exchanges } from "./exchanges.js";
import { moveAfter, parseInfo } from "./replies.js";
import {
  checkKeys,
  levelName,
  limitWords,
  optionCommand,
  positionCommand,
  word,
  words,
} from "./requests.js";

/** @import { Board, Info, Result, Side, Trace } from "./replies.js" */
/** @import { Level, Limit, Moves, PositionOrGame } from "./requests.js" */
/** @import { LoadOptions } from "./assets.js" */

/** @typedef {Record<string, string | number | boolean | null>} Options Null presses a button. */

/**
 * @typedef {object} SearchOptions
 * @property {AbortSignal} [signal] Stops the search, and rejects the call with its reason.
 * @property {(info: Info) => void} [onInfo] Is given each line as it is found.
 * @property {Moves} [rootMoves] The only moves to consider.
 */

/** @typedef {{level?: "wise" | 5}} FullStrength Any other level is a `RangeError`. */

const REASON = /^info string reason \S+ (.*)/;
const ELO_OPTION = /^option name UCI_Elo .* default (\d+) min (\d+) max (\d+)/;
const SEARCH_OPTIONS = ["signal", "onInfo", "rootMoves", "level"];
/** The protocol accepts any other `UCI_` option and ignores it, for the sake of chess front ends. */
const IGNORED_OPTION = /^uci_(?!(variant|elo|limitstrength|showwdl)$)/;

/** An engine in a worker. Calls are served one at a time, in the order made. */
export class Engine {
  #exchanges;
  /**
   * The values that `configure` has set, by each option's name in lower case. A search may override
   * the first three, so every search sets them.
   * @type {Record<string, string>}
   */
  #configured = { level: "wise", uci_limitstrength: "false", multipv: "1" };
  /** Read first, so that it never waits behind a search. */
  #eloOption;

  /** @param {LoadOptions} [loading] */
  constructor(loading = {}) {
    this.#exchanges = new Exchanges(loading);
    this.#eloOption = this.#readEloOption();
  }

  /**
   * Starts an engine, and waits until it is ready.
   * @param {Options} [options] These go to `configure`.
   * @param {LoadOptions} [loading]
   */
  static async start(options = {}, loading = {}) {
    if ("assets" in Object(options)) {
      throw new TypeError("expected assets in a second argument: Engine.start({}, { assets })");
    }
    const engine = new Engine(loading);
    try {
      await engine.configure({ UCI_ShowWDL: true, ...options });
      return engine;
    } catch (error) {
      engine.close();
      throw error;
    }
  }

  /** Ends the engine and frees its memory. Calls that are under way are rejected. */
  close() {
    this.#exchanges.close();
  }

  /**
   * Sets the protocol's options in order, such as `{ Variant: "kiothi" }`.
   * @param {Options} options
   */
  async configure(options) {
    const settings = Object.entries(options).map(([name, value]) => {
      const key = name.replace(/\s/g, "").toLowerCase();
      if (IGNORED_OPTION.test(key)) throw new RefusedError(`unknown option '${name}'`);
      const accepted = () => (this.#configured[key] = String(value).trim().toLowerCase());
      return { command: optionCommand(name, value), accepted };
    });
    await Promise.all(settings.map(({ command, accepted }) => this.#do(command, accepted)));
  }

  /**
   * Makes the engine play at a rating, or with null at its `Level` again.
   * @param {number | null} elo One outside `eloRange` counts as the nearer end.
   */
  async setElo(elo) {
    if (elo === null) return this.configure({ UCI_LimitStrength: false });
    if (!Number.isFinite(elo)) throw new TypeError(`expected a rating or null, got ${elo}`);
    return this.configure({ UCI_Elo: Math.round(elo), UCI_LimitStrength: true });
  }

  /** The ratings of the weakest and the strongest level. */
  async eloRange() {
    const { min, max } = await this.#eloOption;
    return { min, max };
  }

  /** Makes the engine forget its earlier searches. */
  async newGame() {
    await this.#do("uginewgame");
  }

  /**
   * The engine's move, at `level` or else at the strength that is set. It and `info` are null in a
   * finished game. Below wise, `info` has that level's random errors: `analyse` gives true scores.
   * @param {PositionOrGame} position
   * @param {Limit} [limit]
   * @param {SearchOptions & {level?: Level, multipv?: number}} [options]
   * @returns {Promise<{move: string | null, ponder: string | null, info: Info | null}>}
   */
  async play(position, limit = {}, options = {}) {
    const { lines, closing } = await this.#search(position, `go ${limitWords(limit)}`, options);
    const [move, ponder] = [moveAfter("bestmove", closing), moveAfter("ponder", closing)];
    return { move, ponder, info: lines[0] ?? null };
  }

  /**
   * @overload
   * @param {PositionOrGame} position
   * @param {Limit | "infinite"} limit
   * @param {SearchOptions & FullStrength & {multipv: number}} options
   * @returns {Promise<Info[]>} Up to `multipv` lines, the best first.
   */
  /**
   * @overload
   * @param {PositionOrGame} position
   * @param {Limit | "infinite"} [limit] An infinite search ends only by its `signal`.
   * @param {SearchOptions & FullStrength} [options]
   * @returns {Promise<Info | null>} The best line, or null in a finished game.
   */
  /**
   * Searches at full strength, whatever level or rating the engine plays at.
   * @param {PositionOrGame} position
   * @param {Limit | "infinite"} [limit]
   * @param {SearchOptions & FullStrength & {multipv?: number}} [options]
   * @returns {Promise<Info[] | Info | null>}
   */
  async analyse(position, limit = {}, options = {}) {
    const command = `go ${limit === "infinite" ? limit : limitWords(limit)}`;
    const { lines } = await this.#search(position, command, atFullStrength(options));
    return options.multipv === undefined ? (lines[0] ?? null) : lines;
  }

  /**
   * The final store difference for the side to move under perfect play, and a move that gets it.
   * @param {PositionOrGame} position
   * @param {SearchOptions & FullStrength & {multipv?: number}} [options]
   * @returns {Promise<{value: number, move: string, info: Info}>}
   */
  async solve(position, options = {}) {
    const [info] = (await this.#search(position, "go solve", atFullStrength(options))).lines;
    if (!info) throw new RefusedError("the game is over, so there is nothing to solve");
    if (!info.proven) throw new EngineError("the engine answered without proving a value");
    return { value: info.score, move: info.pv[0], info };
  }

  /**
   * A move with its reason in plain words, and a line for each move that was searched. It is
   * given at `level`, or else at the strength that is set. The result names that level or rating.
   * @param {PositionOrGame} position
   * @param {Limit} [limit]
   * @param {SearchOptions & {level?: Level}} [options]
   * @returns {Promise<{move: string | null, reason: string, lines: Info[], level: string | number}>}
   */
  async advice(position, limit = {}, options = {}) {
    checkKeys(options, "option", SEARCH_OPTIONS);
    const found = await this.#search(position, `advice ${limitWords(limit)}`, options);
    const { closing, reason, lines, settings } = found;
    const isRated = settings.uci_limitstrength === "true";
    const level = isRated ? await this.#rating(settings.uci_elo) : levelName(settings.level);
    return { move: moveAfter("advice", closing), reason, lines, level };
  }

  /**
   * A start for Kalah or Avalanche. A fair one is a proven draw, and can take seconds to find.
   * @param {"random" | "fair"} kind
   * @param {number | bigint} seed The same seed gives the same start.
   * @returns {Promise<{fen: string, moves: (string | number)[]}>}
   */
  async deal(kind, seed) {
    const fen = await this.#response({}, `start ${word(kind)} ${word(String(seed))}`);
    return { fen, moves: [] };
  }

  /**
   * The pits, the stores, and whose turn it is.
   * @param {PositionOrGame} position
   * @returns {Promise<Board>}
   */
  async board(position) {
    return JSON.parse(await this.#response(position, "board"));
  }

  /**
   * What a move would do, step by step.
   * @param {PositionOrGame} position
   * @param {string | number} move
   * @returns {Promise<Trace>}
   */
  async trace(position, move) {
    return JSON.parse(await this.#response(position, `trace ${word(move)}`));
  }

  /**
   * The FEN reached after the position's moves.
   * @param {PositionOrGame} position
   */
  async fen(position) {
    return (await this.board(position)).fen;
  }

  /**
   * The legal moves. In Kiothi's setup, only the pits that may be lifted.
   * @param {PositionOrGame} position
   */
  async legalMoves(position) {
    return (await this.board(position)).choices;
  }

  /**
   * @param {PositionOrGame} position
   * @returns {Promise<Side>}
   */
  async turn(position) {
    return (await this.board(position)).mover;
  }

  /** @param {PositionOrGame} position */
  async isGameOver(position) {
    return (await this.board(position)).phase === "over";
  }

  /**
   * @param {PositionOrGame} position
   * @returns {Promise<Result | null>} Null while the game goes on.
   */
  async result(position) {
    const { result } = await this.board(position);
    return result === "none" ? null : result;
  }

  /**
   * @param {string} command
   * @param {() => void} [onAccepted]
   */
  #do(command, onAccepted) {
    const commands = () => [command, "isready"];
    return this.#exchanges.ask({ commands, last: "readyok", onAccepted });
  }

  async #readEloOption() {
    let numbers = [NaN, NaN, NaN];
    const greeting = this.#exchanges.ask({
      commands: () => ["ugi"],
      last: "ugiok",
      onLine: (line) => (numbers = ELO_OPTION.exec(line)?.slice(1).map(Number) ?? numbers),
    });
    // An engine that fails to start is reported by `start`.
    await greeting.catch(() => {});
    const [initial, min, max] = numbers;
    return { initial, min, max };
  }

  /** @param {string} [given] The value of `UCI_Elo`, which the engine holds to its range. */
  async #rating(given) {
    const { initial, min, max } = await this.#eloOption;
    return Math.min(Math.max(Math.trunc(Number(given ?? initial)), min), max);
  }

  /**
   * @param {PositionOrGame} position
   * @param {string} query
   */
  async #response(position, query) {
    const commands = [positionCommand(position), `query ${query}`];
    const closing = await this.#exchanges.ask({ commands: () => commands, last: "response" });
    return closing.slice("response ".length);
  }

  /**
   * @param {PositionOrGame} position
   * @param {string} command
   * @param {SearchOptions & {level?: Level, multipv?: number}} options
   */
  async #search(position, command, options) {
    checkKeys(options, "option", [...SEARCH_OPTIONS, "multipv"]);
    const { signal, onInfo, rootMoves, level, multipv } = options;
    const only = rootMoves === undefined ? "" : ` searchmoves ${words(rootMoves)}`;
    const search = [positionCommand(position), command + only];
    /** @type {Record<string, string>} */
    const overrides = {
      ...(level !== undefined && { level: word(level), uci_limitstrength: "false" }),
      ...(multipv !== undefined && { multipv: word(multipv) }),
    };
    const found = { lines: /** @type {Info[]} */ ([]), reason: "", settings: overrides };
    const closing = await this.#exchanges.ask({
      commands: () => {
        found.settings = { ...this.#configured, ...overrides };
        const names = ["level", "uci_limitstrength", "multipv"];
        return [...names.map((name) => optionCommand(name, found.settings[name])), ...search];
      },
      last: command.startsWith("go") ? "bestmove" : "advice",
      signal,
      onLine(line) {
        found.reason = REASON.exec(line)?.[1] ?? found.reason;
        const info = parseInfo(line);
        if (!info) return;
        found.lines[info.multipv - 1] = info;
        onInfo?.(info);
      },
    });
    return { ...found, closing };
  }
}

/**
 * @template {{level?: Level}} Given
 * @param {Given} options
 * @returns {Given}
 */
function atFullStrength(options) {
  checkKeys(options, "option", [...SEARCH_OPTIONS, "multipv"]);
  if (levelName(options.level ?? "wise") !== "wise") {
    throw new RangeError(`analysis is always at full strength, got the level ${options.level}`);
  }
  return { ...options, level: "wise" };
}
