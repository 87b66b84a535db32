import assert from "node:assert/strict";
import { test } from "node:test";
import { TWO_PEOPLE, useBoard } from "./harness.js";

const visit = useBoard();
const kiothi = (fen) => `#variant=kiothi&fen=${fen.replaceAll(" ", "+")}&${TWO_PEOPLE}`;
const RELAY = "0,0,0,0,0,0,0,0,0,3/0,1,7,0,0,0,6n,2,3,1n 10 11 s 0";

test("a new game is short first, and a link without a limit stays at 300", async () => {
  const visitor = await visit(`#variant=kiothi&${TWO_PEOPLE}`);
  assert.match(await visitor.link(), /no_capture_limit=300/);
  await visitor.press("New game");
  assert.ok(await visitor.page.getByRole("radio", { name: /^Short/ }).isChecked());
  await visitor.press("Start");
  await visitor.page.waitForURL(/no_capture_limit=40/);
  await visitor.press("New game");
  await visitor.page.getByRole("radio", { name: /^Full/ }).check();
  await visitor.press("Start");
  await visitor.page.waitForURL(/no_capture_limit=300/);
});

test("the count is shown, and then why the game ended", async () => {
  const visitor = await visit(
    `${kiothi("1,0,0,0,0,0,0,0,0,0/2,0,0,0,0,0,0,0,0,0 9 9 s 39")}&no_capture_limit=40`,
  );
  await visitor.sees("#limit", "39 of 40 moves without a capture");
  await visitor.play("s1");
  await visitor.reload();
  await visitor.sees("#result", /North wins.*40 moves went by without a capture/s);
});

test("the last seed is marked, with the reason that it captured nothing", async () => {
  const visitor = await visit("");
  const cases = [
    [RELAY, 10, "s1", "North's pit 10 opposite is nki"],
    ["0,0,0,0,0,0,0,0,0,2/0,0,0,0,5,0,0,0,0,0", 10, "n2", "the last seed fell on North's row"],
    ["1,0,0,0,0,0,0,0,0,0/0,0,0,0,0,0,0,0,5,0", 1, "s2", "the move never reached North's row"],
    ["1,0,0,0,0,0,0,0,0,11/0,0,0,0,0,0,0,0,0,0", 10, "s3", ""],
  ];
  for (const [fen, pit, landing, why] of cases) {
    await visitor.follow(`${kiothi(fen)}&moves=${pit}`);
    await visitor.page.locator(`[data-place="${landing}"] .pin`).first().waitFor();
    await visitor.sees(
      "#story",
      why ? new RegExp(`No capture: .*${why}\\.$`) : /captured 1\. It stopped/,
    );
  }
});

test("a relay is stepped lap by lap, with reduced motion", async () => {
  const visitor = await visit(kiothi(RELAY));
  await visitor.play("s10");
  const end = await visitor.counts();
  await visitor.press("Laps");
  assert.ok(RELAY.startsWith(await visitor.counts()));
  await visitor.press("Next lap");
  await visitor.sees(
    "#prompt",
    "Lap 1 of 2: 3 seeds from South's pit 10. The last falls in North's pit 3, so its 8",
  );
  assert.equal(await visitor.counts(), "0,0,0,0,0,0,0,0,0,0/1,2,8,0,0,0,6n,2,3,1n 10 11");
  await visitor.page.keyboard.press("ArrowRight");
  assert.equal(await visitor.counts(), end);
  await visitor.press("Next lap");
  await visitor.sees("#prompt", "North to move");
  await visitor.press("Laps");
  await visitor.sees("#prompt", "Before lap 1 of 2");
  await visitor.press("Skip");

  await visitor.press("Undo");
  await visitor.choose("Speed", "laps");
  await visitor.pit("s10").click();
  await visitor.sees("#prompt", "Lap 1 of 2");
});

test("setup advice starts from the lifted pit, marks its own pits and agrees with Values", async () => {
  const visitor = await visit(`#variant=kiothi&${TWO_PEOPLE}`);
  await visitor.press("Advice");
  await visitor.press("Values");
  await visitor.sees(".advised .tag", /\d/);
  const agrees = async () => {
    const value = await visitor.text(".advised .tag");
    assert.ok((await visitor.text("#advice-worth")).includes(`in seeds: about ${value},`));
  };
  await agrees();

  await visitor.page.locator(".playable:not(.advised) .bowl").first().click();
  const lifted = await visitor.text(".origin .number");
  await visitor.sees("#advice", `lift pit ${lifted}.`);
  const marks = await visitor.page.locator("#board .tag", { hasText: "put" }).evaluateAll((tags) =>
    tags.map((tag) => {
      const [own, bowl] = [tag, tag.parentElement].map((it) => it.getBoundingClientRect());
      const isInside = own.top >= bowl.top && own.bottom <= bowl.bottom;
      return {
        place: tag.parentElement.dataset.place,
        seeds: Number(tag.textContent.slice(4)),
        isInside,
      };
    }),
  );
  assert.ok(marks.every(({ isInside }) => isInside));
  await visitor.press("Place as advised");
  const advised = await visitor.counts();
  for (let seeds = 0; seeds < 6; seeds++) await visitor.press("Take one back");
  for (const { place, seeds } of marks) await visitor.pit(place).click({ clickCount: seeds });
  assert.equal(await visitor.counts(), advised);
  await visitor.press("Confirm");
  await visitor.sees("#prompt", "North sets up");
});

test("the editor keeps every nki tick, or says why it cannot", async () => {
  const visitor = await visit(`#variant=kiothi&${TWO_PEOPLE}`);
  await visitor.press("Position");
  for (const pit of [1, 6]) await visitor.page.getByLabel(`South's pit ${pit} is nki`).check();
  await visitor.press("Set position");
  await visitor.sees("#editor-problem", "South's pit 1 is ticked as nki, but has no seeds");
  await visitor.page.getByRole("spinbutton", { name: "South's pit 1", exact: true }).fill("2");
  await visitor.press("Set position");
  await visitor.sees("#prompt", "South to move");
  assert.equal(await visitor.counts(), "2n,0,0,0,0,6n,6,6,6,6/0,0,0,0,0,6,6,6,6,6 0 0");

  // The nki ring lies inside the rim, and that of a pit which can be played outside it.
  const rings = await visitor.pit("s6").evaluate((bowl) => {
    const [nki, playable] = ["::before", "::after"].map((part) => getComputedStyle(bowl, part));
    return [
      nki.borderTopColor,
      getComputedStyle(bowl).borderTopWidth,
      playable.boxShadow.includes("inset"),
    ];
  });
  assert.deepEqual(rings, ["rgb(111, 195, 238)", "0px", false]);
});
