// The explorer's turns in words.

import { opponent } from "../game/places.js";
import { capital, counted, listed, moveName, signed } from "./names.js";

/** @import { Board, ListedTurn, Replies } from "../types.js" */

/**
 * What the position is worth, by its best turn.
 * @param {Board} board
 * @param {ListedTurn[]} turns
 */
export function positionWords({ mover }, turns) {
  const [{ margin, estimate }] = turns;
  const leader = (/** @type {number} */ lead) => capital(lead > 0 ? mover : opponent(mover));
  const start = `${capital(mover)} to move.`;
  if (margin === null || turns.some(({ outcome }) => !outcome)) {
    const lead = Math.round(margin ?? estimate ?? 0);
    const guess = lead ? `${leader(lead)} about ${Math.abs(lead)} ahead` : "about level";
    return `${start} No proof, only an estimate: ${guess}.`;
  }
  const result = margin ? `${leader(margin)} wins by ${Math.abs(margin)}` : "it is a draw";
  const traps = turns.filter((turn) => turn.traps.length > 0).length;
  const warning = traps > 0 ? ` ${counted(traps, "trap")}.` : "";
  return `${start} Proven: ${result} with perfect play.${warning}`;
}

/** @param {ListedTurn} turn */
export function turnName({ moves, whole }) {
  return `${moves.join(" ")}${whole ? "" : " …"}`;
}

/** @param {ListedTurn} turn */
export function valueText({ margin, outcome, estimate }) {
  return margin === null ? `${signed(estimate ?? 0, 1)} estimate` : `${signed(margin)} ${outcome}`;
}

/** @param {Replies} replies */
export function repliesText({ win, draw, loss }) {
  return `${loss.toLocaleString("en")} of ${(win + draw + loss).toLocaleString("en")}`;
}

/**
 * Turns, with a comma and a wide space between.
 * @param {string[][]} line
 */
export function lineText(line) {
  return line.map((turn) => turn.join(" ")).join(",\u2002");
}

/**
 * All that a row shows but its line, for a screen reader and the tooltip.
 * @param {Board} board
 * @param {ListedTurn} turn
 * @param {boolean} wasPlayed
 */
export function turnWords(board, turn, wasPlayed) {
  const { moves, whole, margin, outcome, estimate, replies, traps } = turn;
  const name = [capital(moveName(board, moves[0])), ...moves.slice(1)].join(", then ");
  const value =
    margin === null
      ? `an estimate of ${signed(estimate ?? 0, 1)}`
      : `a ${outcome}${margin ? ` by ${Math.abs(margin)}` : ""}`;
  const sentences = [
    `${name}${whole ? "" : ", and the best way on"}: ${value}`,
    replies && `Replies that lose: ${repliesText(replies)}`,
    replies && replies.draw > 0 && `Replies that draw: ${replies.draw}`,
    traps.length > 0 && `A trap, which tempts ${listed(traps.map(capital))}`,
    wasPlayed && "Played next",
  ];
  return `${sentences.filter(Boolean).join(". ")}.`;
}
