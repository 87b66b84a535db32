// The board holds still: one press too many never lands on another button.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { ANIMATED, DESKTOP, KIOTHI_SETUPS, PHONE, TWO_PEOPLE, phone, useBoard } from "./harness.js";

const visit = useBoard();
const DEVICES = {
  "a desktop": DESKTOP,
  "an upright phone": PHONE,
  "a phone on its side": phone(844, 340),
};
const CONTROLS =
  "main :is(button:not(.bowl, #moves *, #turns *, #thinking-panel *), .seat select, #speed)";
const DOUBLE_CLICK_MS = 500;
const RELAY = "variant=kiothi&fen=0,0,0,0,0,0,0,0,0,3/0,1,7,0,0,0,6n,2,3,1n+10+11+s+0";
const ENDING = "pits=2&fen=0,1/3,0+0+0+s&moves=2";

/**
 * Each is a link, and the buttons to press there: twice, or as often as a number says. Together they have every button of the
 * first screen, the moves panel and the explorer.
 */
const SCENES = [
  ["moves=1+1+2+2&x=1", "dismiss back forward to-start to-end undo redo ask-advice show-values"],
  ["moves=3&x=1", "problem-back"],
  ["moves=1&paused=1", "resume pause stand flip show-thinking show-moves"],
  ["south=sower-novice&paused=1", "step"],
  ["pits=4&seeds=3", "show-explorer next-turn previous-turn add-line copy-explorer-link"],
  [`${RELAY}&moves=10&${TWO_PEOPLE}`, "show-laps:1 next-lap previous-lap skip show-laps"],
  [`${RELAY}&moves=10&${TWO_PEOPLE}&at=1`, "show-laps:1 next-lap:4"],
  [`${ENDING}&at=0&${TWO_PEOPLE}`, "redo review-finished play-again"],
  [`pie_rule=1&moves=3&${TWO_PEOPLE}`, "swap"],
  [
    "variant=kiothi&south=person-novice&north=person-novice",
    "ask-advice follow-advice take-back other-pit follow-advice confirm-setup",
  ],
  [
    "fen=1,0,1,0/0,0,9,1+0+0+s&moves=3+3&paused=1",
    "review next-mistake show-reply leave-variation next-mistake:1 show-better promote-variation:1",
  ],
  ["fen=1,0,1,0/0,0,9,1+0+0+s&moves=3+3&paused=1", "review:1 retry"],
  [`moves=2&tree=1+(2)&follow=south`, "delete-variation stop-following"],
  ["moves=3+6&paused=1", "review stop-review"],
];

/** Where the board and each control that is shown lie on the page. */
function places({ page }) {
  return page.evaluate((selector) => {
    const all = [...document.querySelectorAll(`#board .board, ${selector}`)];
    const shown = all.filter((it) => it.checkVisibility({ visibilityProperty: true }));
    return shown.map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const name = element.id || element.ariaLabel;
      return { name, box: [x + scrollX, y + scrollY, width, height].map(Math.round) };
    });
  }, CONTROLS);
}

/** Nothing has moved, and nothing has come where something else was. */
function assertStill(before, after, when) {
  const meet = ([x, y, width, height], [u, v, w, h]) =>
    x < u + w && u < x + width && y < v + h && v < y + height;
  const faults = after.flatMap(({ name, box }) =>
    before.flatMap((old) => {
      // A scroll can round a place either way.
      const hasMoved = box.some((length, index) => Math.abs(length - old.box[index]) > 1);
      if (old.name === name) return hasMoved ? [`${name} moved from ${old.box} to ${box}`] : [];
      return meet(box, old.box) ? [`${name} is where ${old.name} was`] : [];
    }),
  );
  assert.deepEqual(faults, [], when);
}

async function centreOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

function pressAt({ page, action }, point) {
  return action === "tap" ? page.touchscreen.tap(...point) : page.mouse.click(...point);
}

/** The id of each control that a click reaches from now on. */
function watchClicks({ page }) {
  return page.evaluateHandle(() => {
    const ids = [];
    document.addEventListener("click", ({ target }) => {
      const control = target.closest("button, a, label, input, select, #graph");
      if (control) ids.push(control.id || control.textContent || control.ariaLabel);
    });
    return ids;
  });
}

/** These change the layout, as they are meant to, so only their own place has to hold. */
const REARRANGING = ["stand", "flip", "show-thinking", "show-explorer", "show-moves"];

for (const [name, device] of Object.entries(DEVICES)) {
  test(`on ${name}, each control is pressed twice in the same place`, async () => {
    const visitor = await visit("", device);
    const { page } = visitor;
    await visitor.choose("Speed", "instant");
    const clicks = await watchClicks(visitor);
    const unpressed = new Set(
      await page
        .locator(CONTROLS)
        .evaluateAll((all) => all.filter((it) => it.matches("button[id]")).map(({ id }) => id)),
    );
    for (const [link, buttons] of SCENES) {
      const seats = { south: "person-wise", north: "sower-novice" };
      await visitor.follow(
        String(new URLSearchParams({ ...seats, ...Object.fromEntries(new URLSearchParams(link)) })),
      );
      await page.waitForURL(/#variant=/);
      // Without its answers, the review cannot end by itself.
      if (buttons.includes("stop-review")) await visitor.tapQuestions("proof");
      for (const [id, times = 2] of buttons.split(" ").map((button) => button.split(":"))) {
        await page.locator(`#${id}:not([aria-disabled="true"])`).waitFor();
        const point = await centreOf(page.locator(`#${id}`));
        for (let press = 0; press < times; press++) {
          const before = await places(visitor);
          await pressAt(visitor, point);
          await page.locator('#table:is([data-activity="idle"], [data-activity="laps"])').waitFor();
          if (!REARRANGING.includes(id))
            assertStill(before, await places(visitor), `${link}: ${id}`);
        }
        assert.deepEqual([...new Set(await clicks.evaluate((ids) => ids.splice(0)))], [id], link);
        unpressed.delete(id);
      }
    }
    // That one scrolls the page, and is in the next test.
    assert.deepEqual([...unpressed], ["below"]);
  });
}

test("the second half of a double click presses nothing that the first has uncovered", async () => {
  const visitor = await visit(`#moves=1+1&${TWO_PEOPLE}`, {
    viewport: { width: 375, height: 740 },
  });
  const clicks = await watchClicks(visitor);
  const twice = async (selector) => {
    const locator = visitor.page.locator(selector);
    await setTimeout(DOUBLE_CLICK_MS);
    await visitor.page.mouse.dblclick(...(await centreOf(locator)));
    assert.equal(new Set(await clicks.evaluate((ids) => ids.splice(0))).size, 1, selector);
  };
  for (const [opener, closer] of [
    ["#show-new-game", "#new-game [data-close]"],
    ["#show-new-game", "#new-game .primary"],
    ["#show-follow", "#editor [data-close]"],
    ["#show-follow", "#editor-set"],
    ["#show-share", "#share [data-close]"],
    ["#show-rules", "#rules [data-close]"],
  ]) {
    if (await visitor.page.locator(opener).isHidden()) await visitor.press("More");
    await clicks.evaluate((ids) => ids.splice(0));
    await twice(opener);
    await twice(closer);
    await visitor.page.locator("dialog[open]").waitFor({ state: "hidden" });
  }
  await twice("#below");
});

test("Skip, pressed as the game ends, leaves the result", async () => {
  const visitor = await visit(`#${ENDING}&at=0&${TWO_PEOPLE}`, { ...ANIMATED, ...PHONE });
  await visitor.choose("Speed", "slow");
  const before = await places(visitor);
  await visitor.pit("s2").tap();
  await visitor.page.locator('#table[data-activity="sowing"]').waitFor();
  const point = await centreOf(visitor.page.locator("#skip"));
  await pressAt(visitor, point);
  await visitor.sees("#winner", "wins");
  await pressAt(visitor, point);
  assertStill(before, await places(visitor));
  assert.match(await visitor.link(), /moves=2$/);
});

test("no move, message or change of seat moves the board or a control", async () => {
  for (const device of [...Object.values(DEVICES), phone(320, 568)]) {
    const visitor = await visit(
      `#variant=kiothi&moves=${KIOTHI_SETUPS}&south=person-novice`,
      device,
    );
    await visitor.choose("Speed", "instant");
    const before = await places(visitor);
    await visitor.play("s9");
    await visitor.sees("#own-story", "South sowed");
    await visitor.press("Advice");
    await visitor.sees("#advice", "guess");
    await visitor.choose("North's player", "person");
    assertStill(before, await places(visitor), `${device.viewport.width}`);
  }
});
