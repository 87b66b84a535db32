import assert from "node:assert/strict";
import { cp, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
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

for (const Variant of ["kalah", "avalanche", "kiothi", "oware", "togyzkumalak", "mangala"]) {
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
  const engine = await start(context, { OwnBook: false });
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

test("the book proves the opening at once, and perfect plays by it", async (context) => {
  const engine = await start(context);
  const { score, proven, nodes } = await engine.analyse({}, { depth: 1 });
  assert.deepEqual([score, proven, nodes], [8, true, 0]);
  const { move, info } = await engine.play({ moves: "3" }, {}, { level: "perfect" });
  assert.deepEqual([move, info.proven], ["6", true]);
});

test("Oware ends on a repetition, which only the moves show", async (context) => {
  const engine = await start(context, { Variant: "oware" });
  const fen = "0,0,0,0,0,1/0,0,0,0,0,1 23 23 s";
  const moves = [6, 6, 1, 1, 2, 2, 3, 3, 4, 4, 5];
  assert.equal((await engine.trace({ fen, moves }, 5)).steps.at(-1).reason, "repetition");
  assert.equal(await engine.result({ fen, moves: [...moves, 5] }), "draw");
  assert.equal(await engine.result({ fen: await engine.fen({ fen, moves }), moves: [5] }), null);
  await assert.rejects(engine.solve({}), { name: "RefusedError", message: /about to end/ });
});

test("each house rule changes what a move does", async (context) => {
  const engine = await start(context);
  for (const [rule, fen, move, usual, changed] of [
    ["NoCaptures", "1,0,1/1,5,1", 1, "0,0,1/1,0,1 6 0 n", "0,1,1/1,5,1 0 0 n"],
    ["EndOnMoverEmpty", "0,2/1,1", 2, "0,0/0,0 1 3 n", "0,0/2,1 1 0 n"],
    ["SweepToEmpty", "0,2/1,1", 2, "0,0/0,0 1 3 n", "0,0/0,0 4 0 n"],
  ]) {
    assert.equal(await engine.fen({ fen, moves: [move] }), usual);
    await engine.configure({ [rule]: true });
    assert.equal(await engine.fen({ fen, moves: [move] }), changed);
    await engine.configure({ [rule]: false });
  }
});

test("a seed fixes a deal, and a fair one is a draw", async (context) => {
  const engine = await start(context, { Pits: 4, Seeds: 3 });
  const dealt = await engine.deal("random", 7);
  assert.match(dealt.fen, /^([1-4](?:,[1-4]){3})\/\1 0 0 s$/);
  assert.deepEqual(await engine.deal("random", 7n), dealt);
  assert.notDeepEqual(await engine.deal("random", 8), dealt);
  assert.equal((await engine.solve(await engine.deal("fair", 7))).value, 0);
  await assert.rejects(engine.deal("random", -1), RefusedError);
  await assert.rejects(engine.deal("fair\nquit", 7), TypeError);
  await engine.configure({ Variant: "oware" });
  await assert.rejects(engine.deal("random", 7), /only one start/);
});

test("a rating holds the engine back until it is lifted", async (context) => {
  const engine = await start(context, { Seeds: 6, OwnBook: false });
  const { min, max } = await engine.eloRange();
  assert.ok(0 < min && min < max);
  const depth = async () => (await engine.play({}, { depth: 8 })).info.depth;
  await engine.setElo(min);
  assert.ok((await depth()) < 8);
  await engine.setElo(null);
  assert.equal(await depth(), 8);
  await assert.rejects(engine.setElo("strong"), TypeError);
});

test("analysis is at full strength, whatever the engine plays at", async (context) => {
  const position = { moves: "3 6 2 4" };
  const analysis = async (engine, options) => {
    await engine.newGame();
    const lines = await engine.analyse(position, { depth: 8 }, { multipv: 3, ...options });
    return lines.map(({ score, wdl, depth, pv }) => ({ score, wdl, depth, pv }));
  };
  const expected = await analysis(await start(context));
  for (const weak of [{ Level: "foolish" }, { level: 2 }, { UCI_LimitStrength: true }]) {
    const engine = await start(context, weak);
    assert.deepEqual(await analysis(engine), expected);
    assert.deepEqual(await analysis(engine, { level: "wise" }), expected);
    assert.ok((await engine.play(position, { depth: 8 })).info.depth < 8);
  }
});

test("advice follows the engine's strength in the order of the calls, and names it", async (context) => {
  const engine = await start(context, { OwnBook: false });
  const { min } = await engine.eloRange();
  const advise = async (options) => {
    const { level, lines } = await engine.advice({}, { depth: 6 }, options);
    return [level, lines[0].depth];
  };
  const calls = await Promise.all([
    advise(),
    engine.configure({ Level: "Novice" }),
    engine.configure({ Level: "sage" }).catch(({ name }) => name),
    advise(),
    engine.setElo(0),
    advise({ level: 5 }),
    advise(),
  ]);
  const expected = [["wise", 6], "RefusedError", ["novice", 2], ["wise", 6], [min, 1]];
  assert.deepEqual(calls.filter(Boolean), expected);
});

test("an option is obeyed or refused, never ignored", async (context) => {
  const engine = await start(context, { MultiPV: 2, OwnBook: false });
  const ranks = new Set();
  await engine.play({}, { depth: 2 }, { onInfo: ({ multipv }) => ranks.add(multipv) });
  assert.deepEqual([...ranks], [1, 2]);
  assert.equal((await engine.play({}, { depth: 8 }, { level: "foolish" })).info.depth, 1);
  assert.equal((await engine.play({}, { depth: 8 })).info.depth, 8);
  await assert.rejects(engine.play({}, { depth: 1 }, { level: "sage" }), RefusedError);
  await assert.rejects(engine.analyse({}, { depth: 1 }, { level: "novice" }), RangeError);
  await assert.rejects(engine.solve({ fen: "1,1/1,1" }, { level: 1 }), RangeError);
  await assert.rejects(engine.advice({}, { depth: 1 }, { multipv: 2 }), TypeError);
  await assert.rejects(engine.advice({}, { depth: 1 }, 3), TypeError);
  await assert.rejects(engine.play({}, { depth: 1 }, AbortSignal.abort()), TypeError);
  await assert.rejects(engine.configure({ UCI_Eloo: 900 }), RefusedError);
});

test("lines have chances, which are exact once proven", async (context) => {
  const engine = await start(context);
  const { wdl } = await engine.analyse({}, { depth: 4 });
  assert.equal(wdl[0] + wdl[1] + wdl[2], 1000);
  assert.deepEqual((await engine.solve({ fen: "1,0,1,0/0,0,9,1" })).info.wdl, [1000, 0, 0]);
  await engine.configure({ UCI_ShowWDL: false });
  assert.equal((await engine.analyse({}, { depth: 4 })).wdl, null);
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
  const isOther = (name) => name.endsWith(".nn") && name !== "kalah-6.nn";
  const others = (await readdir(file(""))).filter(isOther);
  for (const name of others) await rm(file(name));
  const engine = await Engine.start();
  context.after(() => engine.close());
  assert.equal((await engine.play({}, { depth: 8 })).move, "3");
  const withoutEffortNetwork = await engine.solve({ fen: "3,3,3,3,3,3/3,3,3,3,3,3" });
  assert.equal(withoutEffortNetwork.value, 2);
  await engine.configure({ Variant: "kiothi" });
  await assert.rejects(engine.play({}, { depth: 1 }), /\.nn cannot be loaded: ENOENT/);
  for (const name of others) await writeFile(file(name), "<html>");
  await engine.configure({ Variant: "avalanche" });
  await assert.rejects(engine.play({}, { depth: 1 }), /not a Sower network/);
  for (const name of others) await cp(new URL(`../engine/${name}`, import.meta.url), file(name));
  assert.match((await engine.play({}, { depth: 1 })).move, /^\d$/);
});

test("an engine that cannot start says why", async (context) => {
  const { Engine, file } = await copy(context);
  await rm(file("sower.wasm"));
  await assert.rejects(Engine.start(), { name: "EngineTerminatedError", message: /sower.wasm/ });
});

test("the assets may be anywhere, and a wrong address is named with the remedy", async (context) => {
  const { file } = await copy(context);
  for (const assets of [file(""), pathToFileURL(file(""))]) {
    const engine = await Engine.start({}, { assets });
    context.after(() => engine.close());
    assert.equal((await engine.play({}, { depth: 8 })).move, "3");
  }
  const failure = (name) => ({
    name: "EngineTerminatedError",
    message: new RegExp(`cannot be loaded.*from ${pathToFileURL(file(name))}.*\`assets\``, "s"),
  });
  await assert.rejects(Engine.start({}, { assets: file("typo") }), failure("typo/worker.js"));
  await writeFile(file("sower.wasm"), "<!doctype html>");
  await assert.rejects(Engine.start({}, { assets: file("") }), failure("sower.wasm"));
  await assert.rejects(Engine.start({ assets: file("") }), /second argument/);
  await assert.rejects(Engine.start({}, { assets: 3 }), TypeError);
});
