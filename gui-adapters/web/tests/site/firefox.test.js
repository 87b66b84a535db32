// The site in Firefox, with Puppeteer: Playwright drives only its own build of that browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { findProgram } from "../harness.js";
import { host } from "../static-host.js";

test("a whole game in Firefox", async (t) => {
  const executablePath = findProgram("FIREFOX", "firefox-esr", "firefox");
  const server = await host(process.env.SOWER_SITE);
  t.after(() => server.stop());
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 90_000 });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.setDefaultTimeout(90_000);
  await page.setViewport({ width: 1280, height: 720 });
  await page.goto(`${server.url}#north=sower-clever`);
  await page.waitForSelector("#board .playable .bowl");
  await page.select("#speed", "instant");

  for (;;) {
    const next = await page.waitForSelector("#board .playable .bowl, #result:not([hidden])");
    if ((await next.evaluate(({ id }) => id)) === "result") break;
    await next.click();
  }
  assert.match(await page.$eval("#winner", (winner) => winner.textContent), /wins|draw/);
  assert.deepEqual(faults, []);
});
