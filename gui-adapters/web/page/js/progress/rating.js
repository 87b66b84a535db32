// The puzzle rating. It is not stored but worked out from the attempts, so that joining two
// browsers' progress gives the rating of all their puzzles.

/** @import { Attempt } from "./entries.js" */

/** Novice's, whom the board starts with. */
export const FIRST_RATING = 1100;
/** Glicko's rating deviation: a newcomer's, and the least, which keeps an old rating moving. */
const [FIRST_DEVIATION, LEAST_DEVIATION] = [200, 60];
const Q = Math.LN10 / 400;

/**
 * The rating after each rated attempt: a first go at a puzzle that has a difficulty, with no hint.
 * Each is a Glicko rating period of one game, against an opponent whose rating is certain.
 * @param {Attempt[]} attempts In order of time.
 * @returns {{time: number, value: number}[]}
 */
export function ratingHistory(attempts) {
  const tried = new Set();
  const history = [];
  let [rating, variance] = [FIRST_RATING, FIRST_DEVIATION ** 2];
  for (const { puzzle, difficulty, result, time } of attempts) {
    const isFirst = !tried.has(puzzle);
    tried.add(puzzle);
    if (!isFirst || difficulty === null || result === "hinted") continue;
    const expected = 1 / (1 + Math.exp(Q * (difficulty - rating)));
    const information = Q ** 2 * expected * (1 - expected);
    variance = Math.max(1 / (1 / variance + information), LEAST_DEVIATION ** 2);
    rating += Q * variance * (Number(result === "solved") - expected);
    history.push({ time, value: Math.round(rating) });
  }
  return history;
}

/** @param {Attempt[]} attempts In order of time. */
export function puzzleRating(attempts) {
  return ratingHistory(attempts).at(-1)?.value ?? FIRST_RATING;
}
