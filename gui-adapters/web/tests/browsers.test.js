// Safari's engine, through its own WebDriver, and what older browsers are told.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { findProgram, startHost, useBoard } from "./harness.js";

const visit = useBoard();
const PATIENCE_MS = 90_000;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Starts WebKit on a display of its own, and gives a function that sends it a WebDriver command. */
async function startWebKit(t) {
  const port = await freePort();
  const command = [
    "--auto-servernum",
    findProgram("WEBKIT_DRIVER", "WebKitWebDriver"),
    `--port=${port}`,
  ];
  const driver = spawn(findProgram("XVFB_RUN", "xvfb-run"), command, {
    detached: true,
    stdio: "ignore",
    // With no GPU the compositor runs on Mesa's software driver, which crashes now and then.
    env: { ...process.env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
  });
  t.after(() => process.kill(-driver.pid));
  const send = async (path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, {
      method: body ? "POST" : "GET",
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${value?.error} ${value?.message}`);
    return value;
  };
  for (const deadline = Date.now() + PATIENCE_MS; !(await send("status").catch(() => null));) {
    assert.ok(Date.now() < deadline, "WebKitWebDriver does not answer");
    await setTimeout(100);
  }
  const { sessionId } = await send("session", {
    capabilities: { alwaysMatch: { timeouts: { implicit: PATIENCE_MS } } },
  });
  return (path, body) => send(`session/${sessionId}/${path}`, body);
}

test("a whole game and its review in WebKit, at a phone's width", async (t) => {
  const server = await startHost();
  t.after(() => server.stop());
  const send = await startWebKit(t);
  const find = async (value) =>
    `element/${Object.values(await send("element", { using: "css selector", value }))[0]}`;
  const press = async (selector) => send(`${await find(selector)}/click`, {});
  const run = (script) => send("execute/sync", { script, args: [] });
  const layout = () =>
    run(`scrollTo(0, 0);
      const boxes = ["#board .board", "#controls"].map((it) => document.querySelector(it).getBoundingClientRect());
      return boxes.map(({ height, bottom }) => ({ height, isInSight: bottom <= innerHeight }));`);

  await send("window/rect", { width: 450, height: 760 });
  await send("url", { url: `${server.url}#pits=4&seeds=3&north=sower-wise` });
  await find("#board.upright .playable .bowl");
  await run(`window.faults = [];
    addEventListener("error", ({ message }) => faults.push(message));
    addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));`);
  const before = await layout();
  assert.ok(
    before[0].height > 300 && before.every(({ isInSight }) => isInSight),
    JSON.stringify(before),
  );
  await press("#speed [value=fast]");

  for (;;) {
    const next = await find('[data-activity="idle"] .playable .bowl, #result:not([hidden])');
    if ((await send(`${next}/attribute/id`)) === "result") break;
    await send(`${next}/click`, {});
  }
  assert.match(await send(`${await find("#winner")}/text`), /wins|draw/);
  await press("#review-finished");
  await find("#review-opening:not([hidden])");
  assert.match(
    await send(`${await find('#judgement[aria-busy="false"]:not([hidden])')}/text`),
    /South\. .* Better: /,
  );
  assert.deepEqual(await layout(), before);
  assert.deepEqual(await run("return faults"), []);
});

test("no style is nested, which Safari 16.4 cannot read", async () => {
  const { page } = await visit("");
  const names = readdirSync(new URL("../page/css", import.meta.url));
  const nested = await page.evaluate(async (names) => {
    const within = ({ cssRules = [] }) => [...cssRules].flatMap((rule) => [rule, ...within(rule)]);
    const rules = [];
    for (const name of names) {
      const text = await (await fetch(`css/${name}`)).text();
      rules.push(...within(await new CSSStyleSheet().replace(text)));
    }
    return rules
      .filter((rule) => rule.selectorText && rule.cssRules.length > 0)
      .map((rule) => rule.selectorText);
  }, names);
  assert.deepEqual(nested, []);
});

test("a browser without the newest feature that the page needs is told which versions will do", async () => {
  const visitor = await visit("");
  assert.equal(await visitor.count("#old-browser"), 0);
  // An older browser takes a range query for one that it does not know.
  await visitor.page.route("**/base.css", async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replace(/\(width ?> ?0\)/, "(unknown)");
    await route.fulfill({ body, contentType: "text/css" });
  });
  await visitor.page.reload();
  await visitor.sees("#old-browser", /too old.*iOS 16\.4/s);
});
