// What the engine answers, and how its lines are read.

/** @import { Variant } from "./requests.js" */

/**
 * One line of a search.
 * @typedef {object} Info
 * @property {number} score The expected final store difference for the side to move, in seeds.
 * @property {"lower" | "upper" | null} bound Set if the score is only a bound.
 * @property {boolean} proven Whether the score is the value under perfect play.
 * @property {[number, number, number] | null} wdl The side to move's chances of a win, a draw and a
 *   loss, in thousandths. Null below wise, or if `UCI_ShowWDL` has been turned off.
 * @property {string[]} pv The move, and the play expected after it.
 * @property {number} multipv The line's rank, 1 for the best.
 * @property {number} depth
 * @property {number} seldepth
 * @property {number} nodes
 * @property {number} nps
 * @property {number} time In seconds.
 */

/** @typedef {"south" | "north"} Side */
/** @typedef {"p1win" | "p2win" | "draw"} Result South is player 1. */

/**
 * The protocol's `query board`.
 * @typedef {object} Board
 * @property {Variant} variant
 * @property {string} fen
 * @property {Record<Side, number[]>} rows Each side's pits, from its pit 1.
 * @property {Record<Side, number>} stores
 * @property {string[]} nki The pits that are safe from capture, such as `s6`.
 * @property {Record<Side, string | null>} [tuzdyks] In Togyzkumalak, the pit that each side has won.
 * @property {Side} mover
 * @property {"pie" | "setup" | "play" | "over"} phase
 * @property {string[]} choices
 * @property {string[]} [playok] In Togyzkumalak, each choice in PlayOK's notation.
 * @property {number | null} moves_since_capture
 * @property {number | null} no_capture_limit
 * @property {Result | "none"} result
 */

/**
 * A game after one of its moves, as the rules' module gives it.
 * @typedef {object} Ply
 * @property {string | null} move
 * @property {Board} board
 * @property {number} repeatable How many of the boards before it could yet come round again.
 */

/**
 * One event of a move. A place is a pit, such as `s3` or `n6`, or a store, `S` or `N`.
 * @typedef {{op: "lift", from: string, seeds: number}
 *   | {op: "sow", into: string[]}
 *   | {op: "capture" | "collect" | "sweep", from: string, seeds: number, into: string}
 *   | {op: "nki", pits: string[]}
 *   | {op: "tuzdyk", pit: string}
 *   | {op: "again" | "swap"}
 *   | {op: "end", reason: string, result: Result}} Step
 */

/**
 * The protocol's `query trace`.
 * @typedef {object} Trace
 * @property {string} move
 * @property {(Step & Record<string, any>)[]} steps
 * @property {string} fen The position afterwards.
 */

/**
 * @param {string} line
 * @returns {Info | null} Null for any line but a search's.
 */
export function parseInfo(line) {
  if (!line.startsWith("info depth ")) return null;
  const tokens = line.split(" ");
  /** @type {(name: string, place?: number) => number} */
  const number = (name, place = 1) => Number(tokens[tokens.indexOf(name) + place]);
  return {
    score: number("cp") / 100,
    bound: tokens.includes("lowerbound") ? "lower" : tokens.includes("upperbound") ? "upper" : null,
    proven: tokens.includes("proven"),
    wdl: tokens.includes("wdl") ? [number("wdl"), number("wdl", 2), number("wdl", 3)] : null,
    pv: tokens.slice(tokens.indexOf("pv") + 1),
    multipv: number("multipv"),
    depth: number("depth"),
    seldepth: number("seldepth"),
    nodes: number("nodes"),
    nps: number("nps"),
    time: number("time") / 1000,
  };
}

/**
 * The move that follows a keyword in a closing line.
 * @param {string} keyword
 * @param {string} line
 */
export function moveAfter(keyword, line) {
  const tokens = line.split(" ");
  const move = tokens.includes(keyword) ? tokens[tokens.indexOf(keyword) + 1] : "none";
  return move === "none" ? null : move;
}
