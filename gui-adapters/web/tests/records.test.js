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
  await visitor.sees(
    "#share-problem",
    "games.jsonl cannot be opened: move 1, nonsense, is not a move",
  );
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

async function paste(visitor, text) {
  await visitor.page.getByLabel("Or paste a game").fill(text);
  await visitor.press("Open");
}

test("a pasted list is read under the board's rules, unless it names its own", async () => {
  const visitor = await visit(`#pits=7&seeds=7&${TWO_PEOPLE}`);
  await visitor.press("Save & open");
  assert.equal(await visitor.count("#save-ogn"), 0);
  await paste(visitor, "2 10");
  await visitor.sees("#share-problem", "two ways");
  await paste(visitor, "1. 1-7 8 {fine} South resigns");
  await visitor.sees("#prompt", "South resigned");
  assert.match(await visitor.link(), /pits=7.*moves=1\+7\+1$/);

  await visitor.press("Save & open");
  await paste(visitor, "f1c2 a2d1");
  await visitor.page.locator("#share").waitFor({ state: "hidden" });
  assert.match(await visitor.link(), /variant=oware.*moves=6\+6$/);
});

test("a file's bad game is named, and an Oware game is saved for Aualé", async () => {
  const visitor = await visit("");
  await visitor.press("Save & open");
  const tags = `[Variant "Oware Abapa"]\n[South "${MARKUP}"]\n[Result "0-1"]\n\n`;
  await visitor.offerFile(`${tags}1. F F\n\n${tags}1. F f 2. B`);
  await visitor.sees("#record-notice", "move 2, F (in turn 1), is illegal");
  await visitor.page.locator("#record-games button").click();
  await visitor.sees("#seat-south", MARKUP);
  await visitor.press("Save & open");
  const ogn = await visitor.save("Save for Aualé");
  assert.ok(ogn.includes(`[South "${MARKUP}"]`) && ogn.endsWith("\n\n1. F f 2. B 0-1\n"), ogn);
});

test("a game that is pasted as a position keeps its moves", async () => {
  const visitor = await visit(`#${TWO_PEOPLE}`);
  await visitor.press("Position");
  await visitor.page.locator("#editor [name=text]").fill("3-6 8-7 1");
  await visitor.sees("#editor-reading", "numbered from 7");
  await visitor.page.locator("#editor-set").click();
  await visitor.page.locator("#editor").waitFor({ state: "hidden" });
  assert.match(await visitor.link(), /moves=3\+6\+2\+1\+1$/);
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

async function savedMoves(visitor) {
  await visitor.press("Save & open");
  const { moves } = JSON.parse(await visitor.save());
  await visitor.press("Close");
  return moves.join(" ");
}

test("the game that is saved is the one that was played on, however it was taken back", async () => {
  const visitor = await visit(`#moves=3+6&${TWO_PEOPLE}`);
  await visitor.press("Undo");
  await visitor.reload();
  await visitor.play("s1");
  assert.equal(await savedMoves(visitor), "3 1");
  await visitor.press("Back");
  await visitor.play("s4");
  assert.equal(await savedMoves(visitor), "3 4");
  await visitor.press("Move 2, South: pit 6, gains 1");
  assert.equal(await savedMoves(visitor), "3 4");
  await visitor.play("n1");
  assert.equal(await savedMoves(visitor), "3 6 1");
});

test("a finished game is changed by Undo, but not by exploring it", async () => {
  const visitor = await visit(`#fen=1,0,1,0/0,0,9,0+0+0+s&${TWO_PEOPLE}`);
  await visitor.play("s1");
  await visitor.sees("#result", "South wins");
  await visitor.press("Start");
  await visitor.play("s3");
  assert.equal(await savedMoves(visitor), "1");
  await visitor.press("Back to the game");
  await visitor.press("Undo");
  await visitor.play("s3");
  assert.equal(await savedMoves(visitor), "3");
});

test("a record reopens with each seat as it was saved", async () => {
  const visitor = await visit("");
  for (const seats of [
    "south=sower-clever&north=person-wise",
    "south=person-wise&north=sower-1400",
    TWO_PEOPLE,
  ]) {
    const saver = await visit(`#moves=1&${seats}&paused=1`);
    await saver.press("Save & open");
    const line = await saver.save();
    await visitor.press("Save & open");
    await visitor.offerFile(line);
    await visitor.page.locator("#share").waitFor({ state: "hidden" });
    assert.match(await visitor.link(), new RegExp(`${seats}&paused=1&moves=1$`));
  }

  await visitor.choose("North's player", "sower");
  await visitor.press("Resume");
  await visitor.sees("#story", "North sowed");
  await visitor.press("Save & open");
  const { players } = JSON.parse(await visitor.save());
  assert.deepEqual([players[0].name, players[1].name], ["Person", "Sower (wise)"]);
});

test("a weak level's scores in a record are saved again, but not drawn", async () => {
  const { line } = await savedLine();
  const record = { ...JSON.parse(line.replace("Person", "Sower (foolish)")), scores: [3000, 900] };
  const visitor = await visit("");
  await visitor.press("Save & open");
  await visitor.offerFile(JSON.stringify(record));
  await visitor.sees("#graph-key", "the players' own scores");
  assert.match(await visitor.page.locator("#graph").textContent(), /South \+9/);
  await visitor.press("Save & open");
  assert.deepEqual(JSON.parse(await visitor.save()), record);
});

test("a match's record is saved whole, and played on it keeps what is true and says who played", async () => {
  const engine = { name: "Bob", command: "bob", options: { Hash: "1" }, limits: "depth=1" };
  const record = {
    ...JSON.parse((await savedLine()).line),
    rules: { variant: "kalah" },
    players: [{ name: "Ann" }, engine],
    opening: "startpos moves 1",
    fen: "0,5,5,5,5,4/4,4,4,4,4,4 0 0 n",
    moves: ["1"],
    stores: [0, 0],
    scores: [7],
    times_ms: [1.5],
    event: "final",
    match: {
      ...{ games: 2, engines: ["Ann", "Bob"], setup: "0", format: "round-robin" },
      ...{ openings: "none", seed: 1, grace_ms: 0, shard: [1, 1] },
    },
  };
  const visitor = await visit(`#${TWO_PEOPLE}`);
  await visitor.press("Save & open");
  await visitor.offerFile(JSON.stringify(record));
  await visitor.sees("#seat-north", "Bob");
  await visitor.press("Save & open");
  assert.deepEqual(JSON.parse(await visitor.save()), record);

  await visitor.press("Close");
  await visitor.choose("North's player", "sower");
  await visitor.choose("North's level", "foolish");
  await visitor.play("s3");
  await visitor.sees("#story", "North sowed");
  await visitor.sees("#prompt", "South to move");
  await visitor.reload();
  await visitor.press("Save & open");
  const line = await visitor.save();
  const { players, moves, scores, match, noiseless_from, ...rest } = JSON.parse(line);
  assert.deepEqual(players, [{ name: "Ann" }, { ...engine, name: "Bob, then Sower (foolish)" }]);
  assert.deepEqual([moves[1], scores[0], match, noiseless_from], ["3", 7, undefined, 1]);
  for (const field of ["opening", "fen", "times_ms", "event"]) {
    assert.deepEqual(rest[field], record[field]);
  }

  const other = await visit(`#${TWO_PEOPLE}`);
  await other.press("Save & open");
  await other.offerFile(line);
  await other.sees("#seat-north", "Bob, then");
  assert.match(await other.link(), /north=sower-foolish/);
});
