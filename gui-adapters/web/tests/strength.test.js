// The computer's rating, and the chances that it gives.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { RATED_LEVELS as LEVELS } from "../page/js/game/settings.js";
import { percentages } from "../page/js/words/chances.js";
import { SOWER, TWO_PEOPLE, useBoard } from "./harness.js";

const visit = useBoard();
const CHANCES = /\d+% win, \d+% draw, \d+% loss/;
/** Too large to prove. */
const OPEN = `pits=7&seeds=9&${TWO_PEOPLE}`;

const slider = ({ page }) => page.getByRole("slider", { name: "North's rating" });
const spoken = (visitor) => slider(visitor).getAttribute("aria-valuetext");

test("the slider follows the level, and a rating outlives a reload, a link and a record", async () => {
  const visitor = await visit("#north=sower-foolish");
  const level = visitor.page.getByLabel("North's level");
  const least = parseInt(await spoken(visitor));
  await level.selectOption("wise");
  assert.ok(parseInt(await spoken(visitor)) > least);
  assert.equal(await visitor.count("#seat-south input"), 0);

  const elo = 10 * Math.ceil(least / 10) + 20;
  await slider(visitor).fill(String(elo - 10));
  await slider(visitor).press("ArrowRight");
  await visitor.reload();
  const link = await visitor.link();
  assert.match(link, new RegExp(`north=sower-${elo}$`));
  for (const each of [visitor, await visit(link)]) {
    await each.sees("#seat-north", `${elo} Elo`);
    assert.equal(await each.page.getByLabel("North's level").inputValue(), "rated");
  }
  await visitor.press("Save & open");
  assert.equal(JSON.parse(await visitor.save()).players[1].name, `Sower (${elo} Elo)`);
  await visitor.press("Close");

  await level.selectOption("foolish");
  assert.equal(await spoken(visitor), `${least} Elo`);
  assert.match(await visitor.link(), /north=sower-foolish$/);
});

test("each level has a mark on the slider, where the engine rates it", async () => {
  const visitor = await visit("#north=sower-foolish");
  const ticks = await visitor.page
    .locator("#seat-north .ticks i")
    .evaluateAll((all) => all.map(({ title, offsetLeft }) => ({ title, offsetLeft })));
  assert.equal(ticks.length, LEVELS.length);
  const elos = [];
  for (const [index, level] of LEVELS.entries()) {
    await visitor.choose("North's level", level);
    elos.push(parseInt(await spoken(visitor)));
    assert.match(ticks[index].title, new RegExp(`^${level}: ${elos[index]} Elo$`, "i"));
    if (index > 0) assert.ok(ticks[index].offsetLeft > ticks[index - 1].offsetLeft, level);
  }
  const range = new RegExp(`name UCI_Elo .* min ${elos[0]} max ${elos.at(-1)}$`, "m");
  assert.match(execFileSync(SOWER, { input: "ugi\n", encoding: "utf8" }), range);
});

test("a link's rating is held to the range, and is what the engine is asked for", async () => {
  const visitor = await visit("#north=sower-foolish");
  const least = parseInt(await spoken(visitor));
  const tap = await visitor.tapQuestions();
  await visitor.follow("north=sower-10&moves=1");
  await visitor.sees("#story", "North sowed");
  const asked = await tap.evaluate(({ asked }) => asked);
  assert.equal(asked.find(({ ask }) => ask === "think").elo, least);
  await visitor.follow("north=sower-99999&seeds=3");
  await visitor.sees("#problem", /“99999” was read as \d+, the nearest rating/);
});

test("percentages add up, and never round to a certainty", () => {
  assert.deepEqual(percentages([333, 334, 333]), [33, 34, 33]);
  assert.deepEqual(percentages([505, 0, 495]), [51, 0, 49]);
  assert.deepEqual(percentages([999, 0, 1]), [99, 0, 1]);
  assert.deepEqual(percentages([0, 1000, 0]), [0, 100, 0]);
});

test("values and advice give the same chances, also to a screen reader", async () => {
  const visitor = await visit(`#${OPEN}`);
  await visitor.press("Values");
  await visitor.sees("#values-chances", /^South's chances/);
  const [chances] = CHANCES.exec(await visitor.text("#values-chances"));
  assert.match(await visitor.pit("s1").getAttribute("aria-label"), CHANCES);
  await visitor.press("Advice");
  await visitor.sees("#advice", `Chances: ${chances}.`);
});

test("the chances under the graph are each side's own, whoever is to move", async () => {
  // North's pit 1 captures nine seeds, which wins.
  const visitor = await visit("#fen=0,0,9,1/1,0,1,0+0+0+n&north=sower-wise");
  await visitor.sees("#story", "North sowed");
  await visitor.reload();
  await visitor.sees("#chances", /forecast at move 1: South wins 0%, draw 0%, North wins 100%/);
  await visitor.press("Review the game");
  await visitor.sees("#chances", /best play: South wins 0%, draw 0%, North wins 100%/);
  await visitor.press("Start");
  await visitor.sees("#chances", /best play: South wins 0%, draw 0%, North wins 100%/);
});

for (const strength of ["foolish", "1000"]) {
  test(`against ${strength}, the bar, the graph and the record show no noise`, async () => {
    // North is ahead in the stores, which is all that these levels see, and is lost.
    const visitor = await visit(`#fen=3,3,3,0,0,2/1,0,0,0,0,0+0+2+n&north=sower-${strength}`);
    await visitor.sees("#chances", /forecast at move 1/);
    assert.match(await visitor.text("#chances"), /South wins 100%/);
    await visitor.press("Save & open");
    const [saved] = JSON.parse(await visitor.save()).scores;
    const commands = "position fen 3,3,3,0,0,2/1,0,0,0,0,0 0 2 n\nadvice wise solve\n";
    const solved = execFileSync(SOWER, { input: commands, encoding: "utf8" });
    assert.equal(saved, Number(/score cp (-?\d+) proven/.exec(solved)[1]));
  });
}

test("the bar agrees with Values", async () => {
  const visitor = await visit("#moves=3+6&north=sower-foolish");
  await visitor.sees("#prompt", "South to move");
  await visitor.press("Values");
  await visitor.sees("#values-chances", CHANCES);
  const [win, draw, loss] = (await visitor.text("#values-chances")).match(/\d+%/g);
  const words = `Chances with best play: South wins ${win}, draw ${draw}, North wins ${loss}.`;
  assert.equal(await visitor.text("#chances-words"), words);
});
