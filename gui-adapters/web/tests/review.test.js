import assert from "node:assert/strict";
import { test } from "node:test";
import { TWO_PEOPLE, useBoard } from "./harness.js";

const visit = useBoard();
const field = async (visitor, name) =>
  new URLSearchParams(new URL(await visitor.link()).hash).get(name);

test("resuming at an earlier move keeps the game", async () => {
  const visitor = await visit("#moves=1+1+2+2&north=sower-wise");
  const end = await visitor.counts();
  await visitor.choose("Speed", "instant");
  await visitor.press("Move 1, South: pit 1");
  await visitor.press("Resume");
  await visitor.sees("#prompt", "South to move");
  await visitor.sees("#moves .variation", "N");
  await visitor.press("Back to the game");
  await visitor.press("End");
  assert.equal(await visitor.counts(), end);
});

test("variations nest, outlive a reload and a link, and can be promoted or deleted", async () => {
  const visitor = await visit(`#moves=1+1+2&at=1&${TWO_PEOPLE}`);
  for (const place of ["n2", "s2"]) await visitor.play(place);
  await visitor.press("Undo");
  await visitor.play("s3");
  assert.equal(await field(visitor, "tree"), "1 1 (2 2 (3)) 2");
  await visitor.reload();
  const other = await visit(await visitor.link());
  assert.equal(await other.counts(), await visitor.counts());
  assert.equal(await other.text("#moves"), await visitor.text("#moves"));

  await visitor.press("Delete");
  assert.equal(await field(visitor, "tree"), "1 1 (2 2) 2");
  await visitor.press("Promote");
  assert.equal(await field(visitor, "tree"), "1 2 (1 2) 2");
});

test("a review marks a blunder with its cost and the better move, to be tried again", async () => {
  // Pit 1 would capture North's nine seeds.
  const visitor = await visit("#fen=1,0,1,0/0,0,9,1+0+0+s&moves=3+3&south=sower-novice&paused=1");
  await visitor.press("Review the game");
  await visitor.sees("#moves .comment", /Blunder: pit 3 loses \d+ seeds\. Pit 1 was best/);
  await visitor.sees("#review-summary .south", /^South0% accuracy1 blunder/);
  assert.match(
    await visitor.page.locator("#graph circle.blunder").first().textContent(),
    /^Move 1\. Blunder/,
  );

  await visitor.reload();
  await visitor.press("Next mistake");
  await visitor.sees("#judgement", "Blunder");
  await visitor.press("Try again");
  await visitor.sees("#prompt", "Find a better move for South");
  await visitor.play("s1");
  await visitor.sees("#judgement", "Pit 1 is a best move");
  await visitor.sees("#review-summary .south", "1 blunder");
  assert.equal(await field(visitor, "tree"), "3 (1) 3");
});

test("best play is reviewed as faultless", async () => {
  const visitor = await visit(`#fen=1,0,1,0/0,0,9,1+0+0+s&moves=1&${TWO_PEOPLE}`);
  await visitor.press("Review the game");
  await visitor.sees("#review-summary .south", "100% accuracy");
  assert.equal(await visitor.count("#moves .comment, #next-mistake"), 0);
});
