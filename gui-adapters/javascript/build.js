// The second half of build.sh: the worker as one script, and bundled/, which holds the files of
// engine/ as modules. `src/assets.js` says why.

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, parse } from "node:path";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

process.chdir(import.meta.dirname);

/** The games of one size and one set of rules, each with the names of its files. */
const EXACT_GAMES = {
  "kalah-6-4": /^kalah-6(-effort|-4)?\./,
  "kalah-6-4-empty-capture": /^kalah-6-(effort|(4-)?empty-capture)\./,
  "kalah-6-6": /^kalah-6(-effort|-6)?\./,
  "avalanche-6-4": /^avalanche-6(-effort|-4)?\./,
};
const SIZED_VARIANTS = ["kalah", "avalanche"];
const OTHER_VARIANTS = ["kiothi", "oware", "togyzkumalak", "mangala"];
const MOST_PITS = 16;
/** @type {Record<string, string>} */
const FOLDERS = { ".nn": "networks", ".sowbk": "books", ".wasm": "code" };

/**
 * @param {string} path
 * @param {string[]} lines
 */
function write(path, ...lines) {
  mkdirSync(dirname(`bundled/${path}`), { recursive: true });
  writeFileSync(`bundled/${path}`, `${lines.join("\n")}\n`);
}

/**
 * The module that registers a file. Its content is another, which is loaded only when needed.
 * @param {string} file
 */
const moduleOf = (file) => `${FOLDERS[parse(file).ext]}/${parse(file).name}.js`;

buildSync({
  absWorkingDir: process.cwd(),
  entryPoints: ["src/worker.js"],
  outdir: "engine",
  bundle: true,
  minify: true,
});
rmSync("bundled", { recursive: true, force: true });

const files = readdirSync("engine").filter((file) => parse(file).ext in FOLDERS);
for (const file of files) {
  const packed = gzipSync(readFileSync(`engine/${file}`), { level: 9 }).toString("base64");
  write(`content/${file}.js`, `export default "${packed}";`);
  write(
    moduleOf(file),
    'import { embed } from "../../src/assets.js";',
    `embed("${file}", () => import("../content/${file}.js"));`,
  );
}
write(
  "code/worker.js",
  'import { embedWorker } from "../../src/assets.js";',
  `embedWorker(${JSON.stringify(readFileSync("engine/worker.js", "utf8"))});`,
);

const games = new Map(Object.entries(EXACT_GAMES));
for (const variant of OTHER_VARIANTS) games.set(variant, new RegExp(`^${variant}\\b`));
for (const variant of SIZED_VARIANTS) {
  for (let pits = 1; pits <= MOST_PITS; pits++) {
    games.set(`${variant}-${pits}`, new RegExp(`^${variant}-(${pits}|any)\\b`));
  }
}
for (const [game, pattern] of games) {
  const imports = files
    .filter((it) => pattern.test(it))
    .map((it) => `import "../${moduleOf(it)}";`);
  write(`games/${game}.js`, ...imports, "export {};");
}
write("empty.d.ts", "export {};");

const engineFiles = files.filter((file) => file !== "rules.wasm");
const everything = [...engineFiles.map(moduleOf), "code/worker.js"].map(
  (it) => `import "./${it}";`,
);
write("index.js", ...everything, 'export * from "../src/core.js";');
write(
  "core.js",
  'import "./code/sower.js";',
  'import "./code/worker.js";',
  'export * from "../src/core.js";',
);
write("rules.js", 'import "./code/rules.js";', 'export * from "../src/game.js";');
write("folder.js", ...everything, 'import "./code/rules.js";');
