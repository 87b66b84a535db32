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

test("a damaged link opens as far as it can be read, and says what was left out", async () => {
  const visitor = await visit(`#${TWO_PEOPLE}`);
  const cases = [
    ["varient=avalanche&moves=1", /variant=kalah.*moves=1/, "“varient=avalanche” was left out"],
    ["pie_rule=1&seeds=3&seeds=3", /seeds=3&pie_rule=1/, ""],
    ["variant=Avalanche&seeds=5&seeds=6", /avalanche.*seeds=5/, "seeds is given twice"],
    ["pits=5&amp;seeds=3", /pits=5&seeds=4/, "“amp;seeds=3” was left out"],
    ["pits=4&pie_rule=2", /pits=4&seeds=4&south/, "it should be 1 or 0"],
    [
      "pits=40&seeds=2",
      /pits=6&seeds=2/,
      "“pits=40” was left out: it should be a whole number from 1 to 16",
    ],
    ["north=person-c&seeds=5", /seeds=5/, "“north=person-c” was left out: it should be a player"],
    ["moves=3+6+1+9+2", /moves=3\+6\+1$/, "Move 4, “9”, cannot be played"],
    ["moves=2&tree=2+(1", /moves=2$/, "variations were left out"],
    ["tree=3+6+(1+2&paused=1", /paused=1&moves=3\+6$/, "unfinished variations were left out"],
    ["tree=3+(4)+6+(1+(2)+3", /moves=3\+6&tree=3\+\(4\)\+6$/, "unfinished variations"],
    ["tree=3+(9)+5", /moves=3\+5$/, "Move 1, “9”, cannot be played"],
    ["tree=3+6+(1+2)+2+(1)+4+(9)", /tree=3\+6\+\(1\+2\)\+2\+\(1\)\+4$/, "Move 4, “9”"],
    ["tree=3+6+(1+2)+2+9+1+(2)", /moves=3\+6\+2&tree=3\+6\+\(1\+2\)\+2$/, "Move 4, “9”"],
    [
      "variant=avalanche&no_captures=1",
      /avalanche&pits=6&seeds=4&south/,
      "“no_captures=1” was left",
    ],
    ["variant=oware&pits=4", /oware/, "“pits=4” was left out: this game has no such rule"],
    ["pits=4&fen=1,1/1,1+0+0+s", /pits=6.*fen/, "“pits=4” was left out: the position has 2"],
    ["south=guest-wise&paused=1&seeds=7", /seeds=7&south=sower/, "there is no guest engine here"],
    [`seeds=8&${TWO_PEOPLE}`, /seeds=8/, ""],
    ["tree=3+4+(1)&at=1", /moves=3\+4&at=1&tree=3\+4\+\(1\)$/, ""],
    ["moves=2+1+9+3", /moves=2\+1$/, "there is no pit 9, only pits 1 to 6."],
    ["variant=kiothi&moves=8", /kiothi/, "the setup comes first"],
    ["moves=3&at=7", /moves=3$/, "“at=7” is past the last move"],
    ["variant=oware&start=fair-7", /oware&south/, "this game has only one"],
    ["follow=n&pits=3", /pits=3/, "it should be south or north"],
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

test("the message about a damaged link stays while the computer moves", async () => {
  const visitor = await visit("#moves=1+9+3+2");
  await visitor.sees("#prompt", "South to move");
  assert.match(await visitor.text("#problem-text"), /damaged.*“9”, cannot be played/);
  await visitor.follow("seeds=5&colour=red&south=sower-foolish&north=person-wise");
  await visitor.sees("#prompt", "North to move");
  assert.match(await visitor.text("#problem-text"), /“colour=red” was left out/);
  await visitor.page.locator("#board .playable .bowl").first().click();
  assert.equal(await visitor.count("#problem"), 0);
});

test("links that use every field open as they were written", async () => {
  const visitor = await visit(`#${TWO_PEOPLE}`);
  for (const hash of [
    "#variant=kalah&pits=4&seeds=3&empty_capture=1&pie_rule=1&no_captures=1&end_on_mover_empty=1&sweep_to_empty=1&south=person-novice&north=sower-1400&paused=1&depth=3&pruning=0&moves=1+swap&at=0&tree=1+(2)+swap",
    `#variant=kiothi&no_capture_limit=40&take_last_seed=1&${TWO_PEOPLE}&follow=north&moves=${KIOTHI_SETUPS}`,
    `#variant=avalanche&pits=3&seeds=4&${TWO_PEOPLE}&start=random-7&fen=1,5,2/1,5,2+0+0+s`,
    `#variant=avalanche&pits=6&seeds=4&empty_capture=1&${TWO_PEOPLE}&fen=1,5,2/1,5,2+0+0+s`,
    `#variant=oware&${TWO_PEOPLE}&fen=0,5,0,6,6,5/5,0,1,6,6,6+0+2+n&moves=1`,
  ]) {
    const opened = await visitor.openTab(hash);
    assert.equal(new URL(await opened.link()).hash, hash);
    assert.equal(await opened.count("#problem"), 0);
    await opened.page.close();
  }
});

test("a link from another board opens from the paste box", async () => {
  const visitor = await visit("");
  await visitor.press("Save & open");
  const link = "https://example.org/sower/#pits=2&fen=0,1/1,0+3+0+s&moves=2\n";
  await visitor.page.getByLabel("Or paste a game").fill(link);
  await visitor.press("Open");
  await visitor.page.locator("#share-problem:visible, #winner:visible").waitFor();
  assert.equal(await visitor.count("#share"), 0);
  await visitor.sees("#winner", "South wins");
});
