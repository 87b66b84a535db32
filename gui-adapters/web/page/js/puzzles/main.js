// Puts the puzzles' page together, and keeps its address in step: the source, the level and the puzzle.

import { byId, find, onPress, say } from "../dom.js";
import { ignoreStrayPresses } from "../presses.js";
import { keep, loadProgress, onOutsideChange } from "../progress/store.js";
import { complaint } from "../words/errors.js";
import { drawProgress, mountProgressPanel } from "./progress-panel.js";
import { LEVEL_OFFSETS, SOURCES, allPuzzles, choosePuzzle, loadStock } from "./sources.js";
import { mountTable } from "./table.js";
import { Trainer } from "./trainer.js";

/** @import { Puzzle } from "./sources.js" */

/** @type {Record<string, string>} */
const WHY_NO_PUZZLE = {
  mistakes:
    "Review a game on the board, and your mistakes will be here. Between two people, press Me in its summary.",
  missed: "You have no missed puzzle left to solve.",
};

const [source, level] = ["#source", "#level"].map((id) => find(id, HTMLSelectElement));
/** @type {Puzzle[]} */
let stock = [];
/** @type {string[]} */
const shown = [];
let [progress, openedAt] = [loadProgress(), Infinity];

const trainer = new Trainer((attempt) => {
  keep([attempt]);
  refresh();
});

function refresh() {
  progress = loadProgress();
  drawProgress(progress, openedAt);
}

/** @param {string | null} [id] The puzzle to open, if not the next. */
function open(id) {
  openedAt = Date.now();
  refresh();
  const puzzles = allPuzzles(stock, progress);
  const named = puzzles.find((puzzle) => puzzle.id === id);
  say("link-problem", id && !named ? "The link's puzzle is not here, so this is another." : "");
  const wish = { source: source.value, level: level.value, shown };
  const puzzle = named ?? choosePuzzle(puzzles, progress, wish);
  const fields = new URLSearchParams({ from: source.value, level: level.value });
  if (puzzle) fields.set("puzzle", puzzle.id);
  if (puzzle) shown.push(puzzle.id);
  trainer.open(puzzle);
  // Last, since Safari throws if the address changes too often.
  history.replaceState(null, "", `#${String(fields).replace(/%2C|%2F/g, decodeURIComponent)}`);
}

/** With no source in the address, it is the game of the puzzle that is named, or was last tried. */
function followAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const ids = [fields.get("puzzle"), progress.attempts.at(-1)?.puzzle];
  const wishes = [fields.get("from"), ...ids.map((id) => id?.split(" ")[0])];
  source.value = wishes.find((wish) => SOURCES.includes(wish ?? "")) ?? SOURCES[0];
  level.value = Object.keys(LEVEL_OFFSETS).find((it) => it === fields.get("level")) ?? "normal";
  open(fields.get("puzzle"));
}

async function start() {
  ignoreStrayPresses();
  mountProgressPanel(() => (trainer.puzzle ? refresh() : open()));
  mountTable(trainer, () => WHY_NO_PUZZLE[source.value] ?? "");
  refresh();
  stock = await loadStock();
  onOutsideChange(() => (trainer.puzzle ? refresh() : open()));
  onPress("next", () => open());
  byId("choices").addEventListener("change", () => open());
  addEventListener("hashchange", followAddress);
  followAddress();
}

start().catch((error) => say("link-problem", complaint(error, "The puzzles cannot be loaded")));
