import assert from "node:assert/strict";
import { test } from "node:test";
import { ANIMATED, PHONE, TWO_PEOPLE, engineSays, useBoard } from "./harness.js";

const visit = useBoard();

/** Clicks South's first lit pit until the game ends, then holds the page against the engine. */
async function playToTheEnd(visitor, flags) {
  const next = visitor.page.locator("#board .playable .bowl, #result:not([hidden])").first();
  while ((await next.getAttribute("id")) !== "result") await next.click();

  const moves = new URLSearchParams(new URL(await visitor.link()).hash).get("moves");
  const answer = (query) =>
    engineSays(flags, `position startpos moves ${moves}\nquery ${query}\n`).slice(9);
  assert.ok(answer("fen").startsWith(`${await visitor.counts()} `));
  const winners = { p1win: "South wins", p2win: "North wins", draw: "A draw" };
  assert.equal(await visitor.page.locator("#winner").textContent(), winners[answer("result")]);
  assert.match(
    await visitor.text("#final-score"),
    /row is empty|No seeds are left|without a capture/,
  );
}

async function startGame(visitor, name, fields = {}) {
  await visitor.choose("Speed", "instant");
  await visitor.choose("North's level", "foolish");
  await visitor.press("New game");
  await visitor.page.getByRole("radio", { name: new RegExp(`^${name}`) }).check();
  for (const [label, value] of Object.entries(fields)) {
    await visitor.page.locator("#new-game").getByLabel(label).fill(value);
  }
  await visitor.page.locator("#new-game .primary").click();
}

test("a whole game of Kalah, by clicking", async () => {
  const visitor = await visit("");
  await visitor.choose("Speed", "instant");
  await playToTheEnd(visitor, []);
  await visitor.press("Play again");
  await visitor.sees("#prompt", "South to move");
});

test("a whole game of Avalanche, on a phone", async () => {
  const visitor = await visit("", PHONE);
  await startGame(visitor, "Avalanche", { "Pits a side": "5", "Seeds a pit": "3" });
  await visitor.page.locator("#board .avalanche").waitFor();
  await playToTheEnd(visitor, ["--variant", "avalanche", "--pits", "5", "--seeds", "3"]);
});

test("a whole game of Kiothi, from a setup made by hand", async () => {
  const visitor = await visit("");
  await startGame(visitor, "Kiothi", { "Moves without a capture": "20" });
  await visitor.sees("#prompt", "pick a pit to lift");
  for (const place of ["s8", "s1", "s1", "n2", "s8", "n9"]) await visitor.pit(place).click();
  await visitor.press("Take one back");
  await visitor.sees("#prompt", "2 seeds in hand");
  assert.equal(await visitor.page.locator(".hand .seed").count(), 2);
  assert.equal(await visitor.page.locator("#confirm-setup").isEnabled(), false);
  await visitor.reload();
  assert.equal(await visitor.counts(), "2,0,0,0,0,6,6,1,6,6/0,1,0,0,0,6,6,6,6,6 0 0");
  for (const place of ["n10", "s3"]) await visitor.pit(place).click();
  await visitor.press("Confirm");

  await visitor.sees("#limit", "0 of 20 moves without a capture");
  assert.match(await visitor.link(), /moves=8:1,1,3,8,12,20\+/);
  assert.match(await visitor.pit("s1").getAttribute("aria-label"), /nki/);
  assert.ok(await visitor.page.locator('[data-place="s1"] .shield').isVisible());
  await playToTheEnd(visitor, ["--variant", "kiothi", "--no-capture-limit", "20"]);
});

test("each kind of event is called out while it is shown", async () => {
  const chain = "0,2,0,1,0,6n,0,7n,0,3/0,1,7,0,0,0,6n,2,3,1+10+11+s";
  const cases = [
    ["", "s3", ["Extra turn!"]],
    ["fen=1,0/3,0+0+0+s", "s1", ["Capture of 4!"]],
    ["fen=0,1/3,0+0+0+s", "s2", ["Final sweep"]],
    [`variant=kiothi&fen=${chain}`, "s10", ["Relay 1", "Chain capture of 9!"]],
  ];
  for (const [link, place, expected] of cases) {
    const visitor = await visit(`#${link}&${TWO_PEOPLE}`, ANIMATED);
    await visitor.choose("Speed", "fast");
    const seen = await visitor.page.evaluateHandle(() => {
      const texts = new Set();
      const note = () => texts.add(document.querySelector(".callout")?.textContent);
      new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
      return texts;
    });
    await visitor.play(place);
    assert.deepEqual(await seen.evaluate((texts) => [...texts].filter(Boolean)), expected);
  }
});

test("sowing goes seed by seed, and can be skipped", async () => {
  const visitor = await visit(`#${TWO_PEOPLE}`, ANIMATED);
  await visitor.page.clock.install({ time: 0 });
  await visitor.page.clock.pauseAt(600_000);
  await visitor.pit("s1").click();
  await visitor.sees(".hand", "4");
  await visitor.page.clock.runFor(700);
  assert.equal(await visitor.counts(), "0,5,4,4,4,4/4,4,4,4,4,4 0 0");
  await visitor.press("Skip");
  await visitor.sees("#prompt", "North to move");
  assert.equal(await visitor.counts(), "0,5,5,5,5,4/4,4,4,4,4,4 0 0");
});

test("the computer plays itself, with pause and step", async () => {
  const visitor = await visit("#pits=4&seeds=3&north=sower-foolish");
  await visitor.choose("Speed", "instant");
  await visitor.press("Pause");
  await visitor.choose("South's level", "foolish");
  await visitor.choose("South's player", "sower");
  await visitor.press("Step");
  await visitor.sees("#story", "South sowed");
  await visitor.sees("#prompt", "paused");
  assert.equal(await visitor.page.locator("#moves li").count(), 1);
  await visitor.press("Resume");
  await visitor.sees("#winner", /wins|draw/);
});

test("undo and redo go from turn to turn, and the move list from move to move", async () => {
  const visitor = await visit("#moves=1+1");
  const end = await visitor.counts();
  await visitor.press("Undo");
  assert.equal(await visitor.counts(), "4,4,4,4,4,4/4,4,4,4,4,4 0 0");
  await visitor.press("Redo");
  assert.equal(await visitor.counts(), end);
  await visitor.press("Move 1, South: pit 1");
  assert.equal(await visitor.counts(), "0,5,5,5,5,4/4,4,4,4,4,4 0 0");
  await visitor.press("Start");
  await visitor.play("s3");
  assert.equal(await visitor.count("#moves button"), 3);
  assert.match(await visitor.page.locator("#graph").getAttribute("aria-label"), /South ahead by 1/);
});

test("North can swap under the pie rule", async () => {
  const visitor = await visit(`#pie_rule=1&moves=3&${TWO_PEOPLE}`);
  await visitor.press("Swap sides");
  await visitor.sees("#prompt", "South to move");
  assert.equal(await visitor.counts(), "4,4,4,4,4,4/4,4,0,5,5,5 0 1");
});
