// Starts `sower serve` and Chromium, and gives each test a fresh page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { host } from "./static-host.js";

export const SOWER =
  process.env.SOWER ?? fileURLToPath(new URL("../../../target/debug/sower", import.meta.url));
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const phone = (width, height) => ({
  viewport: { width, height },
  hasTouch: true,
  isMobile: true,
});
export const PHONE = phone(375, 740);
export const KIOTHI_SETUPS = "8:1,1,3,12,15,20+7:2,4,4,9,13,15";
export const ANIMATED = { ...DESKTOP, reducedMotion: "no-preference" };
export const MARKUP = "<img src=x class=planted>";
export const TWO_PEOPLE = "south=person-wise&north=person-wise";

export async function serve(...flags) {
  const port = flags.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(SOWER, ["serve", "--no-open", ...port, ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exit = once(child, "exit");
  const { value: url } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  assert.ok(url, "sower serve printed no address");
  return { url, pid: child.pid, stop: () => (child.kill(), exit) };
}

/** The static site if SOWER_SITE names one, or else `sower serve`. */
export function startHost() {
  return process.env.SOWER_SITE ? host(process.env.SOWER_SITE) : serve();
}

/** The program that an environment variable names, or else the first of `names` on PATH. */
export function findProgram(variable, ...names) {
  const folders = process.env.PATH.split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? onPath.find(existsSync);
  assert.ok(found, `put ${names[0]} on PATH, or its path in ${variable}`);
  return found;
}

export function launch(...flags) {
  const quiet = ["background-networking", "component-update", "sync", "quic", "gpu"];
  const args = [...quiet.map((what) => `--disable-${what}`), ...flags];
  return chromium.launch({ executablePath: findProgram("CHROMIUM", "chromium"), args });
}

/** The engine's last line for these commands, to hold the page against. */
export function engineSays(flags, commands) {
  const output = execFileSync(SOWER, ["--strict", ...flags], { input: commands, encoding: "utf8" });
  return output.trim().split("\n").at(-1);
}

/** Shares a server and a browser among a file's tests, and returns a function that opens a page. Its address is relative to the board's. */
export function useBoard() {
  let server, browser;
  const visitors = [];
  before(async () => {
    server = await startHost();
    browser = await launch();
  });
  afterEach(async () => {
    const leaving = visitors.splice(0);
    for (const { page } of leaving) await page.context().close();
    assert.deepEqual(
      leaving.flatMap(({ faults }) => faults),
      [],
    );
  });
  after(async () => {
    await browser?.close();
    await server?.stop();
  });
  return async (address, device) => {
    visitors.push(await Visitor.open(browser, new URL(address, server.url).href, device));
    return visitors.at(-1);
  };
}

export class Visitor {
  /** Uncaught errors, and what the content security policy blocked. */
  faults = [];

  static async open(browser, url, device = DESKTOP) {
    // Animation costs much of a test's time, so only those that look at it ask for it.
    const options = { reducedMotion: "reduce", serviceWorkers: "block", ...device };
    return Visitor.#openIn(
      await browser.newContext(options),
      url,
      device.hasTouch ? "tap" : "click",
    );
  }

  /** Opens another tab of the same browser, at the board's address with this hash. */
  openTab(hash) {
    return Visitor.#openIn(
      this.page.context(),
      new URL(`./${hash}`, this.url).href,
      this.action,
      this.faults,
    );
  }

  static async #openIn(context, url, action, faults = []) {
    const page = await context.newPage();
    const visitor = Object.assign(new Visitor(), { page, url, action, faults });
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => visitor.faults.push(error.stack));
    page.on(
      "console",
      (line) => /Security Policy/.test(line.text()) && visitor.faults.push(line.text()),
    );
    await page.goto(url);
    await page.locator("#board .bowl, main h1").first().waitFor();
    return visitor;
  }

  /** Clicks a button, or on a phone taps it, unfolding the menu if it is there. */
  async press(name) {
    const folded = this.page.locator("#menu-rest").getByText(name, { exact: true });
    if ((await folded.count()) > 0 && (await folded.isHidden())) await this.press("More");
    const scope = this.page.locator("dialog[open], body:not(:has(dialog[open]))");
    await scope.getByRole("button", { name, exact: true })[this.action]();
  }

  pit(place) {
    return this.page.locator(`#board [data-place="${place}"] .bowl`);
  }

  /** Clicks a pit, and waits until the move has been shown. */
  async play(place) {
    await this.pit(place)[this.action]();
    await this.page.locator('#table[data-activity="idle"]').waitFor();
  }

  choose(label, option) {
    return this.page.getByLabel(label).selectOption(option);
  }

  sees(selector, text) {
    return this.page.locator(selector).filter({ hasText: text, visible: true }).first().waitFor();
  }

  text(selector) {
    return this.page.locator(selector).innerText();
  }

  count(selector) {
    return this.page.locator(selector).filter({ visible: true }).count();
  }

  /** Follows a link in the same tab. */
  follow(hash) {
    return this.page.evaluate((to) => (location.hash = to), hash);
  }

  /**
   * Taps the page's questions. The handle lists those `asked` from now on. The first `most` of one
   * kind are `held` back, until `release()`.
   */
  tapQuestions(kind, most = Infinity) {
    return this.page.evaluateHandle(
      ([kind, most]) => {
        const [asked, held] = [[], []];
        // One is the server's transport, and the other the static site's.
        for (const [owner, name] of [
          [WebSocket.prototype, "send"],
          [Worker.prototype, "postMessage"],
        ]) {
          const send = owner[name];
          owner[name] = function (message) {
            // A file's text goes to a worker too, and is no question.
            if (message.fileRules) return send.call(this, message);
            const question = JSON.parse(message.text ?? message);
            asked.push(question);
            if (question.ask === kind && most-- > 0) held.push(() => send.call(this, message));
            else send.call(this, message);
          };
        }
        return { asked, held, release: () => held.splice(0).forEach((send) => send()) };
      },
      [kind, most],
    );
  }

  /** Saves a record from the open dialog, and gives its text. */
  async save(button = "Save this game") {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFile(await download.path(), "utf8");
  }

  offerFile(text) {
    const file = { name: "games.jsonl", mimeType: "text/plain", buffer: Buffer.from(text) };
    return this.page.getByLabel("Open a file").setInputFiles(file);
  }

  async reload() {
    await this.page.reload();
    await this.pit("S").waitFor();
  }

  /** The counts drawn on the board, as the start of a FEN. */
  counts() {
    return this.page.evaluate(() => {
      const read = (selector) =>
        [...document.querySelectorAll(`#board ${selector}`)].map(
          (hollow) =>
            hollow.querySelector(":scope > .count").textContent +
            (hollow.matches(".nki") ? "n" : ""),
        );
      const rows = [".south", ".north"].map((side) => read(`${side}:not(.store)`));
      return `${rows.join("/")} ${read(".store").join(" ")}`;
    });
  }

  async link() {
    await this.press("Save & open");
    const link = await this.page.locator("#link").inputValue();
    await this.press("Close");
    return link;
  }
}
