// The engine in Node beside the native one: node bench/speed.js PATH_TO_SOWER
// Each figure is the median of five runs, taken in turn.

import { spawnSync } from "node:child_process";

import { Engine } from "../src/index.js";
import { parseInfo } from "../src/replies.js";

const SEARCHES = [
  [{ Seeds: 6, OwnBook: false }, 2e6],
  [{ Pits: 12, Seeds: 12 }, 2e6],
  [{ Variant: "avalanche", Seeds: 6 }, 2e6],
  [{ Variant: "kiothi" }, 2e6],
];

function native(options, command) {
  const flags = Object.entries(options).map(([name, value]) => `--option=${name}=${value}`);
  const { stdout } = spawnSync(process.argv[2], flags, { input: command, encoding: "utf8" });
  return stdout.split("\n").map(parseInfo).findLast(Boolean);
}

async function inNode(options, call) {
  const engine = await Engine.start(options);
  return call(engine).finally(() => engine.close());
}

async function seconds(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

async function compare(name, measureNative, measureNode) {
  const [natives, nodes] = [[], []];
  for (let run = 0; run < 5; run++) {
    natives.push(await measureNative());
    nodes.push(await measureNode());
  }
  const [a, b] = [natives, nodes].map((figures) => figures.sort((x, y) => x - y)[2]);
  console.log(
    `${name}: native ${a.toPrecision(3)}, Node ${b.toPrecision(3)}, ratio ${(b / a).toFixed(2)}`,
  );
}

for (const [options, nodes] of SEARCHES) {
  await compare(
    `million nodes a second, ${JSON.stringify(options)}`,
    () => native(options, `go nodes ${nodes}`).nps / 1e6,
    async () => (await inNode(options, (engine) => engine.analyse({}, { nodes }))).nps / 1e6,
  );
}
await compare(
  "seconds to start and solve Kalah(6,4)",
  () => seconds(() => native({}, "go solve")),
  () => seconds(() => inNode({}, (engine) => engine.solve({}))),
);
