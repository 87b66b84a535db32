// What the board says of a move, and the choices that must outlast one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { TWO_PEOPLE, useBoard } from "./harness.js";

const visit = useBoard();

test("the reason for a person's move stays beside the computer's reply, also after a reload", async () => {
  const visitor = await visit("#fen=1,0,2,2/2,2,0,3+0+0+s");
  await visitor.play("s1");
  for (const isReloaded of [false, true]) {
    if (isReloaded) await visitor.reload();
    await visitor.sees("#prompt", "South to move");
    await visitor.sees("#story", "North sowed");
    await visitor.sees("#own-story", /^South sowed.*No capture: .*pit 3 opposite is empty/);
  }
});

test("a capture, the pie rule and a deal each give their rule", async () => {
  const visitor = await visit("");
  for (const [link, told] of [
    [
      "fen=1,0,1/1,3,1+0+0+s&moves=1",
      "captured 4. The last seed landed in empty pit 2, across from North's pit 2.",
    ],
    [
      "fen=1,0,1/1,0,1+0+0+s&empty_capture=1&moves=1",
      "is empty. In this game the last seed is taken even so.",
    ],
    [
      "variant=oware&fen=12,0,0,0,0,1/4,4,4,4,4,4+5+6+s&moves=1",
      "skipped that pit on the way round",
    ],
    ["pie_rule=1", "North may answer the first move by swapping sides"],
    ["pie_rule=1&moves=3", "Under the pie rule, the first move earns no extra turn."],
    ["pie_rule=1&moves=3+swap", "exchanges the rows and the stores"],
    ["pie_rule=1&moves=1+3", /pit 3 and earned an extra turn\.$/],
    ["start=random-1", "Random deal 1. The pits were filled at random, with both rows alike."],
    ["start=fair-1&fen=9,1/1,1", /^Fair deal 1\.$/],
  ]) {
    await visitor.follow(`${link}&${TWO_PEOPLE}`);
    await visitor.sees("#story", told);
  }
});

test("the last lap of a Kiothi move says what it captures, or why it does not", async () => {
  const visitor = await visit("");
  for (const [fen, told] of [
    [
      "0,2,0,1,0,6n,0,7n,0,3/0,1,7,0,0,0,6n,2,3,1",
      /That captures 9\. It stopped on South's own row.*pits next in line/,
    ],
    ["0,0,0,0,0,0,0,0,0,3/0,1,7,0,0,0,6n,2,3,1n", /No capture: .*opposite is nki/],
  ]) {
    await visitor.follow(`variant=kiothi&fen=${fen}+10+11+s+0&moves=10&${TWO_PEOPLE}`);
    await visitor.sees("#story", "South sowed");
    for (const button of ["Laps", "Next lap", "Next lap"]) await visitor.press(button);
    await visitor.sees("#prompt", told);
  }
});

test("Pause on a person's turn holds through their move and a reload, until Resume", async () => {
  const visitor = await visit("");
  await visitor.press("Pause");
  await visitor.reload();
  await visitor.play("s1");
  await visitor.sees("#prompt", "North is paused");
  await visitor.press("Resume");
  await visitor.sees("#prompt", "South to move");
  await visitor.play("s6");
  await visitor.sees("#own-story", "from pit 6");
});

test("a seat keeps its rating while a person has it, also in a link", async () => {
  const visitor = await visit("#north=sower-1400");
  await visitor.choose("North's player", "person");
  const other = await visit(await visitor.link());
  for (const each of [visitor, other]) {
    await each.choose("North's player", "sower");
    await each.sees("#seat-north", "1400 Elo");
  }
});

test("the focus survives a button that goes away", async () => {
  const visitor = await visit(`#fen=0,1/3,0+0+0+s&moves=2&pits=2&x=1&${TWO_PEOPLE}`);
  for (const id of ["#dismiss", "#play-again"]) {
    await visitor.page.locator(id).press("Enter");
    await visitor.page.locator(id).waitFor({ state: "hidden" });
    assert.equal(await visitor.count("#screen :focus"), 1, id);
  }
});
