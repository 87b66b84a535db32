import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, TWO_PEOPLE, phone, useBoard } from "./harness.js";

const visit = useBoard();

test("a board is typed into the editor, survives a reload, and gets advice", async () => {
  const visitor = await visit("");
  const editor = visitor.page.locator("#editor");
  const field = (name) => editor.getByRole("spinbutton", { name });
  await visitor.press("Position");
  await visitor.press("Empty the board");
  const typed = { "South's pit 1": 1, "South's pit 4": 1, "North's pit 5": 9, "North's store": 7 };
  for (const [name, seeds] of Object.entries(typed)) await field(name).fill(String(seeds));
  await visitor.reload();
  assert.equal(await editor.getByLabel("or a FEN").inputValue(), "1,0,0,1,0,0/0,0,0,0,9,0 0 7 s");
  await visitor.press("Set and advise");
  await visitor.sees("#advice", "Pit 1 captures");
  assert.equal(await visitor.counts(), "1,0,0,1,0,0/0,0,0,0,9,0 0 7");
});

test("a pasted game gets advice with its value, and the opponent's real moves are entered", async () => {
  const visitor = await visit("");
  await visitor.press("Follow a game");
  await visitor.page.getByLabel("Paste a board").fill("2,0,5,1,3,4/1,3,0,6,2,2 10 9 n");
  await visitor.press("Set and advise");
  await visitor.sees(
    "#advice",
    /★ North: pit 6\. Final lead in seeds: (\+4, a proven win|about \+4\.0, not proven)/,
  );
  await visitor.choose("Speed", "instant");
  await visitor.play("n6");
  await visitor.sees("#prompt", "Enter the move that South made");
  assert.equal(await visitor.count("#advice"), 0);

  await visitor.reload();
  await visitor.play("s3");
  await visitor.sees("#advice", /★ North: pit \d/);
  assert.match(await visitor.link(), /follow=north.*moves=6\+3$/);
  await visitor.press("Stop following");
  assert.equal(await visitor.page.getByLabel("North's level").inputValue(), "novice");
});

test("advice is the whole turn, and stays while the turn is played", async () => {
  const visitor = await visit("#fen=1,0,0,0,2,1/1,0,0,0,9,1+0+0+s&follow=south");
  await visitor.sees(
    "#advice",
    /South: pit 6, then 5, then 6, then 1\. Final lead in seeds: \+11, a proven win/,
  );
  await visitor.play("s6");
  await visitor.sees("#advice", /South: pit 5, then 6, then 1\./);
  await visitor.sees('[data-place="s5"].advised', "");
});

test("a board is tapped in on a phone, upright and with a running total", async () => {
  const visitor = await visit("#pits=2&seeds=4", PHONE);
  const bowl = (place) => visitor.page.locator(`#editor [data-place="${place}"] .bowl`);
  await visitor.press("Follow a game");
  await visitor.sees("#editor-total", "All 16 seeds");
  const [first, store, across] = await Promise.all(
    ["s1", "S", "n2"].map((place) => bowl(place).boundingBox()),
  );
  assert.ok(first.y < store.y && first.x < across.x && first.y === across.y);

  await visitor.press("Empty the board");
  for (const key of ["1", "0", "Next", "2"]) await visitor.press(key);
  await visitor.sees("#editor-total", "12 of 16: 4 missing");
  for (let taps = 0; taps < 6; taps++) await bowl("n1").tap();
  await visitor.sees("#editor-total", "17 of 16: 1 too many");
  await visitor.press("−1");
  await visitor.press("Set and advise");
  await visitor.sees("#advice", "★ South");
  assert.equal(await visitor.counts(), "10,2/4,0 0 0");
});

test("Enter goes on to the next pit, and a half-typed board is never taken", async () => {
  const visitor = await visit(`#pits=2&${TWO_PEOPLE}`);
  const { keyboard } = visitor.page;
  await visitor.press("Position");
  await visitor.page.getByRole("spinbutton", { name: "South's pit 1" }).focus();
  await keyboard.type("7\n12\n3\n");
  await keyboard.press("Backspace");
  await visitor.press("Set position");
  await visitor.sees("#editor-problem", "North's pit 1 needs a count");
  const text = visitor.page.getByLabel("Paste a board");
  assert.equal(await text.inputValue(), "7,12/0,4 3 0 s");

  await text.fill("1,2/3");
  await text.press("Enter");
  await visitor.press("Set position");
  await visitor.sees("#editor-problem", "equal rows");
  assert.equal(await visitor.counts(), "4,4/4,4 0 0");
});

test("the paste box says how it read a list, and a FEN sets the board's size", async () => {
  const visitor = await visit("");
  await visitor.press("Position");
  await visitor.page.getByLabel("Paste a board").fill("[4, 4, 0, 5, 5, 5, 1, 4, 4, 4, 4, 4, 4, 0]");
  await visitor.sees("#editor-reading", "South's pits and store, then North's");
  await visitor.page.getByLabel("Paste a board").fill(" 1, 2, 3 / 4, 5, 6  7 8 N");
  await visitor.press("Set position");
  await visitor.sees("#prompt", "North is paused");
  assert.equal(await visitor.counts(), "1,2,3/4,5,6 7 8");
});

test("who moves and who is advised are in sight of the button", async () => {
  const visitor = await visit("", PHONE);
  await visitor.press("Follow a game");
  for (const [width, height] of [
    [375, 553],
    [320, 568],
    [640, 320],
  ]) {
    await visitor.page.setViewportSize(phone(width, height).viewport);
    for (const name of ["mover", "advised"]) {
      const isOnTop = await visitor.page.locator(`#editor [name=${name}]`).evaluate((field) => {
        const { x, y, width, height } = field.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height - 2) === field;
      });
      assert.ok(isOnTop, `${name} at ${width}×${height}`);
    }
  }
});

test("a pasted board is advised for its mover, unless a side was picked for it", async () => {
  const visitor = await visit("#moves=1&follow=south");
  const advised = visitor.page.locator("#editor [name=advised]");
  const paste = async () => {
    await visitor.page.getByLabel("Paste a board").fill("2,0,5,1,3,4/1,3,0,6,2,2 10 9 n");
    await visitor.press("Set and advise");
  };
  await visitor.press("Follow a game");
  assert.equal(await advised.inputValue(), "south");
  await paste();
  await visitor.sees("#advice", "★ North");
  await visitor.press("Follow a game");
  await advised.selectOption("south");
  await paste();
  await visitor.sees("#prompt", "Enter the move that North made");
});

test("a few numbers are a half-typed board, and moves only if they say so", async () => {
  const visitor = await visit(`#${TWO_PEOPLE}`);
  const text = visitor.page.getByLabel("Paste a board");
  await visitor.press("Follow a game");
  for (const typed of ["2,1,5", "2 1", "2,0,5,1,3", "3,4,4,4,4,4", "[2, 1, 5, 1,"]) {
    await text.fill(typed);
    await visitor.press("Set and advise");
    const count = typed.match(/\d/g).length;
    await visitor.sees(
      "#editor-problem",
      `That is ${count} numbers; a board needs two rows of 6 and two stores.`,
    );
  }
  await text.fill("moves 3, 6");
  await visitor.press("Set position");
  await visitor.sees("#prompt", "North to move");
  assert.equal(await visitor.counts(), "4,4,0,5,5,0/5,5,5,5,4,4 2 0");
});

test("a digit that cannot be part of a count begins the next, and a wrong total is told", async () => {
  const visitor = await visit(`#${TWO_PEOPLE}`, PHONE);
  await visitor.press("Follow a game");
  for (const key of "205103") await visitor.press(key);
  await visitor.press("Next");
  for (const key of "02") await visitor.press(key);
  await visitor.press("Set and advise");
  await visitor.sees("#problem", "64 of 48: 16 too many");
  assert.equal(await visitor.counts(), "20,5,10,3,0,2/4,4,4,4,4,4 0 0");
});

test("a complaint about the text leaves the text in sight", async () => {
  const visitor = await visit("", phone(375, 553));
  const text = visitor.page.getByLabel("Paste a board");
  await visitor.press("Follow a game");
  await text.fill("2,1,5");
  await visitor.sees("#editor-problem", "3 numbers");
  const { y, height } = await text.boundingBox();
  assert.ok(y + height <= (await visitor.page.locator("#editor-problem").boundingBox()).y);
});
