import assert from "node:assert/strict";
import { cp, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { Engine, EngineTerminatedError, RefusedError } from "../src/index.js";

async function start(context, options) {
  const engine = await Engine.start(options);
  context.after(() => engine.close());
  return engine;
}

/** A copy of the package, whose files a test may damage. */
async function copy(context) {
  const folder = await mkdtemp(join(tmpdir(), "sower-"));
  context.after(() => rm(folder, { recursive: true }));
  for (const part of ["package.json", "src", "engine"]) {
    await cp(new URL(`../${part}`, import.meta.url), join(folder, part), { recursive: true });
  }
  const { Engine } = await import(pathToFileURL(join(folder, "src/index.js")));
  return { Engine, file: (name) => join(folder, "engine", name) };
}

for (const Variant of ["kalah", "avalanche", "kiothi"]) {
  test(`a whole game of ${Variant}`, async (context) => {
    const engine = await start(context, { Variant, NoCaptureLimit: 20 });
    const position = { moves: [] };
    while (!(await engine.isGameOver(position))) {
      assert.equal(await engine.result(position), null);
      position.moves.push((await engine.play(position, { nodes: 300 })).move);
    }
    assert.match(await engine.result(position), /^(p1win|p2win|draw)$/);
    assert.deepEqual(await engine.play(position), { move: null, ponder: null, info: null });
    await assert.rejects(engine.solve(position), RefusedError);
  });
}

test("positions are described", async (context) => {
  const engine = await start(context);
  const position = { moves: "3" };
  assert.equal(await engine.fen(position), "4,4,0,5,5,5/4,4,4,4,4,4 1 0 s");
  assert.deepEqual(await engine.legalMoves(position), ["1", "2", "4", "5", "6"]);
  assert.equal(await engine.turn({ moves: [3, 6] }), "north");
  assert.deepEqual((await engine.trace({}, 3)).steps.at(-1), { op: "again" });
});

test("solving, analysis and advice", async (context) => {
  const engine = await start(context);
  const position = { fen: "2,0,5,1,3,4/1,3,0,6,2,2 10 9 n" };
  const { value, move } = await engine.solve(position);
  assert.deepEqual([value, move], [4, "6"]);
  const depths = [];
  const onInfo = ({ depth }) => depths.push(depth);
  const lines = await engine.analyse(
    {},
    { depth: 2 },
    { multipv: 2, rootMoves: [1, 3, 5], onInfo },
  );
  assert.deepEqual([lines.length, lines[0].pv[0], depths], [2, "3", [1, 1, 2, 2]]);
  const advice = await engine.advice({}, { depth: 6 }, { level: "wise" });
  assert.deepEqual([advice.move, advice.lines.length], ["3", 6]);
  assert.match(advice.reason, /^Pit 3 .*extra turn/);
});

test("a signal cancels a call that is running or waiting, and no other", async (context) => {
  const engine = await start(context, { Seeds: 6 });
  const [running, waiting] = [new AbortController(), new AbortController()];
  const onInfo = () => (waiting.abort(), running.abort());
  const calls = await Promise.allSettled([
    engine.analyse({}, "infinite", { signal: running.signal, onInfo }),
    engine.solve({}, { signal: waiting.signal }),
    engine.play({}, {}, { signal: AbortSignal.abort() }),
    engine.analyse({ moves: [2] }, { depth: 5 }),
  ]);
  assert.deepEqual(
    calls.map((call) => call.reason?.name ?? call.value.depth),
    ["AbortError", "AbortError", "AbortError", 5],
  );
});

test("bad input is refused with its cause, and the engine goes on", async (context) => {
  const engine = await start(context);
  await assert.rejects(engine.play({ moves: [3, 3] }), { name: "RefusedError", message: /empty/ });
  await assert.rejects(engine.configure({ Hash: 4000 }), /cannot allocate 4000 MiB/);
  await assert.rejects(engine.play({}, { movetime: 5 }), /unknown limit movetime/);
  await assert.rejects(engine.play({}, { time: NaN }), RangeError);
  await assert.rejects(engine.play("4,4/4,4"), TypeError);
  await assert.rejects(engine.fen({ move: [3] }), TypeError);
  await assert.rejects(engine.fen({ fen: 3 }), TypeError);
  await assert.rejects(engine.play({}, { depth: 1 }, { rootmoves: [1] }), TypeError);
  const fen = await engine.fen({ fen: [4, 4, 0, 5, 5, 5, 1, 4, 4, 4, 4, 4, 4, 0] });
  assert.equal(fen, await engine.fen({ moves: [3] }));
  await assert.rejects(engine.trace({}, "1\nquit"), TypeError);
  await assert.rejects(engine.fen({ fen: "1/1\nquit" }), RefusedError);
  assert.equal((await engine.play({}, { depth: 8 })).move, "3");
  const last = engine.solve({ fen: "9,9,9,9,9,9/9,9,9,9,9,9" });
  engine.close();
  await assert.rejects(last, EngineTerminatedError);
});

test("a network is loaded when it is needed, and a failure to load it can be mended", async (context) => {
  const { Engine, file } = await copy(context);
  await rm(file("kiothi.nn"));
  await writeFile(file("avalanche-6.nn"), "<html>");
  const engine = await Engine.start();
  context.after(() => engine.close());
  assert.equal((await engine.play({}, { depth: 8 })).move, "3");
  await engine.configure({ Variant: "kiothi" });
  await assert.rejects(engine.play({}, { depth: 1 }), /kiothi.nn cannot be loaded: ENOENT/);
  await engine.configure({ Variant: "avalanche" });
  await assert.rejects(engine.play({}, { depth: 1 }), /not a Sower network/);
  await cp(new URL("../engine/avalanche-6.nn", import.meta.url), file("avalanche-6.nn"));
  assert.match((await engine.play({}, { depth: 1 })).move, /^\d$/);
});

test("an engine that cannot start says why", async (context) => {
  const { Engine, file } = await copy(context);
  await rm(file("sower.wasm"));
  await assert.rejects(Engine.start(), { name: "EngineTerminatedError", message: /sower.wasm/ });
});
