// The explorer: its list against `sower explore`, its steps, its link, and its ways in.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { DESKTOP, SOWER, TWO_PEOPLE, phone, useBoard } from "./harness.js";

const visit = useBoard();
const SMALL = "pits=4&seeds=3";
/** Pit 3 captures four seeds, and only draws. */
const TRAP = "0,3,1,0,2,0/1,0,2,3,0,2 17 17 s";

const rows = ({ page }) => page.locator("#turns button");
const field = async ({ page }, name) => {
  const link = await page.getByLabel("A link to this position").inputValue();
  return new URLSearchParams(new URL(link).hash.slice(1)).get(name);
};

async function settled(visitor, status) {
  await visitor.sees("#explorer-status", status);
  await visitor.page
    .locator("#turns .replies", { hasText: "…" })
    .first()
    .waitFor({ state: "detached" });
}

test("each row says what sower explore says, and marks a trap", async () => {
  const visitor = await visit(`#fen=${TRAP.replaceAll(" ", "+")}&explore=1`);
  await settled(visitor, /Proven: .* trap/);
  const { turns } = JSON.parse(execFileSync(SOWER, ["explore", "--json", TRAP]));
  const shown = await rows(visitor).evaluateAll((all) =>
    all.map((row) =>
      [".name", ".value", ".replies", ".trap"].map((part) => row.querySelector(part)?.textContent),
    ),
  );
  const expected = turns.map(({ moves, margin, outcome, replies, traps }) => [
    moves.join(" "),
    `${["−", "", "+"][Math.sign(margin) + 1]}${Math.abs(margin)} ${outcome}`,
    `${replies.loss} of ${replies.win + replies.draw + replies.loss}`,
    traps.length > 0 ? "Trap" : undefined,
  ]);
  assert.deepEqual(shown, expected);
  const trap = rows(visitor).filter({ hasText: "Trap" }).first();
  assert.match(
    await trap.getAttribute("title"),
    /^Pit \d.*: a (loss by \d+|draw)\. Replies that lose: \d+ of \d+\..* A trap, which tempts \w+/,
  );
});

test("steps go by whole turns, the computer waits, and the link leads to the same place", async () => {
  const visitor = await visit(`#${SMALL}&north=sower-foolish`);
  await visitor.press("Explorer");
  await visitor.sees("#explorer-status", "South to move. Proven: South wins by 6");
  await rows(visitor).first().click();
  await visitor.sees("#explorer-status", "North to move. Proven: South wins by 6");
  const [turn, counts] = [await field(visitor, "moves"), await visitor.counts()];
  assert.match(turn, /^2 \d$/);

  const other = await visit(await visitor.page.locator("#explorer-link").inputValue());
  await other.sees("#explorer-status", "North to move. Proven");
  assert.equal(await other.counts(), counts);

  await visitor.press("Previous turn");
  await visitor.sees("#turns .played", turn);
  assert.equal(await visitor.counts(), "3,3,3,3/3,3,3,3 0 0");
  await visitor.press("Next turn");
  await visitor.sees("#explorer-status", "North to move");
  await visitor.press("Moves");
  await visitor.sees("#prompt", "North is paused");
  assert.equal(await visitor.counts(), counts);
});

test("the perfect line ends with its margin, and leaves the game as it was", async () => {
  const visitor = await visit(`#${SMALL}&moves=1+1&at=0&explore=1`);
  await settled(visitor, "South wins by 6");
  await visitor.press("Play the line");
  await visitor.sees("#explorer-status", "North to move");
  await visitor.press("End");
  await visitor.sees("#explorer-status", "The game is over. South wins: South 15, North 9.");
  assert.match(await field(visitor, "tree"), /^1 \(2 .*\) 1$/);
});

test("it can be used by keyboard alone, and keeps the focus", async () => {
  const visitor = await visit(`#${SMALL}&${TWO_PEOPLE}`);
  const { keyboard } = visitor.page;
  await keyboard.press("e");
  await settled(visitor, "South to move. Proven");
  await visitor.page.locator("#add-line").focus();
  for (const key of ["Tab", "End", "ArrowUp"]) await keyboard.press(key);
  const chosen = await visitor.text("#turns :focus .name");
  assert.equal(chosen, await rows(visitor).nth(-2).locator(".name").innerText());
  await keyboard.press("Enter");
  await visitor.sees("#explorer-status", "North to move. Proven");
  assert.equal(await field(visitor, "moves"), chosen);
  await visitor.page.locator("#turns li:first-child :focus").waitFor();
  await keyboard.press("Tab");
  assert.equal(await visitor.count("#turns :focus"), 0);
});

test("an estimate is called one, and a setup has no list", async () => {
  const visitor = await visit("#variant=oware&explore=1");
  await visitor.sees("#explorer-status", "only an estimate");
  assert.equal(await rows(visitor).filter({ hasText: "estimate" }).count(), 6);
  await visitor.sees("#explorer-line", "Expected line");
  await visitor.follow("variant=kiothi&explore=1");
  await visitor.sees("#explorer-status", "too many moves");
  assert.equal(await rows(visitor).count(), 0);
});

test("on any screen the board and the list are in sight together, and hold still", async () => {
  for (const device of [DESKTOP, phone(320, 568), phone(390, 720), phone(844, 340)]) {
    const visitor = await visit(`#${SMALL}&explore=1`, device);
    const { page, action } = visitor;
    await visitor.sees("#explorer-status", "South to move. Proven");
    const board = device === DESKTOP ? "#board .board" : "#explorer-board .board";
    const parts = page.locator(
      `${board}, #explorer-panel > :is(p, #turns), #explorer-panel .buttons`,
    );
    const boxes = () =>
      parts.evaluateAll((all) => all.map((part) => part.getBoundingClientRect().toJSON()));
    const before = await boxes();
    const { width, height } = device.viewport;
    for (const box of before) {
      assert.ok(box.top >= 0 && box.bottom <= height && box.right <= width, JSON.stringify(box));
    }
    const { x, y } = await rows(visitor).first().boundingBox();
    const press = () =>
      action === "tap" ? page.touchscreen.tap(x + 9, y + 9) : page.mouse.click(x + 9, y + 9);
    await press();
    await visitor.sees("#explorer-status", "North to move. Proven");
    assert.deepEqual(await boxes(), before, `${width}`);
  }
});
