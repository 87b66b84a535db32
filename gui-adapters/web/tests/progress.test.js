// A person's saved progress: what is kept, its file, and that nothing loses it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ratingHistory } from "../page/js/progress/rating.js";
import { MARKUP, TWO_PEOPLE, useBoard } from "./harness.js";
import { addressOf, puzzleTab, solve, stockOf } from "./puzzle-helpers.js";

const visit = useBoard();
const [FIRST, SECOND] = stockOf("kalah", 1);
const SAMPLE = readFileSync(
  new URL("../../../tests/data/progress-v1.json", import.meta.url),
  "utf8",
);
const ENTRIES = JSON.parse(SAMPLE).entries;
const ALL_NEW = "Imported 4 new attempts, 3 new games and 2 new mistakes.";
const NONE_NEW = "Imported 0 new attempts, 0 new games and 0 new mistakes.";

async function offer({ page }, content) {
  const result = page.locator("#import-result");
  await result.evaluate((element) => (element.textContent = ""));
  const file = { name: "mine.json", mimeType: "application/json", buffer: Buffer.from(content) };
  await page.locator("#progress-file").setInputFiles(file);
  return result.filter({ hasText: /./ }).innerText();
}

const exported = async (visitor) => JSON.parse(await visitor.save("Export")).entries;
const withEntries = (entries) => JSON.stringify({ ...JSON.parse(SAMPLE), entries });
const stored = ({ page }) => page.evaluate(() => ({ ...localStorage }));

test("the rating is Glicko's, over first goes with no hint", () => {
  const go = (puzzle, result, difficulty = 1100) => ({ puzzle, result, difficulty, time: 0 });
  const ratings = (...attempts) => ratingHistory(attempts).map(({ value }) => value);
  // Against an equal: 1100 ± q / (1 / 200² + q² / 4) / 2, with q = ln 10 / 400.
  assert.deepEqual(ratings(go("a", "solved")), [1186]);
  assert.deepEqual(ratings(go("a", "failed"), go("a", "solved"), go("b", "solved", null)), [1014]);
  assert.deepEqual(ratings(go("a", "hinted"), go("a", "solved")), []);
});

test("a file of version 1 opens whole, and is exported as it came", async () => {
  const visitor = await visit(addressOf(FIRST));
  assert.equal(await offer(visitor, SAMPLE), ALL_NEW);
  await visitor.reload();
  await visitor.sees("#puzzle-tally", "2 solved in 4 attempts");
  await visitor.sees("#game-tally", "1 won, 0 drawn, 1 lost");
  await visitor.sees("#accuracy", "in your last 2 reviewed games");
  assert.equal(await visitor.count(".chart"), 2);
  assert.equal(await visitor.save("Export"), SAMPLE);

  await visitor.page.locator("#source").selectOption("mistakes");
  await visitor.sees("#feedback", "The values are estimates, not proofs.");
  await visitor.press("Next");
  await visitor.sees("#feedback", "Only one move");
  await visitor.page.getByRole("link", { name: /^Won by/ }).click();
  await visitor.sees("#winner", "South wins");
  assert.equal(await visitor.count("#problem"), 0);
});

test("an import adds to what is here, once, however the file was saved", async () => {
  const visitor = await visit(addressOf(FIRST));
  await solve(visitor, FIRST);
  assert.equal(await offer(visitor, Buffer.from(`\ufeff${SAMPLE}`, "utf16le")), ALL_NEW);
  const sortKeys = (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(
          Object.entries(value)
            .filter(([, field]) => field !== null)
            .sort(),
        )
      : value;
  const rewritten = JSON.stringify(JSON.parse(SAMPLE), sortKeys, 2).replaceAll("\n", "\r\n");
  assert.equal(await offer(visitor, `\ufeff${rewritten}`), NONE_NEW);
  const unreviewed = ENTRIES.map((entry) => ({ ...entry, accuracy: null }));
  assert.equal(await offer(visitor, withEntries(unreviewed)), NONE_NEW);
  const now = await exported(visitor);
  assert.equal(now.length, ENTRIES.length + 1);
  assert.deepEqual(now.slice(-5), ENTRIES.slice(-5));
});

test("a damaged, foreign or newer file changes nothing, and a damaged entry costs no other", async () => {
  const visitor = await visit(addressOf(FIRST));
  await solve(visitor, FIRST);
  const before = await stored(visitor);
  for (const [content, cause] of [
    [SAMPLE.slice(0, -40), "damaged, or cut short"],
    [SAMPLE.replace('"version":1', '"version":2'), "version 2, which needs a newer Sower"],
    ["", "not a file of progress"],
    ["null", "not a file of progress"],
    ['{"version":1,"game":1}', "not a file of progress"],
    [" ".repeat(2 ** 24 + 1), "larger than 16 MiB"],
  ]) {
    assert.match(await offer(visitor, content), new RegExp(`${cause}.* Nothing has changed`));
    assert.deepEqual(await stored(visitor), before);
  }
  const game = ENTRIES.find(({ kind }) => kind === "game");
  const damaged = [
    null,
    7,
    { kind: "constructor" },
    { ...game, time: 1e300 },
    { ...game, rules: 1 },
  ];
  const named = ENTRIES.map((entry) => ({ ...entry, opponent: MARKUP }));
  const result = await offer(visitor, withEntries([...damaged, ...named]));
  assert.equal(result, `${ALL_NEW} Left out as damaged: 5 of its entries.`);
  await visitor.sees("#games", MARKUP);
});

test("stored entries that are damaged or newer are left as they are", async () => {
  const visitor = await visit(addressOf(FIRST));
  await solve(visitor, FIRST);
  const [[key, entry]] = Object.entries(await stored(visitor));
  const foreign = { [`${key}x`]: "{", [key.replace("progress 1", "progress 2")]: entry };
  await visitor.page.evaluate((added) => void Object.assign(localStorage, added), foreign);
  const tab = await puzzleTab(visitor, addressOf(SECOND));
  await tab.sees("#unreadable", "from a newer Sower: 2.");
  await solve(tab, SECOND);
  await tab.sees("#puzzle-tally", "2 solved in 2 attempts");
  const after = await stored(tab);
  for (const [name, text] of Object.entries(foreign)) assert.equal(after[name], text);
});

test("two tabs keep each other's puzzles and games", async () => {
  const one = await visit(addressOf(FIRST));
  const two = await puzzleTab(one, addressOf(SECOND));
  const board = await one.openTab("#fen=0,1/1,0+3+0+s&south=person&north=sower-novice");
  await Promise.all([solve(one, FIRST), solve(two, SECOND), board.play("s2")]);
  for (const tab of [one, two]) {
    await tab.sees("#puzzle-tally", "2 solved in 2 attempts");
    await tab.sees("#games", "Won by 3 against Sower (novice)");
  }
  assert.equal(await one.text("#rating"), await two.text("#rating"));
});

test("with storage full, progress lasts in the tab and is stored once there is room", async () => {
  const visitor = await visit(addressOf(FIRST));
  await solve(visitor, FIRST);
  await visitor.page.evaluate(() => {
    let filler = "";
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {
        // A smaller piece may fit.
      }
    }
  });
  assert.equal(await offer(visitor, SAMPLE), ALL_NEW);
  await visitor.reload();
  await visitor.sees("#not-stored", "Export your progress");
  assert.equal((await exported(visitor)).length, ENTRIES.length + 1);

  await visitor.page.evaluate(() => localStorage.removeItem("filler"));
  await visitor.press("Next");
  assert.equal(await visitor.count("#not-stored"), 0);
  const tab = await puzzleTab(visitor, addressOf(SECOND));
  await tab.sees("#puzzle-tally", "3 solved in 5 attempts");
});

test("with storage forbidden, puzzles work and progress can be exported", async () => {
  const visitor = await visit(addressOf(FIRST));
  await visitor.page.addInitScript(() => {
    const get = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  });
  await visitor.reload();
  await solve(visitor, FIRST);
  await visitor.sees("#not-stored", "switched off");
  assert.equal((await exported(visitor)).length, 1);
});

// South's pit 3 throws away a win, and North's pit 3 gives half of it back.
const BOTH_ERR = "fen=1,0,1,0/0,0,9,1+0+0+s&moves=3+3";
const keptSides = async (visitor) =>
  Object.entries(await stored(visitor))
    .filter(([key]) => key.includes("progress"))
    .map(([, text]) => JSON.parse(text))
    .map(({ kind, side, fen }) => `${kind} ${side ?? fen.split(" ")[3]}`)
    .sort();

test("of two people's game, only the side that is claimed is kept", async () => {
  const visitor = await visit(`#${BOTH_ERR}&${TWO_PEOPLE}`);
  await visitor.press("Review the game");
  await visitor.sees("#review-opening", "costliest");
  await visitor.press("Study the mistakes of North");
  assert.deepEqual(await keptSides(visitor), []);
  await visitor.sees("#review-opening", "press Me");
  await visitor.press("Me: keep South's game and mistakes in my progress");
  await visitor.press("Study the mistakes of North");
  assert.deepEqual(await keptSides(visitor), ["game south", "mistake s"]);
});

test("a game is kept though the computer's mistakes were being studied", async () => {
  const visitor = await visit("#fen=0,1/1,0+3+0+s&moves=2&south=person&north=sower-novice");
  await visitor.press("Review the game");
  await visitor.press("Study the mistakes of North");
  await visitor.page.evaluate(() => localStorage.clear());
  await visitor.press("Undo");
  await visitor.play("s2");
  assert.deepEqual(await keptSides(visitor), ["game south"]);
});

test("a game's mistakes are practised in the game's order", async () => {
  const visitor = await visit("#moves=1+3+6+1&south=person&north=sower-novice&paused=1");
  await visitor.press("Review the game");
  await visitor.sees("#review-opening", "costliest");
  const tab = await puzzleTab(visitor, "puzzles.html#from=mistakes");
  const mistakes = (await exported(tab)).filter(({ kind }) => kind === "mistake");
  assert.equal(mistakes.length, 2);
  assert.equal(await tab.counts(), "4,4,4,4,4,4/4,4,4,4,4,4 0 0");
});

test("a game that the opponent resigned counts as won", async () => {
  const visitor = await visit("");
  await visitor.press("Save & open");
  const game = "1,0,1,0/0,0,9,1 0 0 s\n3 3 North resigns";
  await visitor.page.getByLabel("Or paste a game").fill(game);
  await visitor.press("Open");
  await visitor.press("Review the game");
  await visitor.sees("#review-opening", "costliest");
  await visitor.press("Me: keep South's game and mistakes in my progress");
  const tab = await puzzleTab(visitor, "puzzles.html");
  await tab.sees("#game-tally", "1 won, 0 drawn, 0 lost");
  await tab.sees("#games", "Won against");
});
