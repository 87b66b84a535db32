// What only the static site has: a cache, versions, and an engine that has to be fetched.

import assert from "node:assert/strict";
import {
  appendFileSync,
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { createHash } from "node:crypto";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { DESKTOP, Visitor, launch } from "../harness.js";
import { host } from "../static-host.js";

const SITE = process.env.SOWER_SITE;
const CACHED = { ...DESKTOP, serviceWorkers: "allow" };
const KALAH_NETWORKS = ["kalah-6.nn"];

async function start(t, launching = launch()) {
  const [server, browser] = await Promise.all([host(SITE), launching]);
  t.after(() => (server.stop(), browser.close()));
  return { server, visit: (hash, device) => Visitor.open(browser, server.url + hash, device) };
}

async function playToTheEnd(visitor) {
  await visitor.choose("Speed", "instant");
  const next = visitor.page.locator("#board .playable .bowl, #result:not([hidden])").first();
  while ((await next.getAttribute("id")) !== "result") await next.click();
  assert.match(await visitor.text("#winner"), /wins|draw/);
  assert.deepEqual(visitor.faults, []);
}

const isCached = ({ page }) => page.waitForFunction(() => navigator.serviceWorker.controller);

const networksIn = (paths) =>
  [...new Set(paths.map((path) => basename(path)))].filter((name) => name.endsWith(".nn")).sort();

const booksIn = (paths) =>
  [...new Set(paths.map((path) => basename(path)))].filter((name) => name.endsWith(".sowbk"));

const cachedNetworks = async ({ page }) =>
  networksIn(
    await page.evaluate(async () => {
      const requests = await (await caches.open((await caches.keys())[0])).keys();
      return requests.map(({ url }) => url);
    }),
  );

/** The service worker tells nobody when it has cached a file. */
async function hasCached(visitor, networks) {
  const deadline = Date.now() + 90_000;
  while ((await cachedNetworks(visitor)).length < networks.length && Date.now() < deadline) {
    await setTimeout(100);
  }
  assert.deepEqual(await cachedNetworks(visitor), networks);
}

async function goOffline(server, visitor) {
  server.stop();
  await visitor.page.context().setOffline(true);
  await visitor.reload();
}

/** The computer makes South's first move. */
async function startsGame(visitor, rules, name) {
  await visitor.follow(`#${rules}&south=sower-clever&north=person-wise`);
  await visitor.sees("#game-name", name);
  await visitor.sees("#prompt", "North");
  assert.equal(await visitor.count("#problem"), 0);
}

test("one small visit is enough to play Kalah with the network off", async (t) => {
  const { server, visit } = await start(t);
  const visitor = await visit("#moves=1&north=sower-clever", CACHED);
  await visitor.sees("#story", "North sowed");
  await isCached(visitor);
  assert.ok(server.bytesSent <= 1_250_000, `${server.bytesSent} bytes`);
  t.diagnostic(`the first visit took ${server.bytesSent} bytes`);
  await hasCached(visitor, KALAH_NETWORKS);
  assert.deepEqual(networksIn(server.pathsSent), KALAH_NETWORKS);
  assert.deepEqual(booksIn(server.pathsSent), []);

  await goOffline(server, visitor);
  await playToTheEnd(visitor);
  await visitor.page.goto(`${server.url}lesson.html`);
  await visitor.sees("main summary", "Show the answers");
});

test("books and effort networks are fetched when needed, and play goes on without them", async (t) => {
  const { server, visit } = await start(t);
  const visitor = await visit("#south=person-wise&north=person-wise");
  await visitor.press("Values");
  await visitor.sees('[data-place="s3"] .tag', "+8✓");
  assert.deepEqual(booksIn(server.pathsSent), ["kalah-6-4.sowbk"]);
  assert.deepEqual(networksIn(server.pathsSent), ["kalah-6-effort.nn", "kalah-6.nn"]);
  server.missing = /(\.sowbk|-effort\.nn)$/;
  for (const variant of ["avalanche", "mangala"]) {
    await visitor.follow(`#variant=${variant}&moves=1&north=sower-wise`);
    await visitor.sees("#game-name", variant === "mangala" ? "Mangala" : "Avalanche");
    await visitor.sees("#story", "North sowed");
    assert.equal(await visitor.count("#problem"), 0);
  }
});

test("a second visit is enough to play every game with the network off", async (t) => {
  const { server, visit } = await start(t);
  const visitor = await visit("", CACHED);
  await isCached(visitor);
  await visitor.reload();
  await hasCached(visitor, networksIn(readdirSync(join(SITE, "javascript/engine"))));

  await goOffline(server, visitor);
  await startsGame(visitor, "variant=avalanche", "Avalanche");
  await startsGame(visitor, "variant=kiothi", "Kiothi");
  await startsGame(visitor, "variant=oware", "Oware");
  await startsGame(visitor, "pits=5&no_captures=1", "no captures");
});

test("a game that is played on the first visit works with the network off", async (t) => {
  const { server, visit } = await start(t);
  const visitor = await visit("#variant=kiothi&south=sower-clever&north=person-wise", CACHED);
  await visitor.sees("#prompt", "North");
  await isCached(visitor);
  const fetched = networksIn(server.pathsSent);
  assert.ok(fetched.length > KALAH_NETWORKS.length, `${fetched}`);
  await hasCached(visitor, fetched);

  await goOffline(server, visitor);
  await visitor.choose("North's player", "sower");
  await visitor.sees("#moves button", "Move 2, North");
  assert.equal(await visitor.count("#problem"), 0);
});

test("with storage full, a network that is fetched is used", async (t) => {
  const { server, visit } = await start(t);
  const visitor = await visit("", CACHED);
  await isCached(visitor);
  const session = await visitor.page.context().newCDPSession(visitor.page);
  const { origin } = new URL(server.url);
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await visitor.follow("#variant=oware&south=sower-clever&north=person-wise");
  await visitor.sees("#prompt, #problem", /North|cannot/);
  assert.equal(await visitor.count("#problem"), 0);
  assert.deepEqual(await cachedNetworks(visitor), KALAH_NETWORKS);
});

test("offline, a game whose network is missing says so, and what still works", async (t) => {
  const { server, visit } = await start(t);
  const visitor = await visit("#moves=1&north=sower-clever", CACHED);
  await visitor.sees("#story", "North sowed");
  await isCached(visitor);
  await hasCached(visitor, KALAH_NETWORKS);

  await goOffline(server, visitor);
  await visitor.follow("#variant=oware&moves=1&north=sower-clever");
  await visitor.sees(
    "#problem",
    /You are offline.*Two people can still play any game, and the computer can play the usual Kalah\./,
  );
  await visitor.choose("North's player", "person");
  await visitor.play("n1");
  await visitor.sees("#story", "North sowed");
});

test("it can be installed", async (t) => {
  const { page } = await (await start(t)).visit("");
  const session = await page.context().newCDPSession(page);
  const { url, errors, data } = await session.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  const { display, icons } = JSON.parse(data);
  assert.equal(display, "standalone");
  for (const { src, sizes } of icons) {
    const png = await (await page.request.get(new URL(src, url).href)).body();
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes);
  }
});

test("a new version replaces the cached one, and the game goes on", async (t) => {
  const { server, visit } = await start(t);
  const visitor = await visit("#moves=3+6&south=person-wise&north=person-wise", CACHED);
  await visitor.play("n1");
  const counts = await visitor.counts();
  await isCached(visitor);

  const next = mkdtempSync(join(tmpdir(), "sower-"));
  t.after(() => rmSync(next, { recursive: true }));
  cpSync(SITE, next, { recursive: true });
  const [script, worker] = [join(next, "js/main.js"), join(next, "service-worker.js")];
  const hash = () => createHash("sha256").update(readFileSync(script)).digest("base64");
  const before = hash();
  appendFileSync(script, 'document.body.dataset.version = "2";');
  const listing = readFileSync(worker, "utf8").replace(before, hash());
  writeFileSync(worker, listing.replace('"version": "', '"version": "2'));
  server.folder = next;

  await visitor.page.reload();
  await visitor.page.locator('body[data-version="2"]').waitFor();
  await visitor.pit("S").waitFor();
  assert.equal(await visitor.counts(), counts);
  assert.equal((await visitor.page.evaluate(() => caches.keys())).length, 1);
});

test("a network that cannot be fetched is named, and can be tried again", async (t) => {
  const { server, visit } = await start(t);
  server.missing = /\.nn$/;
  const visitor = await visit("#moves=1&north=sower-clever");
  await visitor.sees("#problem", /kalah-6.nn cannot be loaded.*404/);
  assert.equal(await visitor.counts(), "0,5,5,5,5,4/4,4,4,4,4,4 0 0");
  server.missing = null;
  await visitor.press("Resume");
  await visitor.sees("#story", "North sowed");
});

test("an engine that cannot be fetched is waited for", async (t) => {
  const { server, visit } = await start(t);
  const visitor = await visit("#moves=1&north=person-wise");
  server.missing = /\.wasm$/;
  await visitor.page.reload();
  await visitor.sees("#offline", /cannot start.*404.*safe/);
  server.missing = null;
  await visitor.pit("S").waitFor();
  assert.equal(await visitor.counts(), "0,5,5,5,5,4/4,4,4,4,4,4 0 0");
});

test("memory that cannot be had is named, and the game is kept", async (t) => {
  const sixteenMebibytes = launch("--js-flags=--wasm-max-mem-pages=256");
  const visitor = await (await start(t, sixteenMebibytes)).visit("#moves=1&north=sower-wise");
  await visitor.sees("#problem", /memory/);
  assert.equal(await visitor.counts(), "0,5,5,5,5,4/4,4,4,4,4,4 0 0");
});
