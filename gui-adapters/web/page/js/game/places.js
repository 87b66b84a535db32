// The names of pits and stores, and the notation of moves.

/** @import { Board, Place, Side } from "../types.js" */

/** @type {Side[]} */
export const SIDES = ["south", "north"];

/**
 * @param {Side} side
 * @returns {Side}
 */
export function opponent(side) {
  return side === "south" ? "north" : "south";
}

/**
 * @param {Side} side
 * @param {number} number
 * @returns {Place}
 */
export function pitOf(side, number) {
  return `${side[0]}${number}`;
}

/**
 * @param {Side} side
 * @returns {Place}
 */
export function storeOf(side) {
  return side[0].toUpperCase();
}

/**
 * @param {Place} place
 * @returns {{side: Side, number: number}} A store's number is 0.
 */
export function locate(place) {
  return { side: /^s/i.test(place) ? "south" : "north", number: Number(place.slice(1)) };
}

/**
 * @param {Board} board
 * @param {Place} place
 */
export function seedsAt(board, place) {
  const { side, number } = locate(place);
  return number ? board.rows[side][number - 1] : board.stores[side];
}

/**
 * @param {Board} board
 * @param {Place} place
 * @param {number} seeds
 */
export function setSeeds(board, place, seeds) {
  const { side, number } = locate(place);
  if (number) board.rows[side][number - 1] = seeds;
  else board.stores[side] = seeds;
}

/**
 * The side whose tuzdyk a pit is, if it is one.
 * @param {Board} board
 * @param {Place} pit
 */
export function tuzdykOwner({ tuzdyks }, pit) {
  return SIDES.find((side) => tuzdyks?.[side] === pit);
}

/** @param {Board} board */
export function seedsInPlay({ rows }) {
  return [...rows.south, ...rows.north].reduce((sum, seeds) => sum + seeds, 0);
}

/**
 * The pit across the board.
 * @param {Board} board
 * @param {Place} pit
 */
export function facing({ rows }, pit) {
  const { side, number } = locate(pit);
  return pitOf(opponent(side), rows.south.length + 1 - number);
}

/**
 * The pit that a move lifts, and in a setup where each seed goes. `swap` has neither.
 * @param {Board} board The position before the move.
 * @param {string} move
 * @returns {{from: Place | null, into: Place[]}}
 */
export function readMove({ mover, rows }, move) {
  const [pit, ...destinations] = move.split(/[:,]/).map(Number);
  const width = rows.south.length;
  return {
    from: pit ? pitOf(mover, pit) : null,
    into: destinations.map((n) =>
      n > width ? pitOf(opponent(mover), n - width) : pitOf(mover, n),
    ),
  };
}

/**
 * @param {Board} board The position before the setup.
 * @param {Place} from
 * @param {Place[]} into
 */
export function writeSetup({ mover, rows }, from, into) {
  const destinations = into
    .map(locate)
    .map(({ side, number }) => (side === mover ? number : number + rows.south.length));
  return `${locate(from).number}:${destinations.join(",")}`;
}
