// Togyzkumalak and Mangala, whose captures are of even pits.

import assert from "node:assert/strict";
import { test } from "node:test";
import { TWO_PEOPLE, engineSays, useBoard } from "./harness.js";

const visit = useBoard();
const link = (variant, fen) => `#variant=${variant}&fen=${fen.replaceAll(" ", "+")}&${TWO_PEOPLE}`;

for (const name of ["Togyzkumalak", "Mangala"]) {
  test(`a whole game of ${name} ends as the engine says`, async () => {
    const visitor = await visit("#north=sower-foolish");
    await visitor.choose("Speed", "instant");
    await visitor.press("New game");
    await visitor.page.getByRole("radio", { name: new RegExp(`^${name}`) }).check();
    await visitor.press("Start");
    await visitor.sees("#game-name", name);
    await visitor.choose("South's level", "capable");
    await visitor.choose("South's player", "sower");
    await visitor.sees("#winner", /wins|draw/);
    const moves = new URLSearchParams(new URL(await visitor.link()).hash.slice(1)).get("moves");
    const said = engineSays(["--variant", name], `position startpos moves ${moves}\nquery fen\n`);
    assert.ok(said.replaceAll("t", "").startsWith(`response ${await visitor.counts()} `), said);
  });
}

test("captures, tuzdyks and endings are explained", async () => {
  const visitor = await visit(`#${TWO_PEOPLE}`);
  const rest = "1,1,1,1,1,1";
  for (const [variant, fen, pit, selector, told] of [
    ["togyzkumalak", `1,1,${rest},2/3,1,${rest},1 0 0 s 0`, "s9", "#story", "an even number, 4"],
    [
      "togyzkumalak",
      `1,1,${rest},2/2,0t,${rest},1 0 0 s 0`,
      "s9",
      "#story",
      "already has a tuzdyk",
    ],
    ["togyzkumalak", `0t,1,${rest},2/2,1,${rest},1 0 0 s 0`, "s9", "#story", "has the same number"],
    ["togyzkumalak", `1,1,${rest},10/2,1,${rest},2 0 0 s 0`, "s9", "#story", "the last pit cannot"],
    [
      "togyzkumalak",
      `2,0t,${rest},1/2,1,${rest},1 0 0 s 0`,
      "s1",
      "#story",
      "North's tuzdyk took 1",
    ],
    [
      "togyzkumalak",
      `2,0t,${rest},1/2,1,${rest},1 0 81 s 0`,
      "s1",
      "#result",
      "North has captured",
    ],
    ["mangala", "1,0,0,0,0,1/1,1,1,1,1,1 20 20 s", "s1", "#story", "landed in empty pit 2"],
    ["mangala", "0,0,0,0,0,1/1,1,1,1,1,1 21 20 s", "s6", "#result", "South has run out of seeds"],
  ]) {
    await visitor.follow(link(variant, fen));
    await visitor.page.waitForURL((url) => url.hash.endsWith(fen.replaceAll(" ", "+")));
    await visitor.play(pit);
    await visitor.sees(selector, told);
  }
});

test("PlayOK's moves are pasted, listed and saved", async () => {
  const visitor = await visit(`#${TWO_PEOPLE}`);
  await visitor.press("Save & open");
  await visitor.page.locator("#game-text").fill("1. 76(10) 87(2) *");
  await visitor.press("Open");
  await visitor.sees("#game-name", "Togyzkumalak");
  await visitor.sees("#moves", /S 76\(10\).*N 87\(2\)/s);
  await visitor.press("Save & open");
  assert.match(await visitor.save("Save as PGN"), /\n1\. 76\(10\) 87\(2\) \*/);
});

test("a tuzdyk is entered in the editor, and each side has only one", async () => {
  const visitor = await visit(link("togyzkumalak", "9,9,9,9,9,9,9,9,9/0,0,9,9,9,9,9,9,9 18 0 s 3"));
  await visitor.press("Position");
  const box = (pit) => visitor.page.getByLabel(`North's pit ${pit} is a tuzdyk`);
  const count = visitor.page.locator("#editor").getByLabel("North's pit 3", { exact: true });
  assert.equal(await box(3).isVisible(), false);
  await count.and(visitor.page.locator("input")).fill("0");
  await box(3).check();
  await count.and(visitor.page.locator("input")).fill("9");
  await visitor.press("Set position");
  await visitor.sees("#editor-problem", "ticked as a tuzdyk, but has seeds");
  await box(1).check();
  await visitor.press("Set position");
  await visitor.page.locator("#board .tuzdyk").waitFor();
  assert.equal(await visitor.count("#board .tuzdyk"), 1);
  assert.match(await visitor.pit("n1").getAttribute("aria-label"), /South's tuzdyk/);
  assert.match(await visitor.link(), /\/0t,0,9/);
});

test("the puzzles are those of the game on the board", async () => {
  const visitor = await visit(`#variant=mangala&${TWO_PEOPLE}`);
  await visitor.sees("#game-name", "Mangala");
  await visitor.page.getByRole("link", { name: "Puzzles" }).click();
  await visitor.page.waitForURL(/puzzle=mangala/);
});

test("a large estimate is a whole number, which fits a narrow pit", async () => {
  const fen = "2,15,4,5,2,13,13,2,3/0t,3,6,1,2,15,15,15,1 45 0 s 0";
  const visitor = await visit(link("togyzkumalak", fen));
  await visitor.press("Values");
  await visitor.sees('#board [data-place="s9"] .tag', /^\+\d\d$/);
});
