// The package's types, as a user's TypeScript meets them. It is compiled, and never run.

import { Engine as AnyGame, type Info } from "sower-mancala";
import { Engine, RawEngine } from "sower-mancala/core";
import "sower-mancala/games/kalah-6-4";
import "sower-mancala/networks/oware";
import { type Board, Game, loadRules, type Rules } from "sower-mancala/rules";

const rules: Rules = { Variant: "avalanche", Seeds: 3 };
await loadRules({ assets: new URL("https://example.com/sower/") });
const game = new Game(rules, { moves: [3] });
const engine: AnyGame = await Engine.start({ ...game.rules(), Level: "clever" }, { assets: "a" });
await Engine.start(rules);
new RawEngine(console.log, undefined, { assets: "a" });

const { move } = await engine.play(game, { time: 0.1 }, { level: "novice" });
for (const step of game.play(move ?? 1).steps) {
  if (step.op === "sow") step.into satisfies string[];
  if (step.op === "capture") step.into satisfies string;
}
game.board() satisfies Board;
(await engine.analyse({ moves: game.history() }, {}, { multipv: 2 })) satisfies Info[];

// @ts-expect-error: no such game
new Game({ Variant: "chess" });
// @ts-expect-error: not a rule
new Game({ Level: "wise" });
// @ts-expect-error: private
game.plies;
// @ts-expect-error: a FEN goes in an object
engine.play("4,4/4,4");
