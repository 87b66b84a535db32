// Kalah's house rules, and dealt starts.

import assert from "node:assert/strict";
import { test } from "node:test";
import { MARKUP, TWO_PEOPLE, engineSays, useBoard } from "./harness.js";

const visit = useBoard();
const SMALL = `pits=4&seeds=3&${TWO_PEOPLE}`;

/** The engine's deal on the small board, as the page's counts. */
const dealt = (kind, seed) =>
  engineSays(["--pits", "4", "--seeds", "3"], `query start ${kind} ${seed}\n`).slice(9, -2);

async function deal(visitor, kind, seed) {
  await visitor.press("New game");
  await visitor.page.locator("#start-kind").selectOption(kind);
  await visitor.page.getByLabel("Deal number").fill(String(seed));
  await visitor.press("Start");
}

test("the house rules are chosen, and outlive a reload and a link", async () => {
  const visitor = await visit(`#${TWO_PEOPLE}`);
  await visitor.press("New game");
  for (const rule of ["No captures at all", "Play on until", "Whoever runs out takes"]) {
    await visitor.page.getByLabel(rule).check();
  }
  await visitor.press("Start");
  const name = /no captures · played until the mover is out · the rest to whoever runs out/;
  await visitor.sees("#game-name", name);
  await visitor.reload();
  const link = await visitor.link();
  assert.match(link, /no_captures=1&end_on_mover_empty=1&sweep_to_empty=1/);
  const guest = await visit(link);
  await guest.sees("#game-name", name);
  await guest.sees("#story", /^House rules: no captures, played until/);
});

test("each house rule is played, and told truly", async () => {
  const visitor = await visit(`#${TWO_PEOPLE}`);
  for (const [rule, fen, pit, counts, told] of [
    ["no_captures", "1,0,1/1,5,1", "s1", "0,1,1/1,5,1 0 0", /pit 1\.\s+North to move/],
    ["end_on_mover_empty", "0,2/1,1", "s2", "0,0/2,1 1 0", /North to move/],
    ["sweep_to_empty", "0,2/1,1", "s2", "0,0/0,0 4 0", /South has run out of seeds, and so takes/],
  ]) {
    await visitor.follow(`${rule}=1&fen=${fen}`);
    await visitor.page.waitForURL(new RegExp(`${rule}=1&south`));
    await visitor.play(pit);
    await visitor.sees("#messages", told);
    assert.equal(await visitor.counts(), counts);
  }
});

test("a deal shows its number, which outlives a reload, a link and the game", async () => {
  const visitor = await visit(`#${SMALL}`);
  await deal(visitor, "fair", 7);
  await visitor.sees("#story", "Fair deal 7.");
  await visitor.reload();
  const link = await visitor.link();
  assert.match(link, /start=fair-7&fen=/);
  for (const each of [visitor, await visit(link), await visit(`#${SMALL}&start=fair-7`)]) {
    await each.sees("#game-name", "fair deal 7");
    assert.equal(await each.counts(), dealt("fair", 7));
  }

  const next = visitor.page.locator("#board .playable .bowl, #result:not([hidden])").first();
  while ((await next.getAttribute("id")) !== "result") await next.click();
  await visitor.press("Play again");
  await visitor.sees("#story", "Fair deal 7");
  assert.equal(await visitor.counts(), dealt("fair", 7));

  await visitor.press("New game");
  assert.equal(await visitor.page.getByLabel("Deal number").inputValue(), "7");
  await visitor.press("Cancel");
  await deal(visitor, "random", 8);
  await visitor.sees("#story", "Random deal 8.");
  assert.equal(await visitor.counts(), dealt("random", 8));
});

test("the editor misses no seeds in a deal, but does on another board", async () => {
  const visitor = await visit(`#${SMALL}&start=random-7&moves=1`);
  const total = (await visitor.counts())
    .match(/\d+/g)
    .reduce((sum, seeds) => sum + Number(seeds), 0);
  assert.notEqual(total, 24);
  await visitor.press("Position");
  assert.equal(await visitor.text("#editor-total"), `All ${total} seeds`);
  await visitor.press("Empty the board");
  await visitor.sees("#editor-total", "0 of 24");
});

test("a fair deal that cannot be had is refused in the dialog, and the game stays", async () => {
  const visitor = await visit(`#pits=12&seeds=30&moves=1&${TWO_PEOPLE}`);
  const counts = await visitor.counts();
  await deal(visitor, "fair", 1);
  await visitor.sees("#new-game-problem", "No deal was proven a draw. Try fewer pits or seeds");
  await visitor.press("Cancel");
  assert.equal(await visitor.counts(), counts);
});

test("a link says what is wrong with its start", async () => {
  const visitor = await visit(`#${SMALL}`);
  for (const [hash, told] of [
    ["seeds=2&start=fair", "“start=fair” was left out: it should be random or fair and a number"],
    ["variant=oware&start=random-3", "this game has only one"],
    [`seeds=2&start=${encodeURIComponent(MARKUP)}`, "class=planted>” was left out"],
  ]) {
    await visitor.follow(hash);
    await visitor.sees("#problem", told);
    assert.doesNotMatch(await visitor.text("#game-name"), /deal/);
  }
});
