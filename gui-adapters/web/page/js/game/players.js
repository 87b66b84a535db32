// Seats: their strength as a rating, and their names in a record.

import { LEVELS, RATED_LEVELS } from "./settings.js";

/** @import { Seat, Welcome } from "../types.js" */

/** `Sower (novice)`, `Sower (1400 Elo)` or a guest's name and level. `sower play` writes the same. */
const COMPUTER = new RegExp(`^(.*) \\((?:(${LEVELS.join("|")})|(\\d{3,})(?: Elo)?)\\)$`);

/**
 * Whether a name only describes a seat, and so goes out of date when the seat changes.
 * @param {string | null} name
 */
export function isSeatName(name) {
  return name === "Person" || COMPUTER.test(name ?? "");
}

/**
 * @param {Seat} seat
 * @param {string | null} guest
 */
export function seatName(seat, guest) {
  const [{ player, level }, elo] = [seat, playingElo(seat)];
  if (player === "person") return "Person";
  return `${player === "sower" ? "Sower" : (guest ?? "Guest")} (${elo ? `${elo} Elo` : level})`;
}

/**
 * Who had a seat last, in a name such as `Bob, then Sower (wise)`.
 * @param {string} name
 */
export function lastPlayer(name) {
  return name.replace(/.*, then /s, "");
}

/**
 * The seat of a record's player. A person has it unless the name is of a computer that is here.
 * @param {string} name
 * @param {Seat} current
 * @param {Welcome} welcome
 * @returns {Seat}
 */
export function seatOfPlayer(name, current, { guest, level_elos: levelElos }) {
  const [, engine, named, elo] = COMPUTER.exec(lastPlayer(name)) ?? [];
  const player = engine === "Sower" ? "sower" : engine === guest && "guest";
  if (!player) return current.player === "person" ? current : { player: "person", level: "wise" };
  const level = LEVELS.find((each) => each === named);
  return seatFor(player, level ? { level } : strengthAt(Number(elo), levelElos));
}

/**
 * @param {Seat} seat
 * @param {number[]} levelElos
 */
export function ratingOf({ level, elo }, levelElos) {
  return elo ?? levelElos[RATED_LEVELS.indexOf(level)] ?? Math.max(...levelElos);
}

/**
 * The rating within the range that is nearest to this one, and the level nearest to that.
 * @param {number} wanted
 * @param {number[]} levelElos
 */
export function strengthAt(wanted, levelElos) {
  const elo = Math.min(Math.max(wanted, levelElos[0]), Math.max(...levelElos));
  const gaps = levelElos.map((own) => Math.abs(own - elo));
  return { level: RATED_LEVELS[gaps.indexOf(Math.min(...gaps))], elo };
}

/**
 * A seat keeps its rating whoever has it, for when Sower takes it again.
 * @param {string} player
 * @param {Omit<Seat, "player">} strength
 */
export function seatFor(player, { level, elo }) {
  return /** @type {Seat} */ ({ player, level, elo });
}

/**
 * Only Sower is known to play by this scale, so any other player goes by the level.
 * @param {Seat} seat
 */
export function playingElo({ player, elo }) {
  return player === "sower" ? elo : undefined;
}
