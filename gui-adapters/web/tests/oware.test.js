import assert from "node:assert/strict";
import { test } from "node:test";
import { TWO_PEOPLE, engineSays, useBoard } from "./harness.js";

const visit = useBoard();
const oware = (fen, rest = "") =>
  `#variant=oware&fen=${fen.replaceAll(" ", "+")}&${TWO_PEOPLE}${rest}`;
/** After these moves North's pit 5 repeats a position, and pit 2 does not. */
const CIRCLE = ["0,0,0,1,0,1/0,0,0,0,0,1 23 22 s", "6+1+4+6+5+2+1+3+6+1+2+4+3"];

test("a whole game is played, saved and opened again", async () => {
  const visitor = await visit("#pits=8&north=sower-foolish");
  await visitor.choose("Speed", "instant");
  await visitor.press("New game");
  await visitor.page.getByRole("radio", { name: /^Oware/ }).check();
  assert.equal(await visitor.count("#new-game :is(select, [type=number])"), 0);
  assert.equal(await visitor.count("#new-game [type=checkbox]"), 1);
  await visitor.press("Start");
  await visitor.sees("#game-name", /^Oware$/);
  await visitor.play("s3");
  await visitor.choose("South's level", "capable");
  await visitor.choose("South's player", "sower");
  await visitor.sees("#winner", /wins|draw/);

  const link = new URLSearchParams(new URL(await visitor.link()).hash.slice(1));
  assert.deepEqual([...link.keys()], ["variant", "south", "north", "moves"]);
  const commands = `position startpos moves ${link.get("moves")}\nquery fen\n`;
  const counts = await visitor.counts();
  assert.ok(engineSays(["--variant", "oware"], commands).startsWith(`response ${counts} `));
  await visitor.press("Save & open");
  const other = await visit("");
  await other.press("Save & open");
  await other.offerFile(await visitor.save());
  await other.sees("#winner", /wins|draw/);
  assert.equal(await other.counts(), counts);
});

test("captures, a grand slam and each ending are explained", async () => {
  const visitor = await visit(`#${TWO_PEOPLE}`);
  for (const [fen, pit, selector, told] of [
    [
      "1,0,0,0,0,2/1,2,0,0,0,4 19 19 s",
      "s6",
      "#story",
      "captured 5. The last seed made three in North's pit 2, and the pit before it had two or three.",
    ],
    ["1,0,0,0,0,2/1,2,0,0,0,0 21 21 s", "s6", "#story", "it would take all of North's seeds"],
    ["1,0,0,0,0,1/1,0,0,0,0,4 23 18 s", "s6", "#result", /South wins.*more than half the seeds/],
    ["0,0,0,0,0,1/0,1,0,0,0,0 23 23 s", "s6", "#result", /North wins.*North cannot feed South's/],
  ]) {
    await visitor.follow(oware(fen));
    await visitor.page.waitForURL((url) => url.hash.endsWith(fen.replaceAll(" ", "+")));
    await visitor.play(pit);
    await visitor.sees(selector, told);
  }
});

test("playing on while a row is empty is chosen in a new game, and in the editor", async () => {
  const visitor = await visit(oware("4,4,4,4,4,4/4,4,4,4,4,4 0 0 s"));
  await visitor.press("New game");
  await visitor.page.getByLabel("A repetition does not end the game").check();
  await visitor.press("Start");
  await visitor.page.waitForURL(/play_on_while_empty/);
  await visitor.press("Position");
  const box = visitor.page.getByLabel("Play on while a row is empty");
  assert.ok(await box.isChecked());
  await box.uncheck();
  await visitor.press("Set position");
  await visitor.sees("#game-name", /^Oware$/);
});

test("only the pits that feed an empty row are lit", async () => {
  const visitor = await visit(oware("1,0,0,3,0,1/0,0,0,0,0,0 20 23 s"));
  await visitor.sees(
    "#prompt",
    "must feed North's empty row. Pit 1 has too few seeds to reach it.",
  );
  const lit = visitor.page.locator("#board .playable");
  const places = await lit.evaluateAll((pits) => pits.map(({ dataset }) => dataset.place));
  assert.deepEqual(places, ["s4", "s6"]);
});

test("a repetition is seen by the values, the tree and the move", async () => {
  const visitor = await visit(oware(CIRCLE[0], `&moves=${CIRCLE[1]}&depth=1`));
  await visitor.page
    .locator("#tree")
    .getByRole("button", { name: /^pit 5/ })
    .click();
  await visitor.sees("#node-story", "The game is over here");
  await visitor.press("Values");
  await visitor.sees('#board [data-place="n5"] .tag', /^0✓$/);
  await visitor.play("n5");
  await visitor.sees("#result", /A draw.*The position has come round again/);
});

test("a variation that ends on a repetition outlives a link, and is reviewed", async () => {
  const visitor = await visit(oware(CIRCLE[0], `&moves=${CIRCLE[1]}+2&tree=${CIRCLE[1]}+2+(5)`));
  await visitor.page.locator("#moves .variation button").click();
  await visitor.sees("#result", "come round again");
  await visitor.press("Review the game");
  await visitor.sees("#review-summary .south", "% accuracy");
  await visitor.sees("#review-opening", "mistake");
  assert.equal(await visitor.count("#problem"), 0);
});

test("the editor keeps a board that is entered when Oware is picked, and advises on it", async () => {
  const visitor = await visit("#seeds=6");
  await visitor.press("Follow a game");
  await visitor.page.getByLabel("Paste a board").fill("1,0,0,0,0,2/1,2,0,0,0,4 19 19 s");
  await visitor.sees("#editor-total", "48 of 72");
  await visitor.page.locator("#editor [name=variant]").selectOption("oware");
  await visitor.sees("#editor-total", "All 48 seeds");
  assert.equal(await visitor.count("#editor [type=checkbox]:not([name=play_on_while_empty])"), 0);
  await visitor.press("Set and advise");
  await visitor.sees("#advice", "★ South: pit");
  assert.equal(await visitor.counts(), "1,0,0,0,0,2/1,2,0,0,0,4 19 19");
  assert.equal(await visitor.count("#problem"), 0);
});
