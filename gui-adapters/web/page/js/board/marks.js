// What is marked on the board: the last move, a mistake, the advice, and the values.

import { capturesOf, lapsOf } from "../game/laps.js";
import { readMove } from "../game/places.js";
import { judge } from "../game/review.js";
import { isFullStrength } from "../game/settings.js";
import { valueLabel } from "../words/advice.js";

/** @import { Adviser } from "../game/adviser.js" */
/** @import { Controller } from "../game/controller.js" */
/** @import { Place } from "../types.js" */
/** @import { Marks } from "./board-view.js" */

/**
 * What the last move left behind.
 * @param {Controller} controller
 * @returns {Marks}
 */
export function moveMarks({ game, last, setup }) {
  const { parent, move } = game.ply;
  return {
    origin: setup[0] ?? (parent && readMove(parent.board, move).from),
    landing: last && lapsOf(last).at(-1)?.landing,
    captured: last ? capturesOf(last).pits : [],
  };
}

/**
 * After a mistake, the pit that was played and the one that was better.
 * @param {Controller} controller
 * @returns {Marks["tags"]}
 */
export function mistakeTags({ game: { ply }, studied }) {
  const judgement = judge(ply);
  if (!ply.parent || !judgement?.grade || (studied && studied !== ply)) return {};
  const { board } = ply.parent;
  const tags = [
    [
      readMove(board, ply.move).from,
      { text: judgement.grade.glyph, spoken: `the ${judgement.grade.name}` },
    ],
    [readMove(board, judgement.best).from, { text: "best", spoken: "the best move was from here" }],
  ];
  return Object.fromEntries(tags.filter(([place]) => place));
}

/**
 * @param {Controller} controller
 * @param {Adviser} adviser
 * @returns {Marks}
 */
export function adviceMarks({ game: { board }, setup }, { values, turn, plan }) {
  /** @type {NonNullable<Marks["tags"]>} */
  const tags = {};
  for (const value of values) {
    const { from } = readMove(board, value.move);
    if (from) tags[from] = valueLabel(value);
  }
  const { from, into } = readMove(board, turn[0]?.move ?? "");
  const toPlace = remaining(into, setup.slice(1));
  // Until a pit is lifted the values are for choosing one, and the placing would cover them.
  for (const place of setup.length > 0 || values.length === 0 ? toPlace : []) {
    const text = `put ${toPlace.filter((other) => other === place).length}`;
    tags[place] = { text, spoken: `${text} here` };
  }
  return { tags, advised: from, isGuess: !isFullStrength(plan?.options.level) };
}

/**
 * The advised places that have yet to get their seed.
 * @param {Place[]} advised
 * @param {Place[]} placed
 */
function remaining(advised, placed) {
  const left = [...advised];
  for (const place of placed) if (left.includes(place)) left.splice(left.indexOf(place), 1);
  return left;
}
