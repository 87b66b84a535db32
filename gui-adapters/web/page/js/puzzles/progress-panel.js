// The person's progress: the puzzle rating, accuracy and games, with export and import.

import { byId, find, make, onPress, say, show } from "../dom.js";
import { startOf } from "../progress/entries.js";
import { readProgress, writeProgress } from "../progress/file.js";
import { FIRST_RATING, ratingHistory } from "../progress/rating.js";
import { keep, loadProgress } from "../progress/store.js";
import { complaint } from "../words/errors.js";
import { capital, counted, signed } from "../words/names.js";
import { boardLink } from "./board-link.js";
import { dateWords, drawChart } from "./chart.js";

/** @import { PlayedGame } from "../progress/entries.js" */
/** @import { Progress } from "../progress/store.js" */

/** The games that the list shows at first, and that the latest accuracy is the mean of. */
const RECENT_GAMES = 10;
/** Each press of More lists so many further games. */
const MORE_GAMES = 100;

let listed = RECENT_GAMES;

/** @param {() => void} onChange */
export function mountProgressPanel(onChange) {
  const picker = find("#progress-file", HTMLInputElement);
  onPress("show-progress", () => byId("progress").focus());
  onPress("more-games", () => {
    listed += MORE_GAMES;
    onChange();
  });
  onPress("export", () => {
    const anchor = make("a");
    const file = new Blob([writeProgress(loadProgress())], { type: "application/json" });
    anchor.href = URL.createObjectURL(file);
    anchor.download = "sower-progress.json";
    anchor.click();
    setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
  });
  onPress("import", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    const refuse = (/** @type {unknown} */ error) =>
      `${complaint(error, `${file.name} cannot be imported`)} Nothing has changed.`;
    say("import-result", await importFile(file).catch(refuse));
    // Otherwise picking the same file again would be no change.
    picker.value = "";
    onChange();
  });
}

/**
 * Adds a file's entries to those that are here, and says what came of it.
 * @param {File} file
 */
async function importFile(file) {
  const { entries, damaged } = await readProgress(file);
  const before = loadProgress();
  keep(entries);
  const after = loadProgress();
  const added = (/** @type {"attempts" | "games" | "mistakes"} */ list) =>
    counted(after[list].length - before[list].length, `new ${list.slice(0, -1)}`);
  const leftOut = damaged > 0 ? ` Left out as damaged: ${damaged} of its entries.` : "";
  return `Imported ${added("attempts")}, ${added("games")} and ${added("mistakes")}.${leftOut}`;
}

/**
 * @param {Progress} progress
 * @param {number} since A change of rating from this time on is shown beside it.
 */
export function drawProgress(progress, since) {
  drawRating(progress, since);
  drawGames(withoutContinued(progress.games).reverse());
  const { unreadable, isStored } = progress;
  show("not-stored", !isStored);
  const words = `Stored entries that are damaged, or from a newer Sower: ${unreadable}. They are left as they are, and are not counted or exported.`;
  say("unreadable", unreadable > 0 ? words : "");
}

/**
 * @param {Progress} progress
 * @param {number} since
 */
function drawRating({ attempts }, since) {
  const history = ratingHistory(attempts);
  const [rating, before] = [-1, -2].map((index) => history.at(index)?.value ?? FIRST_RATING);
  say("rating", String(rating));
  say("rating-change", (history.at(-1)?.time ?? -1) >= since ? signed(rating - before) : "");
  const solved = attempts.filter(({ result }) => result === "solved").length;
  const tally = `${solved.toLocaleString("en")} solved in ${counted(attempts.length, "attempt")}.`;
  say("puzzle-tally", attempts.length > 0 ? tally : `You start at ${FIRST_RATING}.`);
  const start = history.slice(0, 1).map(({ time }) => ({ time, value: FIRST_RATING }));
  const figure = { name: "Puzzle rating", step: 100, unit: "" };
  drawChart(find("#rating-chart", SVGSVGElement), [...start, ...history], figure);
}

/** @param {PlayedGame[]} games The latest first. */
function drawGames(games) {
  const reviewed = games.flatMap(({ time, accuracy }) =>
    accuracy === null ? [] : { time, value: accuracy },
  );
  const recent = reviewed.slice(0, RECENT_GAMES);
  const mean = Math.round(recent.reduce((sum, { value }) => sum + value, 0) / recent.length);
  const latest = recent.length === 1 ? "reviewed game" : counted(recent.length, "reviewed game");
  const accuracy = `${mean}% in your last ${latest}.`;
  say("accuracy", recent.length > 0 ? accuracy : "Review a game on the board to measure it.");
  const figure = { name: "Accuracy", step: 25, unit: "%" };
  drawChart(find("#accuracy-chart", SVGSVGElement), reviewed.reverse(), figure);

  const [won, drawn, lost] = ["win", "draw", "loss"].map(
    (outcome) => games.filter((game) => outcomeOf(game) === outcome).length,
  );
  const tally = `${won} won, ${drawn} drawn, ${lost} lost.`;
  say("game-tally", games.length > 0 ? tally : "Those that you finish or review are listed here.");
  byId("games").replaceChildren(...games.slice(0, listed).map(gameItem));
  show("more-games", games.length > listed);
}

/** @param {PlayedGame} game */
function outcomeOf({ margin, awarded }) {
  if (margin === null) return awarded;
  if (margin === 0) return "draw";
  return margin > 0 ? "win" : "loss";
}

/** @param {PlayedGame} game */
function gameItem(game) {
  const { rules, moves, side, opponent, margin, accuracy, time } = game;
  const outcome = outcomeOf(game);
  const word = outcome ? { win: "Won", draw: "Drawn", loss: "Lost" }[outcome] : "Unfinished";
  const result = margin ? `${word} by ${Math.abs(margin)}` : word;
  const link = make("a", "", `${result} against ${opponent}`);
  link.href = boardLink(game, side, moves.length);
  const facts = [capital(rules.variant), dateWords(time)];
  if (accuracy !== null) facts.push(`${Math.round(accuracy)}% accuracy`);
  return make("li", "", link, make("span", "note", facts.join(" · ")));
}

/**
 * Leaves out a game that was reviewed half-way and then played on, since it would count twice.
 * @param {PlayedGame[]} games
 */
function withoutContinued(games) {
  const texts = games.map((game) => `${startOf(game)} ${game.side} ${game.moves.join(" ")} `);
  // Sorted, a game is followed at once by one that continues it.
  const sorted = [...texts].sort();
  const continued = new Set(sorted.filter((text, index) => sorted[index + 1]?.startsWith(text)));
  return games.filter((game, index) => outcomeOf(game) || !continued.has(texts[index]));
}
