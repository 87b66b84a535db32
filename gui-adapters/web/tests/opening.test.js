// Games take time to open. Whatever order they open in, the one asked for last is on the board.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { TWO_PEOPLE, useBoard } from "./harness.js";

const visit = useBoard();
const LAST = `seeds=7&${TWO_PEOPLE}`;
/** Longer than the page waits before it writes its address. */
const SETTLING_MS = 1000;

/** A board with a damaged link's game, whose message offers the game before it. */
async function boardWithPrevious() {
  const visitor = await visit(`#moves=3&${TWO_PEOPLE}`);
  await visitor.follow(`seeds=5&colour=red&${TWO_PEOPLE}`);
  await visitor.sees("#problem", "left out");
  return visitor;
}

/** Asks for a game, and keeps it from opening until the returned function is called. */
async function delayed(visitor, askForGame) {
  const tap = await visitor.tapQuestions("open", 1);
  await askForGame(visitor);
  await visitor.page.waitForFunction(({ held }) => held.length === 1, tap);
  return () => tap.evaluate(({ release }) => release());
}

const WAYS_TO_A_GAME = {
  "the previous game": (visitor) => visitor.press("Previous game"),
  "an earlier link": (visitor) => visitor.follow(`seeds=3&x=1&${TWO_PEOPLE}`),
  "a new game": async (visitor) => {
    await visitor.press("New game");
    await visitor.press("Start");
  },
  "a pasted game": async (visitor) => {
    await visitor.press("Save & open");
    await visitor.page.locator("#game-text").fill("3 6 1");
    await visitor.page.locator("#open-text").click();
  },
};

for (const [name, askForGame] of Object.entries(WAYS_TO_A_GAME)) {
  test(`${name} that is slow to open does not replace a later link's`, async () => {
    const visitor = await boardWithPrevious();
    const release = await delayed(visitor, askForGame);
    await visitor.follow(LAST);
    await visitor.page.waitForURL(/#variant=.*seeds=7/);
    await release();
    await setTimeout(SETTLING_MS);
    assert.equal(await visitor.counts(), "7,7,7,7,7,7/7,7,7,7,7,7 0 0");
    assert.equal(await visitor.count("#problem"), 0);
  });
}

test("a link that is slow to open does not replace a game that was asked for after it", async () => {
  const visitor = await boardWithPrevious();
  const release = await delayed(visitor, () => visitor.follow(LAST));
  await visitor.press("Previous game");
  await visitor.page.waitForURL(/#variant=.*moves=3/);
  await release();
  await setTimeout(SETTLING_MS);
  assert.equal(await visitor.counts(), "4,4,0,5,5,5/4,4,4,4,4,4 1 0");
});

test("a link stays in the address while it opens", async () => {
  const visitor = await boardWithPrevious();
  const release = await delayed(visitor, () => visitor.follow(LAST));
  await visitor.press("OK");
  await setTimeout(SETTLING_MS);
  assert.equal(new URL(visitor.page.url()).hash, `#${LAST}`);
  await release();
  await visitor.page.waitForURL(/#variant=.*seeds=7/);
});

test("a link opens though the address is written before the page hears of it", async () => {
  const visitor = await boardWithPrevious();
  await visitor.page.evaluate((hash) => {
    const old = location.hash;
    location.hash = hash;
    history.replaceState(null, "", old);
  }, LAST);
  await visitor.page.waitForURL(/#variant=.*seeds=7/, { timeout: 20_000 });
});
