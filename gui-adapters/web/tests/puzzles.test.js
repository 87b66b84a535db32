// Solving puzzles: from the stock and from one's own mistakes, on every screen and by keyboard.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { test } from "node:test";
import { ANIMATED, DESKTOP, phone, useBoard } from "./harness.js";
import {
  STOCK,
  addressOf,
  moverOf,
  settled,
  shownPuzzle,
  solve,
  stockOf,
} from "./puzzle-helpers.js";

const visit = useBoard();
const [SHORT, OTHER_SHORT] = stockOf("kalah", 1).filter(({ outcome }) => outcome === "win");
/** With no extra turns, its moves are the solver's, a reply, and the solver's. */
const [LONG] = stockOf("kiothi", 3).filter(({ outcome }) => outcome === "win");
const boardOf = ({ fen }) => fen.split(" ").slice(0, 3).join(" ").replaceAll("t", "");
const rating = async (visitor) => Number(await visitor.text("#rating"));

test("each game has puzzles, and the solution of each plays out", async () => {
  const visitor = await visit("puzzles.html");
  for (const variant of ["kalah", "avalanche", "kiothi", "oware", "togyzkumalak", "mangala"]) {
    await visitor.page.locator("#source").selectOption(variant);
    await visitor.sees("#game-name", new RegExp(variant, "i"));
    const puzzle = await shownPuzzle(visitor);
    assert.equal(puzzle.rules.variant, variant);
    await settled(visitor);
    assert.equal(await visitor.counts(), boardOf(puzzle));
    await visitor.sees("#task", `to move and ${puzzle.outcome}`);
    await visitor.press("Solution");
    await visitor.sees("#task", `begins with pit ${puzzle.solution[0]}`);
    await visitor.sees("#game-name", `difficulty ${puzzle.difficulty}`);
  }
  await visitor.sees("#puzzle-tally", "0 solved in 6 attempts");
  assert.ok((await rating(visitor)) < 1100);
});

test("a right move gets the best reply, and the last one solves the puzzle", async () => {
  const visitor = await visit(addressOf(LONG), ANIMATED);
  await visitor.play(moverOf(LONG) + LONG.solution[0]);
  await visitor.sees("#feedback", "is right. Again only one move wins.");
  await visitor.sees("#story", `from pit ${LONG.solution[1]}`);
  assert.equal(await rating(visitor), 1100);
  await visitor.play(moverOf(LONG) + LONG.solution[2]);
  await visitor.sees("#task", "Solved!");
  await visitor.sees("#feedback", `wins by ${LONG.margins[LONG.solution[0]]}.`);
  const gain = (await rating(visitor)) - 1100;
  assert.ok(gain > 0);
  assert.equal(await visitor.text("#rating-change"), `+${gain}`);

  const end = await visitor.counts();
  for (let step = 0; step < 3; step++) await visitor.press("Back");
  assert.equal(await visitor.counts(), boardOf(LONG));
  assert.equal(await visitor.count(".tag"), Object.keys(LONG.margins).length);
  for (let step = 0; step < 3; step++) await visitor.press("Forward");
  await visitor.press("Analyse");
  await visitor.sees("#moves li", LONG.solution[2]);
  assert.equal(await visitor.counts(), end);
  assert.equal(await visitor.count("#problem"), 0);
});

test("a wrong move is explained and taken back, and only the first go is rated", async () => {
  const visitor = await visit(addressOf(SHORT));
  const margin = SHORT.margins[SHORT.greedy];
  await visitor.play(moverOf(SHORT) + SHORT.greedy);
  await visitor.sees("#feedback", margin ? `loses by ${-margin}. Try` : "draws. Try");
  assert.equal(await visitor.counts(), boardOf(SHORT));
  const lowered = await rating(visitor);
  assert.ok(lowered < 1100);
  await solve(visitor, SHORT);
  await visitor.sees("#task", "You found it.");

  await visitor.page.locator("#source").selectOption("missed");
  await visitor.sees("#task", "to move and win");
  assert.deepEqual(await shownPuzzle(visitor), SHORT);
  await visitor.reload();
  await solve(visitor, SHORT);
  await visitor.sees("#puzzle-tally", "1 solved in 2 attempts");
  assert.equal(await rating(visitor), lowered);
  await visitor.press("Next");
  await visitor.sees("#feedback", "no missed puzzle left");
});

test("hints rule out the wrong moves, the greedy one first, and leave the rating alone", async () => {
  const visitor = await visit(addressOf(SHORT));
  await visitor.press("Hint");
  await visitor.sees("#feedback", `Hint: pit ${SHORT.greedy} `);
  for (let left = Object.keys(SHORT.margins).length - 1; left > 1; left--) {
    await visitor.press("Hint");
  }
  assert.equal(await visitor.page.locator("#hint").getAttribute("aria-disabled"), "true");
  await visitor.page.locator(".playable .bowl").click();
  await visitor.sees("#task", "You found it.");
  assert.equal(await rating(visitor), 1100);
});

test("the level sets the difficulty, and Next does not repeat a puzzle", async () => {
  const visitor = await visit("puzzles.html#level=harder");
  const met = [];
  for (let count = 0; count < 5; count++) {
    met.push(await shownPuzzle(visitor));
    await visitor.press("Next");
  }
  assert.equal(new Set(met).size, 5);
  for (const { difficulty } of met) assert.ok(Math.abs(difficulty - 1400) <= 200, difficulty);
  await visitor.follow("#puzzle=kalah+1/1&from=nothing");
  await visitor.sees("#link-problem", "not here");
  assert.ok(STOCK.includes(await shownPuzzle(visitor)));
});

test("a mistake that a review proves comes back as a puzzle", async () => {
  const [side, other] = moverOf(SHORT) === "s" ? ["south", "north"] : ["north", "south"];
  const [small] = stockOf("kalah", 1)
    .filter((puzzle) => moverOf(puzzle) === moverOf(SHORT))
    .sort((a, b) => seedsInStores(b) - seedsInStores(a));
  const fen = encodeURIComponent(small.fen);
  const visitor = await visit("puzzles.html");
  await visitor.follow("#from=mistakes");
  await visitor.sees("#feedback", "Review a game on the board");
  const board = await visitor.openTab(
    `#fen=${fen}&moves=${small.greedy}&${side}=person&${other}=sower&paused=1`,
  );
  await board.press("Review the game");

  await visitor.sees("#feedback", `You played pit ${small.greedy} here. Only one move`);
  await visitor.sees("#accuracy", "0% in your last reviewed game");
  assert.equal(await visitor.counts(), boardOf(small));
  await solve(visitor, small);
  await visitor.sees("#task", "Solved!");
  await visitor.sees("#feedback", `Your pit ${small.greedy}`);
  assert.equal(await rating(visitor), 1100);
});

function seedsInStores({ fen }) {
  const [, south, north] = fen.split(" ");
  return Number(south) + Number(north);
}

test("a puzzle can be solved by keyboard alone", async () => {
  const visitor = await visit(addressOf(SHORT));
  const { keyboard } = visitor.page;
  await keyboard.press("h");
  await visitor.sees("#feedback", "Hint");
  await visitor.pit(moverOf(SHORT) + SHORT.solution[0]).focus();
  await keyboard.press(SHORT.solution[0]);
  await visitor.sees("#task", "You found it.");
  await visitor.follow(addressOf(LONG).replace(/^[^#]*/, ""));
  await visitor.sees("#game-name", "Kiothi");
  assert.equal(await visitor.count("#board :focus"), 1);
  await keyboard.press("s");
  await visitor.sees("#task", "The solution");
  await keyboard.press("n");
  await visitor.sees("#task", "to move");
});

const PARTS = "header, #board .board, #messages, #controls button";

/** Where the parts of the first screen are, once it is checked that they fit and do not meet. */
async function layout({ page }, when) {
  const { boxes, faults } = await page.evaluate((selector) => {
    scrollTo(0, 0);
    const { clientWidth, clientHeight, scrollWidth } = document.documentElement;
    const parts = [...document.querySelectorAll(selector)];
    const boxes = parts.map((part) => part.getBoundingClientRect().toJSON());
    const meet = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
    const faults = parts.flatMap((part, index) => {
      const [box, name] = [boxes[index], part.id || part.tagName];
      const spills =
        !part.matches(".board") &&
        (part.scrollWidth > part.clientWidth || part.scrollHeight > part.clientHeight);
      return [
        (box.bottom > clientHeight || box.right > clientWidth) && `${name} is off the screen`,
        boxes.slice(0, index).some((other) => meet(box, other)) && `${name} covers something`,
        spills && `${name} is too small for its text`,
      ];
    });
    return { boxes, faults: [...faults, scrollWidth > clientWidth && "it scrolls sideways"] };
  }, PARTS);
  assert.deepEqual(faults.filter(Boolean), [], when);
  return boxes;
}

for (const device of [phone(320, 568), phone(390, 720), phone(844, 340), DESKTOP]) {
  const { width, height } = device.viewport;
  test(`at ${width}×${height} all fits, and nothing moves or minds a second press`, async () => {
    const visitor = await visit(addressOf(OTHER_SHORT), device);
    for (const puzzle of [OTHER_SHORT, LONG]) {
      await visitor.follow(addressOf(puzzle).replace(/^[^#]*/, ""));
      await visitor.sees("#game-name", new RegExp(puzzle.rules.variant, "i"));
      const first = await layout(visitor, "at first");
      const wrong = `[data-place="${moverOf(puzzle)}${puzzle.greedy}"] .bowl`;
      for (const control of [wrong, "#hint", "#reveal", "#back", "#forward"]) {
        const { x, y, width, height } = await visitor.page.locator(control).boundingBox();
        await visitor.page.mouse.dblclick(x + width / 2, y + height / 2);
        await settled(visitor);
        assert.deepEqual(await layout(visitor, control), first, control);
      }
      await visitor.sees("#task", "The solution");
    }
    await visitor.page.locator("#next").dblclick();
    await visitor.sees("#task", "to move");
    await visitor.sees("#puzzle-tally", "0 solved in 2 attempts");
  });
}

test("the page passes axe-core", async () => {
  const axe = await readFile(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
  const visitor = await visit(addressOf(SHORT));
  await visitor.page.evaluate(axe);
  for (const move of [SHORT.greedy, SHORT.solution[0]]) {
    await visitor.play(moverOf(SHORT) + move);
    const { violations } = await visitor.page.evaluate(() => window.axe.run());
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  }
});
