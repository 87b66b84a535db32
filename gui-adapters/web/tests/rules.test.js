import assert from "node:assert/strict";
import { test } from "node:test";
import { useBoard } from "./harness.js";

const visit = useBoard();

test("each game's rules come with a move that does what its caption says", async () => {
  const visitor = await visit("");
  await visitor.press("Rules");
  const outcomes = {
    Kalah: "captured 7",
    Avalanche: "1 relay",
    Kiothi: "in a chain",
    Oware: "captured 7",
    Togyzkumalak: "which is now South's tuzdyk",
    Mangala: "an even number, 4",
  };
  for (const [game, outcome] of Object.entries(outcomes)) {
    await visitor.press(game);
    await visitor.press("Show the move");
    await visitor.sees("#rules-caption", outcome);
  }
  await visitor.sees("#rules", /kee-OH-thee[^]*Meru[^]*Mount\s+Kenya[^]*to\s+place/);
});

test("the rules describe the options in force", async () => {
  const visitor = await visit("");
  const cases = [
    ["seeds=3", /your seed stays/, /Pie rule|even if the pit across/],
    ["empty_capture=1&pie_rule=1", /even if the pit across is empty.*Pie rule/s, /your seed stays/],
    [
      "no_captures=1&end_on_mover_empty=1&sweep_to_empty=1",
      /and stay there.*No captures.*player to move has no seeds.*who ran out stores/s,
      /Capture\.|either row is empty|each player stores/,
    ],
    ["variant=oware&pie_rule=1", /Grand slam.*Feeding/s, /Pie rule|Extra turn/],
    [
      "variant=kiothi&take_last_seed=1&no_capture_limit=55",
      /take your last seed too.*After 55 moves/s,
      /last seed stays|Pie rule/,
    ],
  ];
  for (const [hash, told, untold] of cases) {
    await visitor.follow(hash);
    await visitor.page.waitForURL(/south=/);
    await visitor.press("Rules");
    await visitor.page.waitForFunction(
      (pattern) => pattern.test(document.getElementById("rules").innerText),
      told,
    );
    assert.doesNotMatch(await visitor.text("#rules"), untold);
    await visitor.press("Close");
  }
});
