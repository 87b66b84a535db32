// A game review: what each move cost against the best that there was, and each side's accuracy.

import { Latest } from "../latest.js";
import { ask } from "../server.js";
import { complaint } from "../words/errors.js";

/** @import { Side } from "../types.js" */
/** @import { Game, Ply } from "./game.js" */
/** @import { Controller } from "./controller.js" */

/** For each position: about a sixth of a second, and the same search on a slow machine. */
const NODES = 200_000;
/** A move's accuracy halves for each so many seeds that it loses. */
const HALVING_SEEDS = 3;

/** By the least that each loses. One seed that changes hands moves the lead by two. */
export const GRADES = /** @type {const} */ ([
  { name: "blunder", plural: "blunders", glyph: "??", seeds: 8 },
  { name: "mistake", plural: "mistakes", glyph: "?", seeds: 4 },
  { name: "inaccuracy", plural: "inaccuracies", glyph: "?!", seeds: 2 },
]);

/**
 * @typedef {object} Judgement
 * @property {number} cost In seeds of the final lead.
 * @property {boolean} proven Whether the cost is exact.
 * @property {string} best
 * @property {(typeof GRADES)[number] | null} grade
 */

/**
 * How the move that led to a position compares with the best, if a review has weighed it.
 * @param {Ply} ply
 * @returns {Judgement | null}
 */
export function judge({ parent, move }) {
  const values = parent?.values ?? [];
  const [best, own] = [values[0], values.find((value) => value.move === move)];
  if (!own) return null;
  const cost = (best.centiseeds - own.centiseeds) / 100;
  const grade = GRADES.find(({ seeds }) => Math.round(cost) >= seeds) ?? null;
  return { cost, proven: best.proven && own.proven, best: best.move, grade };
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
 * One side's play along a line. A move with no alternative does not count.
 * @param {Ply[]} line
 * @param {Side} side
 */
export function summarise(line, side) {
  const chosen = line.filter(({ parent }) => {
    return parent?.board.mover === side && parent.board.choices.length > 1;
  });
  const judged = chosen.flatMap((ply) => judge(ply) ?? []);
  const marks = judged.reduce((sum, { cost }) => sum + 100 * 0.5 ** (cost / HALVING_SEEDS), 0);
  return {
    accuracy: judged.length > 0 ? marks / judged.length : null,
    counts: GRADES.map((grade) => judged.filter((move) => move.grade === grade).length),
  };
}

/**
 * The positions of the line that a review has yet to weigh. A setup has too many moves to compare.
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
      for (const ply of unweighed(game).reverse()) {
        if (controller.game !== game) break;
        const question = { position: game.positionAt(ply), scope: { nodes: NODES } };
        ply.values = (await ask("values", question, signal))
          .map(({ move, centiseeds, proven, wdl }) => ({ move, centiseeds, proven, wdl }))
          .sort((a, b) => b.centiseeds - a.centiseeds);
        controller.changed();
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
