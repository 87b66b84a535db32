// The JavaScript package in a browser.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { SEARCHES, summary } from "../../../javascript/tests/searches.js";
import { launch } from "../harness.js";
import { host } from "../static-host.js";

const PACKAGE = fileURLToPath(new URL("../../../javascript", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "sower-"));
let server, browser, page;

before(async () => {
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(PACKAGE, join(folder, "node_modules/sower-mancala"));
  const readme = readFileSync(join(PACKAGE, "README.md"), "utf8");
  writeFileSync(join(folder, "index.html"), /```html\n(.*?)```/s.exec(readme)[1]);
  [server, browser] = await Promise.all([host(folder), launch()]);
  page = await browser.newPage();
  page.setDefaultTimeout(90_000);
  await page.goto(server.url);
});

after(async () => {
  await browser?.close();
  server?.stop();
  rmSync(folder, { recursive: true });
});

/** A new engine's lines up to its move. `replies` has what to send on a line that starts so. */
function linesOf(commands, replies = {}) {
  const inPage = async ({ commands, replies }) => {
    const { RawEngine } = await import("./node_modules/sower-mancala/src/index.js");
    const lines = [];
    await new Promise((resolve, reject) => {
      const engine = new RawEngine(
        (line) => {
          lines.push(line);
          if (line.startsWith("bestmove")) engine.close();
          const cue = Object.keys(replies).find((start) => line.startsWith(start));
          if (cue) engine.send(replies[cue]);
        },
        (error) => (error ? reject(error) : resolve()),
      );
      engine.send(commands.join("\n"));
    });
    return lines;
  };
  return page.evaluate(inPage, { commands, replies });
}

test("the README's front end plays a whole game", async () => {
  const next = page.locator("#south button:enabled, #status:has-text('Game over')").first();
  while ((await next.getAttribute("id")) !== "status") {
    const before = await page.locator("body").innerText();
    await next.click();
    await page.waitForFunction((text) => document.body.innerText !== text, before);
  }
});

test("a search to a depth is the same as the native one", async () => {
  for (const { commands, expected } of SEARCHES) {
    assert.equal(summary(await linesOf(commands)), expected, `${commands}`);
  }
});

test("isready and stop are answered during a search, with no special headers", async () => {
  assert.equal(await page.evaluate(() => crossOriginIsolated), false);
  const commands = ["setoption name Variant value kiothi", "go infinite"];
  const lines = await linesOf(commands, { "info depth 3 ": "isready", readyok: "stop" });
  assert.ok(lines.includes("readyok"));
});
