// Where puzzles come from: the stock, and the person's own mistakes. Chooses the next one.

import { VARIANTS } from "../game/variants.js";
import { idOf } from "../progress/entries.js";
import { puzzleRating } from "../progress/rating.js";

/** @import { Mistake } from "../progress/entries.js" */
/** @import { Progress } from "../progress/store.js" */
/** @import { Position } from "../types.js" */

/**
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {Required<Position>} position
 * @property {string[]} solution The moves of both sides.
 * @property {string[]} answers The first moves that count as right.
 * @property {Record<string, number>} margins The mover's final lead after each first move.
 * @property {boolean} proven Whether those are exact.
 * @property {string} trap The greedy move, or the one that the person played.
 * @property {number | null} difficulty Null for a mistake of the person's.
 */

/** A game's stock, the person's mistakes, or the puzzles that were not solved at the last go. */
export const SOURCES = [...VARIANTS, "mistakes", "missed"];
/** @type {Record<string, number>} How far above the person's rating the puzzles should be. */
export const LEVEL_OFFSETS = { easier: -300, normal: 0, harder: 300 };
/** Difficulties within this much of the nearest may come first. */
const SPREAD = 150;

/**
 * The stock's lines are as `sower puzzles --json` prints them.
 * @returns {Promise<Puzzle[]>}
 */
export async function loadStock() {
  const response = await fetch("puzzles.jsonl");
  if (!response.ok) throw new Error(`the puzzles are missing (${response.status})`);
  const lines = (await response.text()).trim().split("\n");
  return lines.map((line) => {
    const { rules, fen, solution, margins, greedy, difficulty } = JSON.parse(line);
    const [id, position] = [`${rules.variant} ${fen}`, { rules, fen, moves: [] }];
    const answers = solution.slice(0, 1);
    return { id, position, solution, answers, margins, proven: true, trap: greedy, difficulty };
  });
}

/**
 * @param {Puzzle[]} stock
 * @param {Progress} progress
 */
export function allPuzzles(stock, { mistakes }) {
  return [...stock, ...mistakes.map(puzzleOf)];
}

/**
 * A puzzle that is new to the person, or else the one that they tried longest ago.
 * @param {Puzzle[]} puzzles
 * @param {Progress} progress
 * @param {{source: string, level: string, shown: string[]}} wish `shown` has the ids that this page
 *   has shown, the latest last. They come again only after all the others.
 */
export function choosePuzzle(puzzles, { attempts }, { source, level, shown }) {
  const latest = new Map(attempts.map((attempt) => [attempt.puzzle, attempt]));
  const pool = puzzles.filter(({ id, position, difficulty }) => {
    if (source === "missed") return latest.has(id) && latest.get(id)?.result !== "solved";
    return source === (difficulty === null ? "mistakes" : position.rules.variant);
  });
  const target = puzzleRating(attempts) + LEVEL_OFFSETS[level];
  const ranked = pool.map((puzzle, index) => {
    const { id, difficulty } = puzzle;
    // The latest mistakes come first.
    const fit =
      difficulty === null ? -index : Math.abs(difficulty - target) + Math.random() * SPREAD;
    return { puzzle, shown: shown.lastIndexOf(id), tried: latest.get(id)?.time ?? -1, fit };
  });
  ranked.sort((a, b) => a.shown - b.shown || a.tried - b.tried || a.fit - b.fit);
  return ranked[0]?.puzzle ?? null;
}

/**
 * @param {Mistake} mistake
 * @returns {Puzzle}
 */
function puzzleOf(mistake) {
  const { rules, fen, moves, played, answers, margins, proven } = mistake;
  const [id, position, solution] = [idOf(mistake), { rules, fen, moves }, answers.slice(0, 1)];
  return { id, position, solution, answers, margins, proven, trap: played, difficulty: null };
}
