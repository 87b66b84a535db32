import assert from "node:assert/strict";
import { test } from "node:test";

import { Engine } from "sower-mancala";
import { EngineError, Game, loadRules, RefusedError } from "sower-mancala/rules";

const RULES = [
  {},
  { Pits: 4, Seeds: 3, EmptyCapture: true, PieRule: true },
  { Pits: 16, Seeds: 9, EndOnMoverEmpty: true, SweepToEmpty: true },
  { Pits: 1, NoCaptures: true },
  { Variant: "avalanche", PieRule: true },
  { Variant: "kiothi", NoCaptureLimit: 20, TakeLastSeed: true },
  { Variant: "oware" },
];
const CYCLE = { fen: "0,0,0,0,0,1/0,0,0,0,0,1 23 23 s", moves: "6 6 1 1 2 2 3 3 4 4 5" };

async function start(context, options) {
  const engine = await Engine.start(options);
  context.after(() => engine.close());
  return engine;
}

test("the rules must be loaded, and a failure to load them can be mended", async () => {
  assert.throws(() => new Game(), { name: "EngineError", message: /await loadRules/ });
  const message = /rules.wasm cannot be loaded.*from file:\S+nowhere\/rules.wasm.*`assets`/;
  await assert.rejects(loadRules({ assets: "nowhere" }), { name: "EngineError", message });
  await assert.rejects(loadRules({ asset: "nowhere" }), TypeError);
  await Promise.all([loadRules(), loadRules()]);
  assert.equal(new Game().fen(), "4,4,4,4,4,4/4,4,4,4,4,4 0 0 s");
});

test("moves are played, listed and taken back", () => {
  const game = new Game();
  assert.deepEqual(game.play(3).steps.at(-1), { op: "again" });
  assert.deepEqual([game.turn(), game.legalMoves()], ["south", ["1", "2", "4", "5", "6"]]);
  assert.equal(game.trace("6").fen, "4,4,0,5,5,0/5,5,5,5,4,4 2 0 n");
  assert.deepEqual(game.history(), ["3"]);
  game.play("6");
  assert.deepEqual([game.turn(), game.history(), game.result()], ["north", ["3", "6"], null]);
  assert.match(`${game}`, /\| +4 +4 +0 +5 +5 +0 +\|/);
  assert.deepEqual([game.undo(), game.undo(), game.undo()], ["6", "3", null]);
  assert.equal(game.fen(), new Game().fen());
});

for (const rules of RULES) {
  test(`random games agree with the engine: ${JSON.stringify(rules)}`, async (context) => {
    const engine = await start(context, rules);
    let random = 1;
    const pick = (list) => list[(random = (random * 48271) % 0x7fffffff) % list.length];
    for (let count = 0; count < 4; count++) {
      const game = new Game(rules);
      const moves = [];
      while (!game.isGameOver()) {
        const isSetup = game.board().phase === "setup";
        const setup = isSetup && (await engine.play(game, { depth: 1 })).move;
        const move = setup || pick(game.legalMoves());
        assert.deepEqual(game.play(move), await engine.trace({ moves }, move));
        moves.push(move);
        assert.deepEqual(game.board(), await engine.board({ moves }));
        assert.deepEqual(game.board(), await engine.board(game));
      }
      assert.equal(game.result(), await engine.result({ moves }));
      assert.throws(() => game.play(1), /over/);
      assert.deepEqual(new Game(rules, { moves }), game);
    }
  });
}

test("Oware ends on a repetition, also after an undo or in a copy", async (context) => {
  const game = new Game({ Variant: "oware" }, CYCLE);
  const copy = game.clone();
  assert.equal(game.play(5).steps.at(-1).reason, "repetition");
  assert.deepEqual([game.result(), copy.result()], ["draw", null]);
  assert.equal(await (await start(context, game.rules())).result(game), "draw");
  game.undo();
  for (const each of [game, copy]) assert.equal(each.play(5).steps.at(-1).reason, "repetition");
});

test("a game is saved as JSON, and read from the forms of other programs", () => {
  const game = new Game({ Variant: "avalanche", Seeds: "3", EmptyCapture: true }, { moves: [1] });
  const { rules, ...position } = JSON.parse(JSON.stringify(game));
  assert.deepEqual(rules, { Variant: "avalanche", Pits: 6, Seeds: 3, PieRule: false });
  assert.deepEqual(new Game(rules, position).toJSON(), game.toJSON());
  const ogn = '\uFEFF[Variant "Oware Abapa"]\r\n\r\n1. A c {a comment} 2. C b *\r\n';
  assert.deepEqual(Game.read(ogn, { Variant: "oware" }).history(), ["1", "3", "3", "2"]);
  assert.throws(() => Game.read(ogn), { name: "RefusedError", message: /oware/i });
  assert.deepEqual(Game.read("3-6 8-7").history(), ["3", "6", "2", "1"]);
  const seeds = [4, 4, 0, 5, 5, 5, 1, 4, 4, 4, 4, 4, 4, 0];
  assert.equal(new Game({}, { fen: seeds }).fen(), new Game({}, { moves: "3" }).fen());
});

test("bad input is refused with its cause, and changes nothing", () => {
  const game = new Game({}, { moves: [3] });
  const before = game.toJSON();
  assert.throws(() => game.play(3), { name: "RefusedError", message: /'3' is illegal.*empty/ });
  for (const move of [3, 7, 0, 1.5, "swap", "x", null, undefined]) {
    assert.equal(game.isLegal(move), false);
    assert.throws(() => game.play(move), RefusedError);
  }
  assert.deepEqual([game.isLegal(1), game.isLegal(""), game.isLegal("1 2")], [true, false, false]);
  assert.throws(() => game.play("1 2"), TypeError);
  game.legalMoves().pop();
  game.board().choices.pop();
  assert.deepEqual([game.toJSON(), game.legalMoves().length], [before, 5]);

  assert.throws(() => new Game({ Pits: 17 }), /Pits cannot be '17', expected .* 1 to 16/);
  assert.throws(() => new Game({ Variant: "chess" }), /expected kalah/);
  assert.throws(() => new Game({ Level: "wise" }), /unknown rule 'Level', expected Variant/);
  assert.throws(() => new Game({}, { moves: [3, 3] }), /move 2, 3, is illegal/);
  assert.throws(() => new Game({}, { fen: "4,4/4" }), EngineError);
  assert.throws(() => new Game("4,4/4,4"), TypeError);
  assert.throws(() => new Game({}, "4,4/4,4"), TypeError);
});

test("a game works behind a proxy, as a reactive framework holds it", () => {
  const reactive = (target) =>
    new Proxy(target, {
      get: (...access) => {
        const value = Reflect.get(...access);
        return typeof value === "object" && value ? reactive(value) : value;
      },
    });
  const game = reactive(new Game());
  game.play(3);
  assert.deepEqual(game.clone().board(), new Game({}, { moves: [3] }).board());
});

test("the rules answer while the engine thinks", async (context) => {
  const [engine, game] = [
    await start(context, { Variant: "oware" }),
    new Game({ Variant: "oware" }),
  ];
  const thinking = new AbortController();
  const onInfo = () => thinking.abort(game.play(1).move);
  const search = engine.analyse(game, "infinite", { signal: thinking.signal, onInfo });
  assert.equal(await search.catch((reason) => reason), "1");
});

test("an engine refuses a game of other rules", async (context) => {
  const engine = await start(context);
  for (const rules of [{ Variant: "avalanche" }, { EmptyCapture: true }]) {
    await assert.rejects(engine.play(new Game(rules), { depth: 1 }), RefusedError);
  }
  assert.equal(await engine.fen(new Game({ Pits: 2, Seeds: 1 })), "1,1/1,1 0 0 s");
});
