// What only `sower serve` has: a guest engine, and a connection to lose.

import assert from "node:assert/strict";
import { test } from "node:test";
import { MARKUP, serve, useBoard } from "./harness.js";

const visit = useBoard();

test("an engine that dies is reported, and the game goes on", async (t) => {
  const script = `while read -r word rest; do case $word in
    ugi) echo "id name ${MARKUP}"; echo ugiok;; isready) echo readyok;; go|quit) exit 3;; esac; done`;
  const server = await serve("--engine", `sh -c '${script}'`);
  t.after(server.stop);
  const visitor = await visit(`${server.url}/#moves=1`);
  await visitor.sees("#problem", /engine ended.*Resume/);
  await visitor.sees("#seat-north", MARKUP);
  await visitor.choose("North's player", "sower");
  await visitor.press("Resume");
  await visitor.sees("#story", "North sowed");
});

test("the page waits for a server that is restarted", async (t) => {
  const first = await serve();
  t.after(first.stop);
  const visitor = await visit(first.url);
  await first.stop();
  await visitor.sees("#offline", "out of reach");
  await visitor.pit("s3").click();
  t.after((await serve("--port", new URL(first.url).port)).stop);
  await visitor.sees("#story", "extra turn");
  assert.ok(await visitor.page.locator("#offline").isHidden());
});

test("a server that is given other rules starts their game, and keeps the stored one", async (t) => {
  const first = await serve();
  t.after(first.stop);
  const visitor = await visit(`${first.url}/#moves=3`);
  await visitor.sees("#story", "extra turn");
  await visitor.page.close();
  await first.stop();
  t.after((await serve("--port", new URL(first.url).port, "--variant", "oware")).stop);
  const later = await visitor.openTab("");
  await later.sees("#game-name", "Oware");
  await later.press("Save & open");
  await later.sees("#stored-games", "Kalah");
});
