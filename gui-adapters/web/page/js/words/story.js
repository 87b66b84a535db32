// What a move did, for those who did not see it or did not follow it.

import { capturesOf, lapsOf } from "../game/laps.js";
import { facing, locate, opponent, seedsAt } from "../game/places.js";
import { capital, counted, listed, placeName } from "./names.js";

/** @import { Lap } from "../game/laps.js" */
/** @import { Played, Rules } from "../types.js" */

/** The moves without a capture that end a game of Oware. Its boards do not count them. */
const OWARE_LIMIT = 1000;

/**
 * @param {Played} played
 * @param {Rules} rules
 */
export function story(played, rules) {
  const { before, steps } = played;
  const mover = capital(before.mover);
  const lifts = steps.flatMap((step) => (step.op === "lift" ? [step] : []));
  if (lifts.length === 0) return `${mover} swapped sides.`;
  const seeds = `${counted(lifts[0].seeds, "seed")} from pit ${locate(lifts[0].from).number}`;
  const captured = capturesOf(played);
  const clauses = [
    `${mover} ${before.phase === "setup" ? "placed" : "sowed"} ${seeds}`,
    lifts.length > 1 && `went on for ${counted(lifts.length - 1, "relay")}`,
    captured.seeds > 0 && `captured ${captured.seeds}${captured.chain ? " in a chain" : ""}`,
    steps.some(({ op }) => op === "again") && "earned an extra turn",
  ].filter((clause) => clause !== false);
  const missed = !captured.fromOpponent && whyNoCapture(played, rules);
  const sentences = [
    `${listed(clauses)}.`,
    missed && `${captured.seeds > 0 ? "Nothing more" : "No capture"}: ${missed}.`,
    steps.some(({ op }) => op === "nki") && "Every pit with seeds is now nki.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * In Kalah and Oware this is told only of a near miss, since most moves never try to capture.
 * @param {Played} played
 * @param {Rules} rules
 */
function whyNoCapture(played, rules) {
  const laps = lapsOf(played);
  const { mover, variant } = played.before;
  if (laps.length === 0 || variant === "avalanche") return null;
  if (variant === "kalah" && rules.no_captures) return null;
  const { landing, board } = laps[laps.length - 1];
  const { side, number } = locate(landing);
  const other = capital(opponent(mover));
  if (variant === "oware") {
    const isGrandSlam = side !== mover && [2, 3].includes(seedsAt(board, landing));
    return isGrandSlam ? `it would take all of ${other}'s seeds` : null;
  }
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
  if (end.reason === "majority") {
    return `${capital(before.mover)} has captured more than half the seeds, and each side keeps its own row.`;
  }
  if (end.reason === "repetition") {
    return "The position has come round again, so each side keeps its own row.";
  }
  if (end.reason === "no-capture-limit") {
    const limit = counted(before.no_capture_limit ?? OWARE_LIMIT, "move");
    return `${limit} went by without a capture, so each side keeps its own row.`;
  }
  const [sweep] = steps.flatMap((step) => (step.op === "sweep" ? [step] : []));
  if (!sweep) return "No seeds are left to sow.";
  const empty = capital(opponent(locate(sweep.from).side));
  const taker = capital(locate(sweep.into).side);
  if (before.variant === "oware")
    return `${taker} cannot feed ${empty}'s empty row, and takes the rest.`;
  if (taker === empty) return `${taker} has run out of seeds, and so takes the rest.`;
  return `${empty}'s row is empty, so ${taker} takes the rest.`;
}
