// A game review: fetches the engine's verdict on each move, and adds them up for each side.

import { Latest } from "../latest.js";
import { ask } from "../server.js";
import { complaint } from "../words/errors.js";
import { SIDES } from "./places.js";

/** @import { Side, Value } from "../types.js" */
/** @import { Game, Ply } from "./game.js" */
/** @import { Controller } from "./controller.js" */

/** For each position that has no proof: about a sixth of a second, and the same search on a slow machine. */
const NODES = 200_000;
/** A redraw goes through the whole game, so one for each move would make a review quadratic. */
const MAX_REDRAWS = 200;
/** The chance, in thousandths, from which an outcome that is not proven is called likely. */
const LIKELY = 667;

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
 * @property {{from: string, to: string} | null} swing The outcomes, if a mistake changed the one to expect.
 */

/**
 * How the move that led to a position compares with the best, if a review has scored it.
 * @param {Ply} ply
 * @returns {Judgement | null}
 */
export function judge({ parent, move }) {
  const values = parent?.values ?? [];
  const value = values.find((each) => each.move === move);
  if (!value?.verdict) return null;
  const { verdict } = value;
  const grade = GRADES.find(({ name }) => name === verdict.grade) ?? null;
  const [from, to] = [outcomeOf(values[0]), outcomeOf(value)];
  const swing = grade && to.sign < from.sign ? { from: from.name, to: to.name } : null;
  return { ...verdict, cost: verdict.cost / 100, best: values[0].move, grade, swing };
}

/** @param {Value} value */
function outcomeOf({ centiseeds, proven, wdl }) {
  if (proven) {
    const sign = Math.sign(centiseeds);
    return { sign, name: ["a loss", "a draw", "a win"][sign + 1] };
  }
  const [win, , loss] = wdl ?? [0, 0, 0];
  const sign = Number(win >= LIKELY) - Number(loss >= LIKELY);
  return { sign, name: ["a likely loss", "an open game", "a likely win"][sign + 1] };
}

/**
 * The mistakes of these sides, the costliest first.
 * @param {Ply[]} line
 * @param {Side[]} sides
 */
export function mistakesOf(line, sides) {
  const mistakes = line.flatMap((ply) => {
    const judgement = ply.parent && sides.includes(ply.parent.board.mover) && judge(ply);
    return judgement && judgement.grade ? [{ ply, cost: Math.round(judgement.cost) }] : [];
  });
  return mistakes.sort((a, b) => b.cost - a.cost).map(({ ply }) => ply);
}

/**
 * The last move that changed the outcome.
 * @param {Ply[]} line
 */
export function turningPoint(line) {
  return line.findLast((ply) => judge(ply)?.swing) ?? null;
}

/**
 * The variation that is shown, if a review has been through it, or else the game. So a second try
 * leaves the game's figures standing. It is empty if no move is judged.
 * @param {Game} game
 */
export function reviewedLine(game) {
  const { line, mainLine, departure } = game;
  // A second try scores the positions of its own turn, and a review the opponent's too.
  const trier = departure?.parent?.board.mover;
  const isReviewed = line
    .slice(departure?.number)
    .some(({ values, board }) => values && board.mover !== trier);
  const chosen = isReviewed ? line : mainLine;
  return chosen.some(judge) ? chosen : [];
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
 * Whether a review has yet to score a position. A setup has too many moves to compare.
 * @param {Ply} ply
 */
export function needsValues({ board, values }) {
  return !values && !["setup", "over"].includes(board.phase);
}

/** @param {Ply} ply */
export function isEstimated({ values }) {
  return values?.some(({ proven }) => !proven) ?? false;
}

/**
 * What each move of a position is worth, the best first: proven, if that is within reach.
 * @param {Game} game
 * @param {Ply} ply
 * @param {AbortSignal} [signal]
 */
export async function fetchValues(game, ply, signal) {
  const position = game.positionAt(ply);
  const values =
    (await ask("proof", { position }, signal)) ??
    ply.values ??
    (await ask("values", { position, scope: { nodes: NODES } }, signal));
  // The values are stored with the game, and the lines would take most of the room.
  return values.map((value) => ({ ...value, pv: undefined }));
}

export class Reviewer {
  /** @type {Game | null} The game under review. */
  #subject = null;
  /** @type {WeakMap<Game, Side>} */
  #chosenSides = new WeakMap();
  /** @type {WeakMap<Game, Side>} */
  #claimedSides = new WeakMap();
  #running = new Latest();
  #controller;

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
  }

  get isRunning() {
    return this.#subject === this.#controller.game;
  }

  /** @returns {Side[]} Those that the person at the board may have played. */
  get people() {
    const { following, seats } = this.#controller.settings;
    return following ? [following] : SIDES.filter((side) => seats[side].player === "person");
  }

  /** @returns {Side | null} The one that counts for their progress. Of two, they must claim one. */
  get ownSide() {
    const [{ people }, claimed] = [this, this.#claimedSides.get(this.#controller.game)];
    return people.length === 1 ? people[0] : (people.find((side) => side === claimed) ?? null);
  }

  /** @returns {Side[]} Whose mistakes are studied: the chosen side's, or the person's own, or both. */
  get sides() {
    const side = this.#chosenSides.get(this.#controller.game) ?? this.ownSide;
    return side ? [side] : SIDES;
  }

  /** The costliest first. */
  get mistakes() {
    return mistakesOf(reviewedLine(this.#controller.game), this.sides);
  }

  /** @param {Side} side */
  chooseSide(side) {
    this.#chosenSides.set(this.#controller.game, side);
  }

  /** @param {Side} side */
  claimSide(side) {
    this.#claimedSides.set(this.#controller.game, side);
    this.chooseSide(side);
  }

  /**
   * Works back from the end, so that each search finds the next one's results in the hash.
   * @returns {Promise<boolean>} Whether it came to its end, with the game still on the board.
   */
  async run() {
    const controller = this.#controller;
    const { game } = controller;
    const signal = this.#running.restart();
    // An earlier review may have run out of time for a proof.
    const plies = game.line.filter((ply) => needsValues(ply) || isEstimated(ply)).reverse();
    const { paused, exploring } = controller.settings;
    this.#subject = game;
    controller.choose({
      exploring: false,
      teaching: false,
      paused: paused || exploring || controller.activity === "thinking",
    });
    try {
      for (const [index, ply] of plies.entries()) {
        if (controller.game !== game) break;
        ply.values = await fetchValues(game, ply, signal);
        if (index % Math.ceil(plies.length / MAX_REDRAWS) === 0) controller.changed();
      }
    } catch (error) {
      if (signal.aborted) return false;
      controller.problem = complaint(error, "The review stopped");
    }
    this.stop();
    return controller.game === game && !plies.some(needsValues);
  }

  stop() {
    this.#running.restart();
    this.#subject = null;
    this.#controller.changed();
  }
}
