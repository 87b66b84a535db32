// Every view at a phone's sizes, by touch, and against the accessibility rules.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { test } from "node:test";
import { DESKTOP, KIOTHI_SETUPS, PHONE, TWO_PEOPLE, phone, useBoard } from "./harness.js";

const visit = useBoard();
const SIZES = [
  [320, 568],
  [375, 553],
  [390, 720],
  [640, 320],
  [844, 340],
];
const DIALOGS = ["New game", "Follow a game", "Save & open", "Rules"];
/** A weak level advises at once, and in the most words. */
const NOVICES = "south=person-novice&north=person-novice";

/** The board, the messages and the buttons must all be on the first screen, and clear of each other. */
async function assertClear(visitor, when) {
  const faults = await visitor.page.evaluate(async () => {
    await new Promise(requestAnimationFrame);
    scrollTo(0, 0);
    const parts = [
      ...document.querySelectorAll(
        ".masthead, #problem, #board .board, #messages p, #offers button, #controls button",
      ),
    ];
    const shown = parts
      .map((part) => ({ name: part.id || part.className, box: part.getBoundingClientRect() }))
      .filter(({ box }) => box.height > 0);
    const meet = (a, b) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
    const { clientWidth, clientHeight, scrollWidth } = document.documentElement;
    return [
      ...(scrollWidth > clientWidth ? ["the page scrolls sideways"] : []),
      ...shown
        .filter(({ box }) => box.bottom > clientHeight + 0.5 || box.right > clientWidth + 0.5)
        .map(({ name }) => `${name} is off the screen`),
      ...shown.flatMap((a, index) =>
        shown
          .slice(index + 1)
          .filter((b) => meet(a.box, b.box))
          .map((b) => `${b.name} covers ${a.name}`),
      ),
    ];
  });
  assert.deepEqual(faults, [], when);
}

async function resize({ page }, width, height) {
  await page.setViewportSize({ width, height });
  await page.locator(width < height ? "#board.upright" : "#board:not(.upright)").waitFor();
}

for (const [width, height] of SIZES) {
  test(`at ${width}×${height} nothing covers the board or a message`, async () => {
    const visitor = await visit("", phone(width, height));
    const games = [
      ["pits=12&pie_rule=1", "s12"],
      ["variant=avalanche&pits=12", "s1"],
      ["pits=6&seeds=6", "s2"],
      [`variant=kiothi&moves=${KIOTHI_SETUPS}`, "s9"],
      ["variant=kiothi", "s8"],
      ["fen=0,0,0,0,0,0,0,0,0,0,0,1/3,0,0,0,0,0,0,0,0,0,0,0+40+40+s", "s12"],
    ];
    for (const [game, pit] of games) {
      await visitor.follow(`${game}&${NOVICES}`);
      await visitor.page.waitForURL(/#variant=\w+&\w+=\d+&.*south/);
      await visitor.play(pit);
      await assertClear(visitor, game);
      if (await visitor.count("#result")) continue;
      await visitor.press("Advice");
      await visitor.sees("#advice", "guess");
      await assertClear(visitor, `${game}, with advice`);
    }
  });

  test(`at ${width}×${height} a dialog fits, and shows when there is more of it`, async () => {
    const visitor = await visit("#variant=kiothi", phone(width, height));
    const dialog = visitor.page.locator("dialog[open]");
    for (const name of DIALOGS) {
      await visitor.press(name);
      const box = await dialog.boundingBox();
      assert.ok(box.y >= 0 && box.y + box.height <= height && box.x + box.width <= width, name);
      const hidden = await dialog.locator(".body").evaluate((body) => {
        return {
          below: body.scrollHeight - body.clientHeight,
          beside: body.scrollWidth - body.clientWidth,
        };
      });
      assert.equal(hidden.beside, 0, name);
      if (name === "Rules") assert.ok(hidden.below > 2);
      if (hidden.below > 2) {
        await visitor.page.locator("dialog[open].more-below").waitFor();
        await dialog.locator(".body").evaluate((body) => body.scrollTo(0, 1e6));
      }
      await visitor.page.locator("dialog[open]:not(.more-below)").waitFor();
      await dialog.locator("[data-close]").tap();
    }
  });
}

/** Whether an element's first 20 pixels are on the screen. */
function inSight({ page }, selector) {
  return page.waitForFunction((wanted) => {
    const { top, height } = document.querySelector(wanted)?.getBoundingClientRect() ?? {};
    return height > 0 && top > -1 && top + 20 <= innerHeight;
  }, selector);
}

test("a link to the tree shows it, and a button leads to what is below the board", async () => {
  const game = `fen=3,1,0,3/3,1,1,0+5+5+s&${TWO_PEOPLE}`;
  const visitor = await visit(`#${game}&depth=2&pruning=1`, phone(375, 553));
  await inSight(visitor, "#tree button");
  await visitor.follow(`${game}&follow=north`);
  await inSight(visitor, "#board");
  await inSight(visitor, "#below");
  await visitor.press("Moves and Stop following");
  await inSight(visitor, "#stop-following");
  await inSight(visitor, "#show-moves");
});

test("advice leaves the story of the last move in sight", async () => {
  const relay = "variant=kiothi&fen=0,0,0,0,0,0,0,0,0,3/0,1,7,0,0,0,6n,2,3,1n+10+11+s+0";
  const visitor = await visit(`#${relay}&follow=north`, PHONE);
  await visitor.play("s10");
  await visitor.sees("#advice-worth", "Final lead");
  for (const [width, height] of SIZES) {
    await resize(visitor, width, height);
    await visitor.sees("#story", /South sowed.*No capture/);
    await assertClear(visitor, `${width}×${height}`);
  }
});

test("a mistake's lesson and its buttons fit", async () => {
  const visitor = await visit("#fen=1,0,1,0/0,0,9,1+0+0+s&moves=3+3&paused=1", PHONE);
  await visitor.press("Review");
  await visitor.sees("#judgement", "punishes");
  for (const [width, height] of SIZES) {
    await resize(visitor, width, height);
    await assertClear(visitor, `${width}×${height}`);
  }
});

test("the chances fit with the values and with the advice", async () => {
  const visitor = await visit(`#variant=kiothi&moves=${KIOTHI_SETUPS}+9&${TWO_PEOPLE}`, PHONE);
  for (const [button, selector] of [
    ["Values", "#values-chances"],
    ["Advice", "#advice-chances"],
  ]) {
    await visitor.press(button);
    await visitor.sees(selector, "% win");
    for (const [width, height] of SIZES) {
      await resize(visitor, width, height);
      await assertClear(visitor, `${button} at ${width}×${height}`);
    }
  }
});

test("the More menu moves nothing, and Escape or a tap elsewhere closes it", async () => {
  const visitor = await visit("#pits=12", phone(375, 553));
  const place = () => visitor.page.locator("#controls").boundingBox();
  const before = await place();
  for (const close of [
    () => visitor.page.keyboard.press("Escape"),
    () => visitor.page.tap("#prompt"),
  ]) {
    await visitor.press("More");
    assert.equal(await visitor.count("#menu-rest"), 1);
    assert.deepEqual(await place(), before);
    await close();
    assert.equal(await visitor.count("#menu-rest"), 0);
  }
});

test("no seed lies on the name in a store", async () => {
  for (const device of [phone(320, 568), DESKTOP]) {
    const visitor = await visit(`#fen=1,0,0,0,0,0/1,0,0,0,0,0+40+40+s&${TWO_PEOPLE}`, device);
    await visitor.press("Position");
    const covered = await visitor.page.locator(":is(#board, #editor) .owner").evaluateAll((names) =>
      names
        .filter((name) => {
          const range = new Range();
          range.selectNodeContents(name);
          const a = range.getBoundingClientRect();
          return [...name.parentElement.querySelectorAll(".seed")].some((seed) => {
            const b = seed.getBoundingClientRect();
            return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
          });
        })
        .map((name) => name.textContent),
    );
    assert.deepEqual(covered, []);
  }
});

test("every view passes axe-core", async () => {
  const axe = await readFile(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
  const check = async ({ page }, view) => {
    if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe);
    const { violations } = await page.evaluate(() =>
      window.axe.run({ resultTypes: ["violations"] }),
    );
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
      view,
    );
  };
  const reviewed = await visit(
    `#fen=1,0,1,0/0,0,9,1+0+0+s&moves=3&tree=3+(1)&x=1&${TWO_PEOPLE}`,
    DESKTOP,
  );
  await reviewed.press("Review the game");
  await reviewed.sees("#judgement", "punishes");
  for (const button of ["Advice", "Values"]) await reviewed.press(button);
  await reviewed.sees(".advised .tag", "✓");
  await check(reviewed, "a review");

  const exploring = await visit("#fen=0,3,1,0,2,0/1,0,2,3,0,2+17+17+s&explore=1", PHONE);
  await exploring.sees("#turns .counted", "of");
  await check(exploring, "the explorer");

  const visitor = await visit(`#variant=kiothi&moves=${KIOTHI_SETUPS}&${TWO_PEOPLE}`, PHONE);
  for (const view of ["How it thinks", ...DIALOGS]) {
    await visitor.press(view);
    if (view === "How it thinks") await visitor.sees("#node-story", "greatest");
    await check(visitor, view);
    await visitor.page.keyboard.press("Escape");
  }

  const rated = await visit("#variant=oware&moves=1&north=sower-foolish", PHONE);
  await rated.sees("#chances", "South wins");
  await check(rated, "a rating and chances");
  await rated.follow("start=random-1");
  await rated.sees("#story", "Random deal");
  await rated.press("New game");
  await check(rated, "a deal");
  await check(await visit("lesson.html", PHONE), "the lesson");
});
