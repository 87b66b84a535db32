// A game with its variations: a tree of moves, and the line through it that is being looked at.

import { ask } from "../server.js";
import { readMovetext, writeMovetext } from "./movetext.js";
import { isSeatName } from "./players.js";

/** @import { Board, Chances, Deal, Forfeit, Played, Position, Questions, GameRecord, RecordedGame, Seat, Side, Step, Value } from "../types.js" */
/** @import { MoveTree } from "./movetext.js" */

/** A position, and the move that led to it. */
export class Ply {
  /** @type {Ply[]} The first goes on with this line, and the others are variations. */
  children = [];
  /** @type {number | null} The final lead that the move's player can expect, at 100 a seed. */
  forecast = null;
  /** @type {Chances | null} The chances of the move's player. */
  chances = null;
  /** Whether those two have yet to be found, since the move's own search was at a weak level. */
  needsForecast = false;
  /** Whether the computer had a proof for the move. */
  isProven = false;
  /** @type {number | null} The score that a record has for the move, unless it is noise. */
  recordedScore = null;
  /** @type {Seat | null} Who made the move, if it was made here. */
  seat = null;
  /** @type {Step[] | null} What the move did, once that has been asked. */
  steps = null;
  /** @type {Value[] | null} A review's value for each move from here, the best first. */
  values = null;

  /**
   * @param {Board} board
   * @param {Ply | null} parent
   * @param {string} move Empty at the start.
   */
  constructor(board, parent = null, move = "") {
    this.board = board;
    this.parent = parent;
    this.move = move;
    /** @type {number} How many moves lead here. */
    this.number = parent ? parent.number + 1 : 0;
  }

  /** @returns {Played | null} The move that led here, once its steps are known. */
  get played() {
    return this.parent && this.steps && { before: this.parent.board, steps: this.steps };
  }

  /**
   * The position after a move, which joins the tree if it is new.
   * @param {string} move
   * @param {Board} board
   */
  after(move, board) {
    const known = this.children.find((child) => child.move === move);
    return known ?? this.children[this.children.push(new Ply(board, this, move)) - 1];
  }
}

export class Game {
  /** @type {Record<Side, string | null>} The players of a record. */
  names = { south: null, north: null };
  /** @type {RecordedGame | null} The record that the game was opened from. */
  source = null;
  /** @type {Deal | null} */
  deal = null;
  /**
   * Whether the game is being played here, so that going back and moving again takes a move back.
   * Otherwise it is being studied, and another move starts a variation.
   */
  isInPlay = false;

  /** @param {Questions["open"][1]} opened */
  constructor({ rules, fen, moves, boards }) {
    this.rules = rules;
    this.fen = fen;
    this.root = new Ply(boards[0]);
    /** From the start to the end of the game, or of the variation that was last visited. */
    this.line = [this.root];
    /** The position on the board. */
    this.ply = this.root;
    this.visit(addLine(this.root, moves, boards));
  }

  /**
   * @param {GameRecord} record The line to show.
   * @param {string} [movetext] The whole game, if it has variations.
   * @param {string[]} [notes] If given, an illegal move of `movetext` only ends its line, with a note.
   */
  static async open(record, movetext = "", notes) {
    const opened = await ask("open", { game: record });
    if (!movetext) return new Game(opened);
    const game = new Game({ ...opened, moves: [] });
    await game.#addTree(game.root, readMovetext(movetext), notes);
    game.visit(addLine(game.root, opened.moves, opened.boards));
    return game;
  }

  get board() {
    return this.ply.board;
  }

  get position() {
    return this.positionAt(this.ply);
  }

  get atEnd() {
    return this.ply.children.length === 0;
  }

  /** The first move with which the line leaves the main line. */
  get departure() {
    return this.line.find(isAlternative) ?? null;
  }

  get mainLine() {
    return lineThrough(this.root);
  }

  /** Every position, each before those that follow from it. */
  get plies() {
    const all = [this.root];
    for (const ply of all) all.push(...ply.children);
    return all;
  }

  /** The whole game, or nothing if it has no variations. */
  get movetext() {
    return this.plies.some(isAlternative) ? writeMovetext(this.root) : "";
  }

  /**
   * Oware ends when a position repeats, so there it comes with the moves since the last capture.
   * @param {Ply} ply
   * @returns {Position}
   */
  positionAt(ply) {
    const { rules } = this;
    if (rules.variant !== "oware") return { rules, fen: ply.board.fen };
    const moves = [];
    let start = ply;
    for (
      ;
      start.parent && seedsInStores(start.parent) === seedsInStores(ply);
      start = start.parent
    ) {
      moves.push(start.move);
    }
    return { rules, fen: start.board.fen, moves: moves.reverse() };
  }

  /**
   * @param {Ply[]} [line] From the start.
   * @returns {Required<GameRecord>}
   */
  record(line = this.line) {
    return { rules: this.rules, fen: this.fen, moves: line.slice(1).map(({ move }) => move) };
  }

  /**
   * The forfeit, if the line is the record's and goes no further.
   * @param {Ply[]} line
   * @returns {Forfeit | null}
   */
  forfeitOf(line) {
    const { source } = this;
    if (!source || ["normal", "unfinished"].includes(source.termination)) return null;
    return source.game.moves?.join(" ") === this.record(line).moves.join(" ") ? source : null;
  }

  /**
   * Adds a move to the position on the board. In a game in play, its line becomes the main line.
   * @param {string} move
   * @param {Board} board The position after it.
   */
  play(move, board) {
    const { mover } = this.board;
    this.isInPlay ||= this.atEnd && !this.departure;
    this.visit(this.ply.after(move, board));
    if (!this.isInPlay) return;
    this.promote();
    if (isSeatName(this.names[mover])) this.names = { ...this.names, [mover]: null };
    this.isInPlay = board.phase !== "over";
  }

  /**
   * Adds moves after the position on the board, without going there.
   * @param {string[]} moves
   * @param {AbortSignal} signal
   * @returns {Promise<Ply[]>} The position after each.
   */
  async addMoves(moves, signal) {
    let { ply } = this;
    const { moves: earlier = [], ...start } = this.position;
    const game = { ...start, moves: [...earlier, ...moves] };
    const { boards } = await ask("open", { game }, signal);
    return moves.map((move, index) => (ply = ply.after(move, boards[earlier.length + index + 1])));
  }

  /** @param {Ply} ply */
  visit(ply) {
    this.ply = ply;
    if (this.line[ply.number] !== ply || this.line.at(-1)?.children.length) {
      this.line = lineThrough(ply);
    }
  }

  /** @param {number} number Of a position in the line. */
  seek(number) {
    this.visit(this.line[Math.min(number, this.line.length - 1)]);
  }

  /** Makes the line the main line. The old main line becomes a variation. */
  promote() {
    for (const ply of this.line.filter(isAlternative)) {
      const siblings = ply.parent?.children ?? [];
      siblings.unshift(...siblings.splice(siblings.indexOf(ply), 1));
    }
  }

  /** Removes the innermost variation of the line, and gives the position that it left from. */
  prune() {
    const first = this.line.findLast(isAlternative);
    if (!first?.parent) return this.ply;
    first.parent.children = first.parent.children.filter((child) => child !== first);
    this.line = lineThrough(first.parent);
    return (this.ply = first.parent);
  }

  /**
   * @param {Ply} start
   * @param {MoveTree} tree
   * @param {string[]} [notes]
   */
  async #addTree(start, { moves, variations }, notes) {
    const { rules, fen, moves: earlier = [] } = this.positionAt(start);
    const { opened, error } = await openLegalPart({ rules, fen, moves: [...earlier, ...moves] });
    if (error && !notes) throw error;
    const known = earlier.length;
    const legal = opened.moves.slice(known);
    const line = lineThrough(addLine(start, legal, opened.boards.slice(known)));
    if (error) {
      const move = `Move ${start.number + legal.length + 1}, “${moves[legal.length].slice(0, 60)}”`;
      notes?.push(`${move}, cannot be played, so its line stops there.`);
    }
    for (const { at, tree } of variations) {
      if (at <= legal.length) await this.#addTree(line[start.number + at], tree, notes);
    }
  }
}

/**
 * Opens the moves up to the first illegal one, and gives the error about that.
 * @param {Required<GameRecord>} record
 */
export async function openLegalPart({ moves, ...start }) {
  let opened, error;
  for (let good = -1, bad = moves.length + 1; bad - good > 1;) {
    /** @type {number} */
    const length = error ? (good + bad) >> 1 : moves.length;
    try {
      opened = await ask("open", { game: { ...start, moves: moves.slice(0, length) } });
      good = length;
    } catch (refusal) {
      [bad, error] = [length, refusal];
    }
  }
  if (!opened) throw error;
  return { opened, error };
}

/**
 * @param {Position} one
 * @param {Position} other
 */
export function isSamePosition(one, other) {
  const isSameStart = one.rules === other.rules && one.fen === other.fen;
  return isSameStart && String(one.moves) === String(other.moves);
}

/** @param {Ply} ply */
function seedsInStores({ board: { stores } }) {
  return stores.south + stores.north;
}

/** @param {Ply} ply */
function isAlternative(ply) {
  return ply.parent !== null && ply.parent.children[0] !== ply;
}

/**
 * Adds moves to the tree, and gives the last position.
 * @param {Ply} start
 * @param {string[]} moves
 * @param {Board[]} boards The start's, then one for each move.
 */
function addLine(start, moves, boards) {
  return moves.reduce((ply, move, index) => ply.after(move, boards[index + 1]), start);
}

/**
 * From the start of the game, through a position, to the end of its line.
 * @param {Ply} ply
 */
function lineThrough(ply) {
  const line = [ply];
  for (let above = ply.parent; above; above = above.parent) line.push(above);
  line.reverse();
  for (let below = ply.children[0]; below; below = below.children[0]) line.push(below);
  return line;
}
