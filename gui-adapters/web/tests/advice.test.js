import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, TWO_PEOPLE, useBoard } from "./harness.js";

const visit = useBoard();
const CAPTURE = "fen=1,0,1,0/0,0,9,1+0+0+s";

test("advice on the computer's turn is given however often it is pressed, and holds it", async () => {
  const visitor = await visit("#moves=1&paused=1");
  await visitor.page.evaluate(() => {
    for (const id of ["resume", "ask-advice", "ask-advice"]) document.getElementById(id).click();
  });
  await visitor.sees("#advice", /guess for North: pit \d.*\./);
  await visitor.press("Advice");
  await visitor.sees("#prompt", "North is paused");
  assert.equal(await visitor.count("#advice"), 1);
  assert.equal(await visitor.count("#moves button"), 1);
  await visitor.press("Resume");
  await visitor.sees("#story", "North sowed");
});

test("no press is dropped at Instant speed, whenever in a move it comes", async () => {
  const visitor = await visit("#pits=8&seeds=9&south=person-novice");
  await visitor.choose("Speed", "instant");
  for (let delay = -1; delay < 24; delay += 2) {
    await visitor.sees("#prompt", "South to move");
    await visitor.page.evaluate(async (wait) => {
      document.querySelector(".playable .bowl").click();
      if (wait >= 0) await new Promise((resolve) => setTimeout(resolve, wait));
      document.getElementById("ask-advice").click();
    }, delay);
    await visitor.sees("#advice", /guess for \w+: pit/);
    if (await visitor.count("#resume")) await visitor.press("Resume");
    await visitor.sees("#prompt", "South to move");
    await visitor.press("Start");
  }
});

test("a weak level's advice is a guess, and goes when the level changes", async () => {
  const visitor = await visit(`#${CAPTURE}&south=person-clever`);
  await visitor.press("Advice");
  await visitor.sees("#advice", "☆ Clever's guess for South: pit 1. That level makes mistakes.");
  await visitor.choose("South's level", "wise");
  await visitor.sees(
    "#advice",
    "★ South: pit 1. Final lead in seeds: +10, a proven win. Pit 1 captures 10 seeds.",
  );
  await visitor.play("s1");
  assert.equal(await visitor.count("#advice, .advised"), 0);
});

test("the star and the values leave every pit's number and count in sight", async () => {
  for (const device of [undefined, PHONE]) {
    const visitor = await visit(`#${CAPTURE}&${TWO_PEOPLE}`, device);
    await visitor.press("Advice");
    await visitor.press("Values");
    await visitor.sees('.advised[data-place="s1"] .tag', "+10✓");
    await visitor.sees('[data-place="s3"] .tag', "✓");
    const overlaps = await visitor.page.evaluate(() => {
      const boxes = (selector) =>
        [...document.querySelectorAll(`#board :is(${selector})`)].map((it) =>
          it.getBoundingClientRect(),
        );
      const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      return boxes(".tag, .star").filter((mark) =>
        boxes(".number, .count").some((label) => meet(mark, label)),
      );
    });
    assert.deepEqual(overlaps, []);
  }
});

test("swap has a value", async () => {
  const visitor = await visit(`#pits=3&seeds=2&pie_rule=1&moves=2&${TWO_PEOPLE}`);
  await visitor.press("Values");
  await visitor.sees("#swap", /^\s*Swap sides [+−]?\d/);
});

test("values say what they measure", async () => {
  const visitor = await visit("#pits=2");
  assert.equal(await visitor.count("#values-key"), 0);
  await visitor.press("Values");
  await visitor.sees("#values-key", "final lead in seeds");
});
