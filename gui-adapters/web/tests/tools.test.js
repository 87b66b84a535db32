import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { test } from "node:test";
import { DESKTOP, PHONE, TWO_PEOPLE, serve, useBoard } from "./harness.js";

const visit = useBoard();
const MARKUP = "<img src=x class=planted>";

test("a board is typed into the editor, survives a reload, and gets advice", async () => {
  const visitor = await visit("/");
  const editor = visitor.page.locator("#editor");
  const field = (name) => editor.getByRole("spinbutton", { name });
  await visitor.press("Position");
  await visitor.press("Empty the board");
  const typed = { "South's pit 1": 1, "South's pit 4": 1, "North's pit 5": 9, "North's store": 7 };
  for (const [name, seeds] of Object.entries(typed)) await field(name).fill(String(seeds));
  await visitor.reload();
  assert.equal(await editor.getByLabel("FEN").inputValue(), "1,0,0,1,0,0/0,0,0,0,9,0 0 7 s");
  await visitor.press("Set and advise");
  await visitor.sees("#advice", "Pit 1 captures");
  assert.equal(await visitor.counts(), "1,0,0,1,0,0/0,0,0,0,9,0 0 7");
});

test("a pasted FEN sets the board's size, and a bad one is explained", async () => {
  const visitor = await visit("/");
  await visitor.press("Position");
  await visitor.page.getByLabel("FEN").fill("1,2/3");
  await visitor.sees("#editor-problem", "expected equal rows");
  await visitor.page.getByLabel("FEN").fill(" 1, 2, 3 / 4, 5, 6  7 8 N");
  await visitor.press("Set position");
  await visitor.sees("#prompt", "North is paused");
  assert.equal(await visitor.counts(), "1,2,3/4,5,6 7 8");
});

test("a saved record opens again, and names in a file stay text", async () => {
  const saver = await visit(`/#variant=avalanche&moves=1+3&${TWO_PEOPLE}`);
  await saver.press("Save & open");
  const [download] = await Promise.all([
    saver.page.waitForEvent("download"),
    saver.press("Save this game"),
  ]);
  const line = await readFile(await download.path(), "utf8");

  const opener = await visit("/");
  await opener.press("Save & open");
  const offer = (text) =>
    opener.page
      .getByLabel("Open a file")
      .setInputFiles({ name: "games.jsonl", mimeType: "text/plain", buffer: Buffer.from(text) });
  await offer("nonsense");
  await opener.sees("#share-problem", "line 1 is not a game record");
  await offer(line + line.replace("Person", MARKUP));
  await opener.sees("#record-games", MARKUP);
  await opener.press("Open");
  await opener.sees("#game-name", "Avalanche");
  assert.equal(await opener.counts(), await saver.counts());
});

test("a bad link is explained as text, over a board that works", async () => {
  const visitor = await visit(`/#variant=${encodeURIComponent(MARKUP)}`);
  await visitor.sees("#problem", MARKUP);
  await visitor.play("s3");
  await visitor.sees("#story", "extra turn");
});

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

test("a lesson link opens the tree, with pruning, counts and both evaluations", async () => {
  const lesson = await visit("/lesson");
  const answer = lesson.page.getByRole("cell", { name: "29,092", includeHidden: true });
  assert.ok(await answer.isHidden());
  await lesson.page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.ok(await answer.isVisible());

  const link = lesson.page.getByRole("link", { name: "the computer's" });
  const visitor = await visit(await link.getAttribute("href"));
  const nodes = visitor.page.locator("#tree button");
  await visitor.sees("#tree", "now");
  assert.equal(await nodes.count(), 12);
  assert.equal(await visitor.page.locator("#tree .pruned").count(), 3);
  const greedy = visitor.page.getByRole("button", { name: "pit 2, value −2, North to move" });
  await greedy.click();
  await visitor.sees("#node-story", "Alpha-beta skips 1 move");
  await greedy.click();
  assert.equal(await nodes.count(), 10);
  await visitor.sees("#counts tr", /^21291/);
  await visitor.sees("#evaluation", /Store difference.*Network/);
  await visitor.page.getByLabel("Look ahead").fill("4");
  await visitor.page.locator("#counts tbody tr").nth(3).waitFor();
});

test("each game's rules come with a move that does what its caption says", async () => {
  const visitor = await visit("/", { ...DESKTOP, reducedMotion: "reduce" });
  await visitor.press("Rules");
  const outcomes = { Kalah: "captured 7", Avalanche: "1 relay", Kiothi: "in a chain" };
  for (const [game, outcome] of Object.entries(outcomes)) {
    await visitor.press(game);
    await visitor.press("Show the move");
    await visitor.sees("#rules-caption", outcome);
  }
  await visitor.sees("#rules", /kee-OH-thee[^]*Meru[^]*Mount\s+Kenya[^]*to\s+place/);
});

test("the keyboard alone plays, and reduced motion waits for no animation", async () => {
  const visitor = await visit(`/#${TWO_PEOPLE}`, { ...DESKTOP, reducedMotion: "reduce" });
  const { keyboard, clock } = visitor.page;
  await clock.install({ time: 0 });
  await clock.pauseAt(600_000);
  const focused = () => visitor.page.evaluate(() => document.activeElement.ariaLabel ?? "");
  for (let tabs = 0; (await focused()) !== "South's pit 1, 4 seeds"; tabs++) {
    assert.ok(tabs < 20, "Tab never reaches the board");
    await keyboard.press("Tab");
  }
  for (const key of ["ArrowRight", "ArrowUp"]) await keyboard.press(key);
  assert.equal(await focused(), "North's pit 5, 4 seeds");
  for (const key of ["ArrowDown", "Enter"]) await keyboard.press(key);
  await visitor.sees("#prompt", "North to move");
  await keyboard.press("6");
  await visitor.sees("#prompt", "South to move");
  await keyboard.press("u");
  assert.equal(await visitor.counts(), "4,0,5,5,5,5/4,4,4,4,4,4 0 0");
});

test("every view passes the accessibility rules, and fits a phone", async () => {
  const axe = await readFile(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
  const link = `/#variant=kiothi&moves=8:1,1,3,12,15,20+7:2,4,4,9,13,15&${TWO_PEOPLE}`;
  const visitor = await visit(link, PHONE);
  await visitor.page.evaluate(axe);
  for (const view of ["Moves", "How it thinks", "New game", "Position", "Save & open", "Rules"]) {
    await visitor.press(view);
    if (view === "How it thinks") await visitor.sees("#node-story", "greatest");
    const faults = await visitor.page.evaluate(async (width) => {
      const { violations } = await window.axe.run();
      const boxes = [document.documentElement, ...document.querySelectorAll("dialog[open]")];
      return [
        ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        ...boxes.filter((box) => box.scrollWidth > width).map((box) => `${box.tagName} overflows`),
      ];
    }, PHONE.viewport.width);
    assert.deepEqual(faults, [], view);
    await visitor.page.keyboard.press("Escape");
  }
});
