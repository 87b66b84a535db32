// The static site on a slow device: node bench/site.js FOLDER
// With Chromium's CPU throttled four times, it times a first visit and the frames of a long think.

import { launch, PHONE } from "../tests/harness.js";
import { host } from "../tests/static-host.js";

const [server, browser] = await Promise.all([host(process.argv[2]), launch()]);

for (let run = 0; run < 5; run++) {
  const page = await browser.newPage(PHONE);
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.addInitScript(() => {
    window.playable = new Promise((resolve) => {
      const look = () => document.querySelector("#board .playable") && resolve(performance.now());
      new MutationObserver(look).observe(document, {
        subtree: true,
        attributes: true,
        childList: true,
      });
    });
  });
  await page.goto(`${server.url}#seeds=6&north=sower-wise`);
  const playable = await page.evaluate(() => window.playable);

  await page.locator('#board [data-place="s2"] .bowl').tap();
  await page.locator('#table[data-activity="thinking"]').waitFor();
  const gaps = await page.evaluate(async () => {
    const times = [];
    while (document.querySelector('#table[data-activity="thinking"]')) {
      times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, index) => time - times[index]);
  });
  const rate = (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap);
  console.log(
    `playable after ${playable.toFixed(0)} ms; while the computer thinks, ` +
      `${rate.toFixed(0)} frames a second, the longest ${Math.max(...gaps).toFixed(0)} ms`,
  );
  await page.close();
}
await browser.close();
server.stop();
