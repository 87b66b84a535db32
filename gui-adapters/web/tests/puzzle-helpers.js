// The stock of puzzles, and solving them as a visitor.

import { readFileSync } from "node:fs";

export const STOCK = readFileSync(new URL("../page/puzzles.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

export const moverOf = ({ fen }) => fen.split(" ")[3];
export const idOf = ({ rules, fen }) => `${rules.variant} ${fen}`;
export const addressOf = (puzzle) => `puzzles.html#puzzle=${encodeURIComponent(idOf(puzzle))}`;

/** The stock's puzzles of a game that have solutions of this length. */
export const stockOf = (variant, length) =>
  STOCK.filter(({ rules, solution }) => rules.variant === variant && solution.length === length);

/** The stock's puzzle that the page's address names. */
export async function shownPuzzle({ page }) {
  const id = await page.evaluate(() => new URLSearchParams(location.hash.slice(1)).get("puzzle"));
  return STOCK.find((puzzle) => idOf(puzzle) === id);
}

export const settled = ({ page }) => page.locator('#table[data-activity="idle"]').waitFor();

/** Plays the solver's moves from the start, where each is followed by one reply. */
export async function solve(visitor, puzzle) {
  for (const move of puzzle.solution.filter((_, index) => index % 2 === 0)) {
    await visitor.play(moverOf(puzzle) + move);
  }
}

/** Opens the puzzles' page in another tab of the same browser. */
export async function puzzleTab(visitor, address) {
  const tab = await visitor.openTab(address);
  await settled(tab);
  return tab;
}
