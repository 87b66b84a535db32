// Pages built from the tarball, in Chromium.

import assert from "node:assert/strict";
import { cp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { launch } from "../../../web/tests/harness.js";
import { host } from "../../../web/tests/static-host.js";
import { BUNDLERS, esbuild, example, install, run, write } from "./projects.js";

const KALAH_FILES = ["kalah-6-4.sowbk", "kalah-6-effort.nn", "kalah-6.nn"];
const SPLITTING = BUNDLERS["esbuild with splitting"];
/** A script that shows the computer's first move of Oware, or why there is none. */
const firstMove = (entry, loading = {}) => `
  import { Engine } from "${entry}";
  Engine.start({ Variant: "oware" }, ${JSON.stringify(loading)})
    .then((engine) => engine.play({}, { depth: 4 }))
    .then(({ move }) => "move " + move, String)
    .then((text) => (globalThis.document ? document.body.append(text) : console.log(text)));`;

let root, browser;

before(async () => ([root, browser] = await Promise.all([install(), launch()])));
after(() => Promise.all([browser?.close(), root && rm(root, { recursive: true })]));

async function build(context, bundler, ...source) {
  await write(root, ...source);
  const server = await bundler(root);
  context.after(() => server.stop());
  return server;
}

async function open(context, { url }) {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  context.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  page.setDefaultTimeout(90_000);
  await page.goto(url);
  return page;
}

const shown = (page) => page.locator("body", { hasText: /\S/ }).innerText();

/** The package's files whose content is in a build, under whatever name. */
async function filesIn(folder) {
  const scripts = (await readdir(folder, { recursive: true })).filter((it) => it.endsWith(".js"));
  const built = (await Promise.all(scripts.map((it) => readFile(join(folder, it))))).join();
  const contents = join(root, "node_modules/sower-mancala/bundled/content");
  const found = [];
  for (const name of await readdir(contents)) {
    const sample = (await readFile(join(contents, name), "utf8")).slice(1000, 1100);
    if (built.includes(sample)) found.push(name.replace(/\.js$/, ""));
  }
  return found.sort();
}

for (const [name, bundler] of Object.entries(BUNDLERS)) {
  test(`${name}: the main entry point plays any game`, async (context) => {
    const server = await build(context, bundler, firstMove("sower-mancala"));
    assert.match(await shown(await open(context, server)), /^move [1-6]$/);
  });

  test(`${name}: the README's page plays Kalah, and ships no other game`, async (context) => {
    const server = await build(context, bundler, await example(root, "js", "games/kalah-6-4"));
    const page = await open(context, server);
    await page.getByText("Moves:").waitFor();
    await page.keyboard.press("1");
    await page.getByText(/Moves: 1 [1-6]/).waitFor();
    if (!server.folder) return;
    assert.deepEqual(await filesIn(server.folder), [...KALAH_FILES, "rules.wasm", "sower.wasm"]);
  });
}

for (const name of ["Vite 7 dev", "Vite 8 build"]) {
  test(`${name}: the README's page for no bundler plays too`, async (context) => {
    const server = await build(context, BUNDLERS[name], "", await example(root, "html", "Engine"));
    const page = await open(context, server);
    await page.locator("#south button").first().click();
    await page.locator("#north button", { hasText: /^0$/ }).first().waitFor();
  });
}

test("a page of the rules alone has no engine and no worker", async (context) => {
  const source = `import { Game, loadRules } from "sower-mancala/rules";
    loadRules().then(() => document.body.append(new Game({ Pits: 2 }).play(1).fen));`;
  const server = await build(context, BUNDLERS.esbuild, source);
  const page = await open(context, server);
  assert.equal(await shown(page), "0,5/5,5 1 0 n");
  assert.deepEqual(page.workers(), []);
  assert.deepEqual(await filesIn(server.folder), ["rules.wasm"]);
});

test("a bundle for Node plays, away from node_modules", async () => {
  await write(root, firstMove("sower-mancala"));
  const script = join(await esbuild(root, "--platform=node"), "index.js");
  const running = run(process.execPath, ["-"], { cwd: tmpdir() });
  running.child.stdin.end(await readFile(script));
  assert.match((await running).stdout, /^move [1-6]\n$/);
});

test("a network that the page was built without is named, with its import", async (context) => {
  const server = await build(context, SPLITTING, firstMove("sower-mancala/core"));
  const text = await shown(await open(context, server));
  assert.match(text, /^RefusedError: the network oware.nn .*built without it/);
  const mended = /import ".*"/.exec(text)[0] + firstMove("sower-mancala/core");
  const page = await open(context, await build(context, SPLITTING, mended));
  assert.match(await shown(page), /^move/);
});

test("a part of the build that cannot be fetched is named, with the remedy", async (context) => {
  const server = await build(context, SPLITTING, firstMove("sower-mancala"));
  server.missing = /^oware/;
  const text = await shown(await open(context, server));
  assert.match(text, new RegExp(`oware.nn cannot be loaded: .*${server.url}oware.*\`assets\``));
});

test("under a policy that forbids the worker, the error's remedy works", async (context) => {
  const policy = `default-src 'self' 'wasm-unsafe-eval'`;
  const guarded = async (loading) => {
    const server = await build(context, SPLITTING, firstMove("sower-mancala/core", loading));
    const html = join(server.folder, "index.html");
    const tag = `<meta http-equiv="Content-Security-Policy" content="${policy}"><body>`;
    await writeFile(html, (await readFile(html, "utf8")).replace("<body>", tag));
    const engine = join(root, "node_modules/sower-mancala/engine");
    await cp(engine, join(server.folder, "copy"), { recursive: true });
    return shown(await open(context, server));
  };
  assert.match(await guarded(), /^EngineTerminatedError.*from blob:.*worker-src blob:.*`assets`/);
  assert.match(await guarded({ assets: "copy" }), /^move/);
  assert.match(await guarded({ assets: "typo" }), /from http:\S+\/typo\/worker.js.*`assets`/);
});

test("the assets may be on another origin", async (context) => {
  const other = await host(join(root, "node_modules/sower-mancala/engine"));
  context.after(() => other.stop());
  other.headers = { "access-control-allow-origin": "*" };
  const source = firstMove("sower-mancala/core", { assets: other.url });
  const page = await open(context, await build(context, SPLITTING, source));
  assert.match(await shown(page), /^move/);
  assert.deepEqual(other.pathsSent, ["worker.js", "sower.wasm", "oware.nn"]);
});
