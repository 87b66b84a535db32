// What the browser keeps when a tab is closed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { TWO_PEOPLE, useBoard } from "./harness.js";

const visit = useBoard();
const storedGames = async (visitor) => {
  await visitor.press("Save & open");
  const titles = await visitor.page.locator("#stored-games button").allInnerTexts();
  await visitor.press("Close");
  return titles.map((title) => title.replace(/^.*? · /, ""));
};

function fillStorage() {
  let filler = "";
  for (let step = 1 << 23; step > 0; step >>= 1) {
    try {
      localStorage.setItem("other", filler + "x".repeat(step));
      filler += "x".repeat(step);
    } catch {
      // That was too much.
    }
  }
}

test("a game outlives its tab, with its seats, variations and settings", async () => {
  const first = await visit("#variant=avalanche&south=person-novice&north=person-clever");
  await first.choose("Speed", "instant");
  await first.play("s1");
  await first.press("Undo");
  await first.play("s2");
  const [counts, link] = [await first.counts(), await first.link()];
  await first.page.close();

  const second = await first.openTab("");
  assert.equal(await second.counts(), counts);
  assert.equal(await second.link(), link);
  assert.equal(await second.page.getByLabel("Speed").inputValue(), "instant");
  assert.deepEqual(await storedGames(second), []);
});

test("tabs keep their own games, and none overwrites another's", async () => {
  const first = await visit(`#moves=3&${TWO_PEOPLE}`);
  await first.play("s6");
  const [second, third] = [
    await first.openTab(""),
    await first.openTab("#variant=oware&moves=1&paused=1"),
  ];
  await second.play("n1");
  await second.play("s1");
  await first.play("n3");
  const counts = [await first.counts(), await second.counts()];
  await second.reload();
  assert.equal(await second.counts(), counts[1]);
  await first.play("s1");
  await first.press("Undo");
  for (const { page } of [third, second, first]) await page.close();

  const later = await first.openTab("");
  const games = await storedGames(later);
  assert.deepEqual(games.sort(), ["Kalah · 6 pits a side · 4 moves", "Oware · 1 move"]);
  const shown = [await later.counts()];
  await later.press("Save & open");
  await later.page.locator("#stored-games button", { hasText: "Kalah" }).click();
  await later.page.locator("#share").waitFor({ state: "hidden" });
  shown.push(await later.counts());
  assert.deepEqual(shown.sort(), counts.sort());
});

test("a link in a new tab leaves the last game within reach", async () => {
  const first = await visit(`#moves=3&${TWO_PEOPLE}`);
  await first.play("s6");
  const counts = await first.counts();
  await first.page.close();
  const broken = await first.openTab("#garbage");
  await broken.sees("#problem", "That link cannot be opened");
  assert.equal(await broken.counts(), counts);

  const linked = await first.openTab("#variant=oware");
  await linked.press("Save & open");
  await linked.press("Previous game");
  await linked.sees("#game-name", "Kalah");
  assert.equal(await linked.counts(), counts);
});

test("what is damaged, or was stored by another version, does not stop the page", async () => {
  for (const [damage, told] of [
    [(text) => text.slice(0, 50), false],
    [(text) => text.replace(/"version":\d+/, '"version":999'), false],
    [(text) => text.replace('"moves":["3","6"]', '"moves":["3","3"]'), true],
  ]) {
    const first = await visit(`#moves=3&${TWO_PEOPLE}`);
    await first.play("s6");
    await first.page.goto(new URL("lesson.html", first.page.url()).href);
    const [[key, text]] = await first.page.evaluate(() => Object.entries(localStorage));
    await first.page.evaluate((entry) => localStorage.setItem(...entry), [key, damage(text)]);
    const second = await first.openTab("");
    assert.equal(await second.counts(), "4,4,4,4,4,4/4,4,4,4,4,4 0 0");
    assert.equal(await second.count("#problem"), Number(told));
  }
});

test("with storage full or forbidden, the page says so and a reload keeps the game", async () => {
  const forbid = () => {
    for (const area of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, area, {
        get() {
          throw new DOMException("denied", "SecurityError");
        },
      });
    }
  };
  for (const obstruct of [forbid, fillStorage]) {
    const visitor = await visit(`#moves=3&${TWO_PEOPLE}`);
    await visitor.page.addInitScript(obstruct);
    await visitor.reload();
    await visitor.play("s6");
    await visitor.sees("#not-stored", "full or switched off");
    await visitor.page.waitForURL(/moves=3\+6/);
    const counts = await visitor.counts();
    await visitor.reload();
    assert.equal(await visitor.counts(), counts);
  }
});

test("when storage runs short, reviews give way to moves", async () => {
  const first = await visit(`#moves=3+6+2+4+1+5+1&${TWO_PEOPLE}`);
  await first.press("Review the game");
  await first.sees("#review-opening", "costliest");
  await first.press("Start");
  await first.page.evaluate(fillStorage);
  await first.follow("variant=oware&moves=1&paused=1");
  await first.sees("#game-name", "Oware");
  await first.play("n1");
  await first.page.close();

  const second = await first.openTab("");
  await second.sees("#game-name", "Oware");
  assert.deepEqual(await storedGames(second), ["Kalah · 6 pits a side · 7 moves"]);
});

test("the 50 latest games are stored", async () => {
  const { page } = await visit("lesson.html");
  const times = await page.evaluate(async () => {
    const { listGames, saveGame } = await import("./js/game/saved-games.js");
    for (let time = 1; time <= 52; time++) saveGame(`game ${time}`, { snapshot: {}, time }, "");
    return listGames().map(({ saved }) => saved.time);
  });
  assert.deepEqual([times.length, times[0], times.at(-1)], [50, 52, 3]);
});
