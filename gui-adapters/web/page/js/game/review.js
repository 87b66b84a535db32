// A game review: fetches the engine's verdict on each move, and adds them up for each side.

import { Latest } from "../latest.js";
import { ask } from "../server.js";
import { complaint } from "../words/errors.js";

/** @import { Side } from "../types.js" */
/** @import { Game, Ply } from "./game.js" */
/** @import { Controller } from "./controller.js" */

/** For each position: about a sixth of a second, and the same search on a slow machine. */
const NODES = 200_000;
/** A redraw goes through the whole game, so one for each move would make a review quadratic. */
const MAX_REDRAWS = 200;

/** How each grade is shown, worst first. The engine's `coach` decides which one a move gets. */
export const GRADES = /** @type {const} */ ([
  { name: "blunder", plural: "blunders", glyph: "??" },
  { name: "mistake", plural: "mistakes", glyph: "?" },
  { name: "inaccuracy", plural: "inaccuracies", glyph: "?!" },
]);

/**
 * @typedef {object} Judgement
 * @property {number} cost In seeds of the final lead.
 * @property {boolean} proven Whether the cost is exact.
 * @property {string} best
 * @property {number | null} accuracy From 0 to 1, or null for a move that does not count.
 * @property {(typeof GRADES)[number] | null} grade
 */

/**
 * How the move that led to a position compares with the best, if a review has scored it.
 * @param {Ply} ply
 * @returns {Judgement | null}
 */
export function judge({ parent, move }) {
  const values = parent?.values ?? [];
  const verdict = values.find((value) => value.move === move)?.verdict;
  if (!verdict) return null;
  const grade = GRADES.find(({ name }) => name === verdict.grade) ?? null;
  return { ...verdict, cost: verdict.cost / 100, best: values[0].move, grade };
}

/**
 * The final lead that South can expect from a position, if that is known.
 * @param {Ply} ply
 */
export function outlook({ board, values }) {
  if (board.phase === "over") return board.stores.south - board.stores.north;
  return values && ((board.mover === "south" ? 1 : -1) * values[0].centiseeds) / 100;
}

/**
 * One side's accuracy in percent, and its number of moves of each grade.
 * @param {Ply[]} line
 * @param {Side} side
 */
export function summarise(line, side) {
  const own = line.filter(({ parent }) => parent?.board.mover === side);
  const judged = own.flatMap((ply) => judge(ply) ?? []);
  const marks = judged.flatMap(({ accuracy }) => accuracy ?? []);
  return {
    accuracy: marks.length > 0 ? (100 * marks.reduce((a, b) => a + b)) / marks.length : null,
    counts: GRADES.map((grade) => judged.filter((move) => move.grade === grade).length),
  };
}

/**
 * The positions of the line that a review has yet to score. A setup has too many moves to compare.
 * @param {Game} game
 */
export function unweighed({ line }) {
  return line.filter(({ board, values }) => !values && !["setup", "over"].includes(board.phase));
}

export class Reviewer {
  /** @type {Game | null} The game under review. */
  #subject = null;
  #running = new Latest();
  #controller;

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
  }

  get isRunning() {
    return this.#subject === this.#controller.game;
  }

  /** Works back from the end, so that each search finds the next one's results in the hash. */
  async start() {
    const controller = this.#controller;
    const { game } = controller;
    const signal = this.#running.restart();
    this.#subject = game;
    controller.choose({
      teaching: false,
      paused: controller.settings.paused || controller.activity === "thinking",
    });
    try {
      const plies = unweighed(game).reverse();
      for (const [index, ply] of plies.entries()) {
        if (controller.game !== game) break;
        const request = { position: game.positionAt(ply), scope: { nodes: NODES } };
        const values = await ask("values", request, signal);
        // The values are stored with the game, and the lines would take most of the room.
        ply.values = values.map((value) => ({ ...value, pv: undefined }));
        if (index % Math.ceil(plies.length / MAX_REDRAWS) === 0) controller.changed();
      }
    } catch (error) {
      if (signal.aborted) return;
      controller.problem = complaint(error, "The review stopped");
    }
    this.stop();
  }

  stop() {
    this.#running.restart();
    this.#subject = null;
    this.#controller.changed();
  }
}
