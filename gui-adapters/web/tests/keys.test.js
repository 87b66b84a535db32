import assert from "node:assert/strict";
import { test } from "node:test";
import { TWO_PEOPLE, useBoard } from "./harness.js";

const visit = useBoard();

test("the keyboard alone plays, and reduced motion waits for no animation", async () => {
  const visitor = await visit(`#${TWO_PEOPLE}`);
  const { keyboard, clock } = visitor.page;
  await clock.install({ time: 0 });
  await clock.pauseAt(600_000);
  const focused = () => visitor.page.evaluate(() => document.activeElement.ariaLabel ?? "");
  for (let tabs = 0; (await focused()) !== "South's pit 1, 4 seeds"; tabs++) {
    assert.ok(tabs < 20, "Tab never reaches the board");
    await keyboard.press("Tab");
  }
  for (const key of ["ArrowRight", "ArrowUp"]) await keyboard.press(key);
  assert.equal(await focused(), "North's pit 5, 4 seeds");
  for (const key of ["ArrowDown", "Enter"]) await keyboard.press(key);
  await visitor.sees("#prompt", "North to move");
  await keyboard.press("6");
  await visitor.sees("#prompt", "South to move");
  await keyboard.press("u");
  assert.equal(await visitor.counts(), "4,0,5,5,5,5/4,4,4,4,4,4 0 0");
});

test("a held digit plays once", async () => {
  const visitor = await visit(`#${TWO_PEOPLE}`);
  await visitor.page.keyboard.down("1");
  await visitor.sees("#prompt", "North to move");
  for (let repeats = 0; repeats < 5; repeats++) await visitor.page.keyboard.down("1");
  await visitor.page.keyboard.up("1");
  await visitor.page.keyboard.press("2");
  await visitor.sees("#prompt", "South to move");
  assert.match(await visitor.link(), /moves=1\+2$/);
});

test("letters choose in a drop-down, and those that spell no choice are shortcuts", async () => {
  const visitor = await visit("#moves=1+1");
  const { keyboard } = visitor.page;
  const level = visitor.page.getByLabel("North's level");
  await level.focus();
  await keyboard.press("u");
  assert.equal(await visitor.counts(), "4,4,4,4,4,4/4,4,4,4,4,4 0 0");
  await keyboard.type("ca");
  assert.equal(await level.inputValue(), "capable");
  assert.equal(await visitor.count("#advice"), 0);
  await visitor.page.getByLabel("North's player").focus();
  await keyboard.press("p");
  assert.match(await visitor.link(), /north=person-capable&moves/);
});

test("after a choice with the pointer, a shortcut leaves the drop-down alone", async () => {
  const visitor = await visit("#north=person-wise");
  const player = visitor.page.getByLabel("North's player");
  await player.focus();
  await player.dispatchEvent("pointerdown");
  await player.selectOption("sower");
  await visitor.page.keyboard.press("p");
  assert.match(await visitor.link(), /north=sower-wise&paused=1/);
});

test("Shift reaches the pits past 10, and arrows step through the game", async () => {
  const visitor = await visit(`#pits=16&${TWO_PEOPLE}`);
  await visitor.page.keyboard.press("Shift+Digit6");
  await visitor.sees("#story", "South sowed 4 seeds from pit 16");
  await visitor.page.keyboard.press("ArrowLeft");
  await visitor.sees("#prompt", "South to move");
  await visitor.page.keyboard.press("ArrowRight");
  await visitor.sees("#prompt", "North to move");
});

test("each move is announced, however quickly the next one follows", async () => {
  const visitor = await visit("#pits=3&seeds=2&south=sower-foolish&north=sower-foolish&paused=1");
  await visitor.choose("Speed", "instant");
  const heard = await visitor.page.getByRole("log").evaluateHandle((log) => {
    const lines = [];
    const note = (changes) =>
      lines.push(
        ...changes.flatMap(({ addedNodes }) => [...addedNodes].map((node) => node.textContent)),
      );
    new MutationObserver(note).observe(log, { childList: true });
    return lines;
  });
  await visitor.press("Resume");
  await visitor.sees("#winner", /wins|draw/);
  const lines = await heard.jsonValue();
  assert.equal(lines.length, await visitor.count("#moves button"));
  lines.forEach((line, index) =>
    assert.match(line, new RegExp(`^Move ${index + 1}\\. \\w+ sowed`)),
  );
});
