import assert from "node:assert/strict";
import { test } from "node:test";

import { EngineTerminatedError, RawEngine } from "../src/index.js";
import { SEARCHES, summary } from "./searches.js";

/** An engine whose `until` sends commands, and gives the lines up to one with that start. */
function start(context) {
  const lines = [];
  let changed = () => {};
  const engine = new RawEngine((line) => changed(lines.push(line)));
  context.after(() => engine.close());
  return async function until(prefix, ...commands) {
    engine.send(commands.join("\n"));
    for (;;) {
      const count = lines.findIndex((line) => line.startsWith(prefix)) + 1;
      if (count > 0) return lines.splice(0, count);
      await new Promise((resolve) => (changed = resolve));
    }
  };
}

test("a search to a depth is the same as the native one", async (context) => {
  assert.ok(SEARCHES.length > 5);
  for (const { commands, expected } of SEARCHES) {
    assert.equal(summary(await start(context)("bestmove", ...commands)), expected, `${commands}`);
  }
});

for (const [setup, search, closing] of [
  ["setoption name Seeds value 6", "go infinite", "bestmove"],
  ["setoption name Seeds value 6", "go solve", "bestmove"],
  ["setoption name Variant value kiothi", "advice infinite", "advice"],
  ["position startpos", "go perft 60", "nodes none"],
]) {
  test(`isready, queries and stop are answered during "${search}"`, async (context) => {
    const until = start(context);
    await until("readyok", setup, search, "isready");
    await new Promise((resolve) => setTimeout(resolve, 700));
    const meanwhile = await until("response {", "isready", "query eval");
    assert.ok(meanwhile.includes("readyok"));
    assert.ok(!meanwhile.some((line) => line.startsWith(closing)));
    assert.doesNotMatch((await until(closing, "stop")).at(-1), /^(bestmove|advice) none/);
    assert.match((await until("bestmove", "go depth 2")).at(-1), /^bestmove \d/);
  });
}

test("a timed search ends, and a pondering one waits for its hit", async (context) => {
  const until = start(context);
  await until("bestmove", "setoption name Seeds value 6", "go movetime 50");
  const lines = await until("readyok", "go ponder movetime 1", "isready");
  assert.ok(!lines.some((line) => line.startsWith("bestmove")));
  await until("bestmove", "ponderhit");
});

test("quit ends the engine", async () => {
  let engine;
  const error = await new Promise((resolve) => {
    engine = new RawEngine(() => {}, resolve);
    engine.send("quit");
  });
  assert.equal(error, undefined);
  assert.throws(() => engine.send("isready"), EngineTerminatedError);
});
