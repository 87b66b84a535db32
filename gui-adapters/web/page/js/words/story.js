// What a move did, for those who did not see it or did not follow it.

import { haul, lapsOf } from "../game/laps.js";
import { SIDES, facing, locate, opponent, seedsAt } from "../game/places.js";
import { capital, counted, listed, placeName } from "./names.js";

/** @import { Lap } from "../game/laps.js" */
/** @import { Played } from "../types.js" */

/** @param {Played} played */
export function story(played) {
  const { before, steps } = played;
  const mover = capital(before.mover);
  const lifts = steps.flatMap((step) => (step.op === "lift" ? [step] : []));
  if (lifts.length === 0) return `${mover} swapped sides.`;
  const seeds = `${counted(lifts[0].seeds, "seed")} from pit ${locate(lifts[0].from).number}`;
  const captured = haul(played);
  const deeds = [
    `${mover} ${before.phase === "setup" ? "placed" : "sowed"} ${seeds}`,
    lifts.length > 1 && `went on for ${counted(lifts.length - 1, "relay")}`,
    captured.seeds > 0 && `captured ${captured.seeds}${captured.chain ? " in a chain" : ""}`,
    steps.some(({ op }) => op === "again") && "earned an extra turn",
  ].filter((deed) => deed !== false);
  const missed = !captured.fromOpponent && whyNoCapture(played);
  const sentences = [
    `${listed(deeds)}.`,
    missed && `${captured.seeds > 0 ? "Nothing more" : "No capture"}: ${missed}.`,
    steps.some(({ op }) => op === "nki") && "Every pit with seeds is now nki.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * In Kalah this is told only of a near miss, since most moves never try to capture.
 * @param {Played} played
 */
function whyNoCapture(played) {
  const laps = lapsOf(played);
  const { mover, variant } = played.before;
  if (laps.length === 0 || variant === "avalanche") return null;
  const { landing, board } = laps[laps.length - 1];
  const { side, number } = locate(landing);
  const other = capital(opponent(mover));
  const wasEmpty = number > 0 && seedsAt(board, landing) === 1;
  if (variant === "kiothi") {
    const crossed = laps.some(({ into }) => into.some((place) => locate(place).side !== mover));
    if (!wasEmpty) return `a move stops after ${counted(laps.length, "lap")}`;
    if (side !== mover) return `the last seed fell on ${other}'s row`;
    if (!crossed) return `the move never reached ${other}'s row`;
  } else if (!wasEmpty || side !== mover) return null;
  const across = facing(board, landing);
  const state = board.nki.includes(across) ? "nki" : "empty";
  return `the last seed fell in pit ${number}, but ${placeName(across)} opposite is ${state}`;
}

/**
 * @param {Lap[]} laps
 * @param {number} sown How many of them are on the board.
 */
export function lapStory(laps, sown) {
  if (sown === 0) return `Before lap 1 of ${laps.length}: ${placeName(laps[0].from)} is lifted.`;
  const { from, into, landing, board } = laps[sown - 1];
  const isEmptyPit = locate(landing).number > 0 && seedsAt(board, landing) === 1;
  const next =
    sown < laps.length
      ? `, so its ${seedsAt(board, landing)} seeds are lifted`
      : `${isEmptyPit ? ", which was empty" : ""}, and the sowing ends`;
  const lap = `Lap ${sown} of ${laps.length}: ${counted(into.length, "seed")} from ${placeName(from)}`;
  return `${lap}. The last falls in ${placeName(landing)}${next}.`;
}

/**
 * Why the move ended the game, if it did.
 * @param {Played} played
 */
export function whyOver({ before, steps }) {
  const end = steps.find((step) => step.op === "end");
  if (!end) return "";
  if (end.reason === "no-capture-limit") {
    const limit = counted(before.no_capture_limit ?? 0, "move");
    return `${limit} went by without a capture, so each side keeps its own row.`;
  }
  const swept = steps.flatMap((step) => (step.op === "sweep" ? locate(step.from).side : []));
  const taker = SIDES.find((side) => swept.includes(side));
  if (!taker) return "No seeds are left to sow.";
  return `${capital(opponent(taker))}'s row is empty, so ${capital(taker)} takes the rest.`;
}
