// Proofs on the board: values, a whole review, and the level perfect.

import assert from "node:assert/strict";
import { test } from "node:test";
import { TWO_PEOPLE, useBoard } from "./harness.js";

const visit = useBoard();
const GAME =
  "2+5+5+2+4+6+4+1+6+2+5+3+2+2+6+4+5+6+4+3+6+1+1+2+6+5+5+1+6+3+2+3+5+4+6+6+5+4+6+1+6+1+3+2+2";

test("the values of Kalah(6,4) are proven from the start, and others are called estimates", async () => {
  const visitor = await visit(`#${TWO_PEOPLE}`);
  await visitor.press("Values");
  await visitor.sees('[data-place="s3"] .tag', "+8✓");
  await visitor.sees("#values-key", "✓ is proven.");
  await visitor.follow("variant=oware");
  await visitor.sees("#values-key", "They are estimates.");
  await visitor.press("Advice");
  await visitor.sees("#advice-worth", "an estimate");
});

test("a whole game of Kalah(6,4) is reviewed with every cost proven", async () => {
  const visitor = await visit(`#moves=${GAME}&${TWO_PEOPLE}`);
  await visitor.sees("#winner", "wins");
  await visitor.press("Review");
  await visitor.sees("#turning-point", /costs? (is|are)/);
  assert.match(await visitor.text("#turning-point"), /Every cost is proven\.$/);
});

test("a review without proofs says so", async () => {
  const visitor = await visit(`#variant=oware&moves=1+1&${TWO_PEOPLE}`);
  await visitor.press("Review");
  await visitor.sees("#turning-point", "The costs are estimates.");
});

test("perfect is offered, is kept, and says whether it had a proof", async () => {
  const visitor = await visit("#moves=1&paused=1");
  await visitor.choose("North's level", "perfect");
  await visitor.press("Resume");
  await visitor.sees("#prompt", "South to move");
  await visitor.reload();
  await visitor.sees("#proof", "That move is proven.");
  assert.match(await visitor.link(), /north=sower-perfect/);
  await visitor.follow("variant=oware&moves=1");
  await visitor.sees("#proof", "Perfect has no proof here, and played as Wise.");
});
