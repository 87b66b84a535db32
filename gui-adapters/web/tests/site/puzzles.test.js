// The puzzles on the static site, with no network.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, Visitor, launch } from "../harness.js";
import { addressOf, solve, stockOf } from "../puzzle-helpers.js";
import { host } from "../static-host.js";

test("after one visit to the board, every game's puzzles work with the network off", async (t) => {
  const [server, browser] = await Promise.all([host(process.env.SOWER_SITE), launch()]);
  t.after(() => (server.stop(), browser.close()));
  const visitor = await Visitor.open(browser, server.url, { ...DESKTOP, serviceWorkers: "allow" });
  await visitor.page.waitForFunction(() => navigator.serviceWorker.controller);
  t.diagnostic(`the first visit took ${server.bytesSent} bytes`);
  server.stop();
  await visitor.page.context().setOffline(true);

  for (const variant of ["kalah", "avalanche", "kiothi", "oware", "togyzkumalak", "mangala"]) {
    const [puzzle] = stockOf(variant, 1);
    await visitor.page.goto(server.url + addressOf(puzzle));
    await visitor.sees("#game-name", new RegExp(variant, "i"));
    await solve(visitor, puzzle);
    await visitor.sees("#task", "Solved!");
  }
  await visitor.reload();
  await visitor.sees("#puzzle-tally", "6 solved in 6 attempts");
  assert.deepEqual(visitor.faults, []);
});
