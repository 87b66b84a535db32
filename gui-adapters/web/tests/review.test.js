import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, TWO_PEOPLE, useBoard } from "./harness.js";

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
  await visitor.sees("#review-summary .south", /^SouthMe0% accuracy1 blunder/);
  assert.match(
    await visitor.page.locator("#graph circle.blunder").first().textContent(),
    /^Move 1\. Blunder/,
  );

  await visitor.reload();
  await visitor.press("End");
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
  await visitor.sees("#review-opening", "made no mistake. No single move changed the outcome.");
  assert.equal(await visitor.count("#moves .comment, #next-mistake"), 0);
});

test("a review opens at the person's costliest move, and Try again shows no other's verdict", async () => {
  const moves = "3+6+2+1+1+3+4+2+1+1+3+3+2+2+3+1+4+4+1+5+3+6+6+3+1+1+2";
  const visitor = await visit(`#north=sower-capable&moves=${moves}`, PHONE);
  await visitor.press("Review");
  await visitor.sees("#review-opening", /^South's costliest mistake of \d/);
  await visitor.sees(
    "#judgement",
    /^Move 13, South\. Blunder: pit 2 .* Better: pit 6, then \d.* North punishes/,
  );
  await visitor.sees('#board [data-place="s6"] .tag', "best");

  const summary = await visitor.text("#review-summary");
  await visitor.press("Try again");
  await visitor.sees("#prompt", "Find a better move for South than pit 2");
  assert.equal(await visitor.count("#judgement, #own-story, #moves .comment span, #board .tag"), 0);
  // Pit 6 earns an extra turn, whose move is judged too.
  await visitor.play("s6");
  await visitor.sees("#judgement", "Move 13, South. Pit 6 is a best move.");
  await visitor.play("s2");
  await visitor.sees("#judgement", /^Move 14, South\./);
  assert.equal(await visitor.text("#review-summary"), summary);
  await visitor.press("Next mistake");
  await visitor.sees("#judgement", /^Move (?!1[34],)\d+, South\./);

  await visitor.press("Study the mistakes of North");
  await visitor.sees("#judgement", /^Move 12, North\. Blunder/);
});

test("the better turn and the punishment are played on the board, and the game is kept", async () => {
  // Pit 1 wins by 10. After pit 3, North's pit 4 wins, but North's pit 3 only draws.
  const visitor = await visit("#fen=1,0,1,0/0,0,9,1+0+0+s&moves=3+3&paused=1");
  await visitor.press("Review the game");
  await visitor.sees(
    "#judgement",
    /turns a win into a loss\. Better: pit 1, capturing 10\. North punishes the move with pit 4, then 3/,
  );
  await visitor.sees("#turning-point", "at move 2, where North turned a win into a draw");
  const lesson = await visitor.text("#judgement");

  await visitor.press("Show better");
  await visitor.sees("#moves .variation [aria-current]", "S 1");
  assert.equal(await visitor.counts(), "0,0,1,0/0,0,0,1 10 0");
  await visitor.press("Show reply");
  await visitor.sees("#moves .variation", /N 4.*N 3/);
  assert.equal(await visitor.text("#judgement"), lesson);
  await visitor.press("Back to the game");
  assert.equal(await field(visitor, "moves"), "3 3");
});

test("a reply to the last move of an unfinished game is told, and not added to it", async () => {
  const visitor = await visit(`#fen=1,0,1,0/0,0,9,1+0+0+s&moves=3&${TWO_PEOPLE}`);
  await visitor.press("Review");
  await visitor.sees("#judgement", "North punishes");
  assert.ok(await visitor.page.locator("#show-reply").isDisabled());
});
