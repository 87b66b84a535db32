import assert from "node:assert/strict";
import { test } from "node:test";
import { MARKUP, TWO_PEOPLE, useBoard } from "./harness.js";

const visit = useBoard();

async function savedLine() {
  const saver = await visit(`#variant=avalanche&moves=1+3&${TWO_PEOPLE}`);
  await saver.press("Save & open");
  return { line: await saver.save(), counts: await saver.counts() };
}

test("a record keeps its players' names, as text, when it is opened and saved", async () => {
  const { line, counts } = await savedLine();
  const visitor = await visit("");
  await visitor.press("Save & open");
  await visitor.offerFile("nonsense");
  await visitor.sees("#share-problem", "games.jsonl cannot be opened: line 1 is not a saved game.");
  const named = line.replace("Person", MARKUP).replace("Person", "Zoë");
  await visitor.offerFile(named);
  await visitor.sees("#seat-south", MARKUP);
  assert.equal(await visitor.counts(), counts);

  await visitor.reload();
  await visitor.choose("North's player", "person");
  await visitor.press("Start");
  await visitor.play("s2");
  await visitor.press("Save & open");
  assert.equal(await visitor.save(), named);
  assert.deepEqual(JSON.parse(await visitor.save("Save this variation")).moves, ["2"]);
});

test("a forfeited game is saved as one, until it is played on", async () => {
  const fault = { reason: "it was late", over_ms: 2.5, last_lines: [] };
  const ending = { result: "p2win", termination: "time", fault };
  const lost = { ...JSON.parse((await savedLine()).line), ...ending };
  const visitor = await visit(`#${TWO_PEOPLE}`);
  await visitor.press("Save & open");
  await visitor.offerFile(JSON.stringify(lost));
  await visitor.sees("#prompt", "South lost here, on time.");
  await visitor.reload();
  await visitor.press("Save & open");
  assert.deepEqual(JSON.parse(await visitor.save()), lost);

  await visitor.press("Close");
  await visitor.page.locator("#board .playable .bowl").first().click();
  await visitor.page.locator('#table[data-activity="idle"]').waitFor();
  await visitor.press("Save & open");
  assert.equal(JSON.parse(await visitor.save()).termination, "unfinished");
});

test("a long file can be filtered, and one that is cut off says so", async () => {
  const { line } = await savedLine();
  const lines = Array.from({ length: 300 }, (_, index) => {
    return line
      .replace('"game":1', `"game":${index + 1}`)
      .replace("Person", index % 100 ? "Ann" : "Bo");
  });
  const visitor = await visit("");
  await visitor.press("Save & open");
  await visitor.offerFile(line + line.slice(0, 50));
  await visitor.sees("#record-notice", "cut off in line 2, after 1 whole game");
  await visitor.offerFile(lines.join("") + "\n".repeat(4 << 20));
  await visitor.sees(
    "#record-notice",
    "too long to read to its end. It begins with 300 whole games",
  );
  await visitor.sees("#record-count", "300 games. The first 100 are listed");
  await visitor.page.getByLabel("Filter").fill("bo");
  await visitor.sees("#record-count", "3 of 300 games");
  await visitor.page.getByLabel("Filter").fill("bo 201");
  await visitor.page.locator("#record-games button").click();
  await visitor.sees("#seat-south", "Bo");
});
