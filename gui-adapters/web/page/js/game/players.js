// The players' names in a record, which say who had each seat: `Person`, `Sower (novice)`,
// `Sower (1400 Elo)`, or a guest engine's name and its level. `sower play` writes the same.

import { seatFor, strengthAt } from "./rating.js";
import { LEVELS } from "./settings.js";

/** @import { Seat, Welcome } from "../types.js" */

const COMPUTER = new RegExp(`^(.*) \\((?:(${LEVELS.join("|")})|(\\d+)(?: Elo)?)\\)$`);

/**
 * Whether a name only describes a seat, and so goes out of date when the seat changes.
 * @param {string | null} name
 */
export function isSeatName(name) {
  return name === "Person" || COMPUTER.test(name ?? "");
}

/**
 * Whether a name is that of a computer below full strength.
 * @param {string | null} name
 */
export function isWeakLevel(name) {
  const found = COMPUTER.exec(name ?? "");
  return found !== null && found[2] !== "wise";
}

/**
 * The seat of a record's player. A person has it unless the name is of a computer that is here.
 * @param {string} name
 * @param {Seat} current
 * @param {Welcome} welcome
 * @returns {Seat}
 */
export function seatOfPlayer(name, current, { guest, level_elos: levelElos }) {
  const [, engine, named, elo] = COMPUTER.exec(name) ?? [];
  const player = engine === "Sower" ? "sower" : engine === guest && "guest";
  if (!player) return current.player === "person" ? current : { player: "person", level: "wise" };
  const level = LEVELS.find((each) => each === named);
  return seatFor(player, level ? { level } : strengthAt(Number(elo), levelElos));
}
