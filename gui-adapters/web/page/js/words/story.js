// What a move did, for those who did not see it or did not follow it.

import { capturesOf, lapsOf } from "../game/laps.js";
import { facing, locate, opponent, seedsAt, tuzdykOwner } from "../game/places.js";
import { capital, counted, listed, placeName } from "./names.js";

/** @import { Board, Place, Played, Rules } from "../types.js" */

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
  if (lifts.length === 0) return `${mover} swapped sides, which exchanges the rows and the stores.`;
  const seeds = `${counted(lifts[0].seeds, "seed")} from pit ${locate(lifts[0].from).number}`;
  const captured = capturesOf(played);
  const wentRound = before.variant === "oware" && lifts[0].seeds >= 2 * before.rows.south.length;
  const clauses = [
    `${mover} ${before.phase === "setup" ? "placed" : "sowed"} ${seeds}`,
    wentRound && "skipped that pit on the way round",
    lifts.length > 1 && `went on for ${counted(lifts.length - 1, "relay")}`,
    captured.seeds > 0 && `captured ${captured.seeds}${captured.chain ? " in a chain" : ""}`,
    earnsExtraTurn(played) && "earned an extra turn",
  ].filter((clause) => clause !== false);
  return [`${listed(clauses)}.`, ...reasons(played, rules)].join(" ");
}

/** @param {Played} played */
function earnsExtraTurn({ steps }) {
  return steps.some(({ op }) => op === "again");
}

/**
 * The rules that decided what came of the sowing, in the words of the Rules dialog.
 * @param {Played} played
 * @param {Rules} rules
 */
function reasons(played, rules) {
  const { before, steps } = played;
  const { seeds, fromOpponent } = capturesOf(played);
  const landing = lapsOf(played).at(-1)?.landing;
  const missed = !fromOpponent && whyNoCapture(played, rules);
  const isPieMove = before.phase === "pie" && before.mover === "south";
  const sentences = [
    fromOpponent && whyCapture(played),
    !fromOpponent && seeds > 0 && "In this game the last seed is taken even so.",
    isPieMove && landing === "S" && "Under the pie rule, the first move earns no extra turn.",
    steps.some(({ op }) => op === "nki") && "Every pit with seeds is now nki.",
    ...steps.map(
      (step) =>
        step.op === "collect" && `${capital(locate(step.into).side)}'s tuzdyk took ${step.seeds}.`,
    ),
  ].filter((sentence) => sentence !== false);
  return missed
    ? [`${seeds > 0 ? "Nothing more" : "No capture"}: ${missed}.`, ...sentences]
    : sentences;
}

/** @param {Played} played A move that took seeds from the other row. */
function whyCapture(played) {
  const { mover, variant } = played.before;
  const laps = lapsOf(played);
  const { landing, board } = laps[laps.length - 1];
  const { chain, pits } = capturesOf(played);
  if (variant === "oware") {
    const made = `${seedsAt(board, landing) === 2 ? "two" : "three"} in ${placeName(landing)}`;
    const earlier = pits.length === 2 ? "the pit" : `the ${pits.length - 1} pits`;
    return `The last seed made ${made}${pits.length > 1 ? `, and ${earlier} before it had two or three` : ""}.`;
  }
  if (played.steps.some(({ op }) => op === "tuzdyk")) {
    return `The last seed made three in ${placeName(landing)}, which is now ${capital(mover)}'s tuzdyk.`;
  }
  if (locate(landing).side !== mover) {
    return `The last seed made an even number, ${seedsAt(board, landing)}, in ${placeName(landing)}.`;
  }
  const across = placeName(facing(board, landing));
  if (variant !== "kiothi") {
    return `The last seed landed in empty pit ${locate(landing).number}, across from ${across}.`;
  }
  const rule = `It stopped on ${capital(mover)}'s own row after sowing on the other, across from ${across}.`;
  return chain ? `${rule} From pit 1 it also takes the pits next in line.` : rule;
}

/**
 * Outside Kiothi this is told only of a near miss, since most moves never try to capture.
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
    return isGrandSlam ? `it would take all of ${other}'s seeds, which is a grand slam` : null;
  }
  if (variant === "togyzkumalak") return whyNoTuzdyk(board, landing);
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
 * @param {Board} board Once the move is sown.
 * @param {Place} landing
 */
function whyNoTuzdyk(board, landing) {
  const [{ mover, rows, tuzdyks }, { side, number }] = [board, locate(landing)];
  if (side === mover || seedsAt(board, landing) !== 3 || tuzdykOwner(board, landing)) return null;
  const three = `the last seed made three in ${placeName(landing)}, but`;
  if (tuzdyks?.[mover]) return `${three} ${capital(mover)} already has a tuzdyk`;
  if (number === rows.south.length) return `${three} the last pit cannot be a tuzdyk`;
  return `${three} ${capital(side)}'s tuzdyk has the same number`;
}

/**
 * @param {Played} played
 * @param {number} sown How many of its laps are on the board.
 * @param {Rules} rules
 */
export function lapStory(played, sown, rules) {
  const laps = lapsOf(played);
  if (sown === 0) return `Before lap 1 of ${laps.length}: ${placeName(laps[0].from)} is lifted.`;
  const { from, into, landing, board } = laps[sown - 1];
  const isEmptyPit = locate(landing).number > 0 && seedsAt(board, landing) === 1;
  const next =
    sown < laps.length
      ? `, so its ${seedsAt(board, landing)} seeds are lifted`
      : `${isEmptyPit ? ", which was empty" : ""}, and the sowing ends`;
  const lap = `Lap ${sown} of ${laps.length}: ${counted(into.length, "seed")} from ${placeName(from)}`;
  const sowing = `${lap}. The last falls in ${placeName(landing)}${next}.`;
  if (sown < laps.length) return sowing;
  const { seeds } = capturesOf(played);
  const gains = [
    seeds > 0 && `That captures ${seeds}.`,
    earnsExtraTurn(played) && "That earns an extra turn.",
  ];
  return [sowing, ...gains.filter(Boolean), ...reasons(played, rules)].join(" ");
}

/**
 * In Oware, the duty to feed an empty row, and the pits that it rules out.
 * @param {Board} board
 */
export function feedingWords({ variant, rows, mover, choices }) {
  const other = opponent(mover);
  if (variant !== "oware" || rows[other].some(Boolean)) return "";
  const short = rows[mover].flatMap((seeds, index) =>
    seeds > 0 && !choices.includes(String(index + 1)) ? [String(index + 1)] : [],
  );
  const duty = `${capital(mover)} to move, and must feed ${capital(other)}'s empty row.`;
  if (short.length === 0) return duty;
  const pits = short.length === 1 ? `Pit ${short[0]} has` : `Pits ${listed(short)} have`;
  return `${duty} ${pits} too few seeds to reach it.`;
}

/**
 * Why the move ended the game, if it did.
 * @param {Played} played
 */
export function whyOver({ before, steps }) {
  const end = steps.find((step) => step.op === "end");
  if (!end) return "";
  if (end.reason === "majority") {
    // A move can fill the other side's store, through its tuzdyk.
    return `${end.result === "p1win" ? "South" : "North"} has captured more than half the seeds, and each side keeps its own row.`;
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
