import assert from "node:assert/strict";
import { test } from "node:test";
import { KIOTHI_SETUPS, MARKUP, TWO_PEOPLE, useBoard } from "./harness.js";

const visit = useBoard();
const START = "4,4,4,4,4,4/4,4,4,4,4,4 0 0";

test("a reload and a link each bring back the game, and the moves that were undone", async () => {
  const visitor = await visit(
    `#variant=kiothi&take_last_seed=1&moves=${KIOTHI_SETUPS}&${TWO_PEOPLE}`,
  );
  await visitor.choose("Speed", "instant");
  await visitor.choose("North's level", "capable");
  await visitor.play("s9");
  await visitor.play("n9");
  const end = await visitor.counts();
  await visitor.press("Undo");
  const undone = await visitor.counts();
  await visitor.reload();
  assert.equal(await visitor.page.getByLabel("Speed").inputValue(), "instant");

  for (const each of [visitor, await visit(await visitor.link())]) {
    assert.equal(await each.counts(), undone);
    assert.equal(await each.page.getByLabel("North's level").inputValue(), "capable");
    await each.sees("#game-name", "last seed taken");
    await each.press("Redo");
    assert.equal(await each.counts(), end);
  }
});

test("a reload that asks for an outdated address loses no move", async () => {
  const visitor = await visit(`#moves=3&${TWO_PEOPLE}`);
  await visitor.choose("Speed", "instant");
  await visitor.play("s1");
  const played = await visitor.counts();
  await visitor.page.addInitScript(`history.replaceState(null, "", "#${TWO_PEOPLE}")`);
  await visitor.reload();
  assert.equal(await visitor.counts(), played);
});

test("the browser's Back button returns to the game before a new one", async () => {
  const visitor = await visit(`#moves=3&${TWO_PEOPLE}`);
  await visitor.press("New game");
  await visitor.page.getByRole("radio", { name: /^Kiothi/ }).check();
  await visitor.press("Start");
  await visitor.sees("#game-name", "Kiothi");
  await visitor.page.goBack();
  await visitor.sees("#game-name", "Kalah");
  assert.equal(await visitor.counts(), "4,4,0,5,5,5/4,4,4,4,4,4 1 0");
});

test("a slip with one meaning is read, and told", async () => {
  const visitor = await visit(`#${TWO_PEOPLE}`);
  const cases = [
    ["varient=avalanche&moves=1", /variant=avalanche.*moves=1/, "“varient” was read as “variant”"],
    ["north=person-cap", /north=person-capable/, "“cap” was read as “capable”"],
    ["pie_rule=yes&amp;Seeds=3.", /seeds=3&pie_rule=1/, ""],
    [encodeURIComponent("pits=5&moves=1,2"), /pits=5.*moves=1\+2/, ""],
    [
      "pits=40&seeds=2",
      /pits=6&seeds=2/,
      "“pits=40” was left out: it should be a whole number from 1 to 16",
    ],
    ["north=person-c&seeds=5", /seeds=5/, "“c” was left out: north takes a player and a level"],
    ["moves=3+6+1+9+2", /moves=3\+6\+1$/, "Move 4, “9”, cannot be played"],
    ["moves=2&tree=2+(1", /moves=2$/, "variations were left out"],
    ["tree=3+6+(1+2&paused=1", /paused=1&moves=3\+6$/, "unfinished variations were left out"],
    ["tree=3+(4)+6+(1+(2)+3", /moves=3\+6&tree=3\+\(4\)\+6$/, "unfinished variations"],
    ["tree=3+(9)+5", /moves=3\+5$/, "variations were left out, since they cannot be played"],
    ["tree=3+4+(1)&at=1", /moves=3\+4&at=1&tree=3\+4\+\(1\)$/, ""],
    ["moves=2+1+9+3", /moves=2\+1$/, "there is no pit 9, only pits 1 to 6."],
    ["variant=kiothi&moves=8", /kiothi/, "the setup comes first"],
    ["moves=3&at=7", /moves=3$/, "“at=7” is past the last move"],
    ["variant=kiothi&no_capture=55", /limit=55/, "“no_capture” was read as “no_capture_limit”"],
    ["no_captres=1", /no_captures=1/, "“no_captres” was read as “no_captures”"],
    ["follow=n", /follow=north/, "“n” was read as “north”"],
    ["pits=2&depth=99", /depth=12/, "“depth=99” was read as 12"],
  ];
  for (const [hash, address, told] of cases) {
    await visitor.follow(hash);
    await visitor.page.waitForURL(
      (url) => url.hash.startsWith("#variant") && address.test(url.hash),
    );
    if (told) await visitor.sees("#problem", told);
    else assert.equal(await visitor.count("#problem"), 0, hash);
  }
});

test("a link with no meaning leaves the game, and a damaged one keeps it within reach", async () => {
  const visitor = await visit(`#moves=3&${TWO_PEOPLE}`);
  const played = await visitor.counts();
  for (const hash of ["garbage", `variant=${encodeURIComponent(MARKUP)}`, "fen=1,2/3"]) {
    await visitor.follow(hash);
    await visitor.sees("#problem", "That link cannot be opened");
    assert.equal(await visitor.counts(), played);
    if (hash.startsWith("variant")) await visitor.sees("#problem", MARKUP);
    await visitor.press("OK");
  }
  await visitor.follow("seeds=4&colour=red");
  await visitor.sees("#problem", "“colour=red” was left out");
  assert.equal(await visitor.counts(), START);
  await visitor.press("Previous game");
  await visitor.sees("#story", "extra turn");
  assert.equal(await visitor.counts(), played);
});

test("a paused game stays paused in a new tab", async () => {
  const visitor = await visit("#moves=1&at=0");
  await visitor.press("Pause");
  await visitor.press("End");
  const other = await visit(await visitor.link());
  await other.sees("#prompt", "North is paused");
});

test("what the first release stored opens whole", async () => {
  const visitor = await visit("");
  const seat = { player: "person", level: "clever" };
  const settings = {
    seats: { south: seat, north: seat },
    speed: "fast",
    near: "north",
    paused: false,
    values: false,
    teaching: false,
    depth: 2,
    pruning: true,
    draft: null,
  };
  const record = { rules: { variant: "avalanche" }, fen: null, moves: ["1", "3"] };
  const stored = { hash: "", record, cursor: 1, forecasts: [null, -250], setup: [], settings };
  await visitor.page.addInitScript(
    (text) => sessionStorage.setItem("sower-table-1", text),
    JSON.stringify(stored),
  );
  await visitor.reload();
  assert.match(await visitor.link(), /avalanche.*south=person-clever.*moves=1\+3&at=1/);
  assert.equal(await visitor.page.getByLabel("Speed").inputValue(), "fast");
  await visitor.press("Save & open");
  assert.deepEqual(JSON.parse(await visitor.save()).scores, [null, -250]);
});
