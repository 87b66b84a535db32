import assert from "node:assert/strict";
import { test } from "node:test";
import { useBoard } from "./harness.js";

const visit = useBoard();

const href = (lesson, name) =>
  lesson.page.getByRole("link", { name, exact: true }).first().getAttribute("href");

test("each link opens the depth and the pruning that its text assumes", async () => {
  const lesson = await visit("lesson.html");
  const visitor = await visit("");
  const cases = [
    ["the computer's", 2, false],
    ["the pruned tree", 2, true],
    ["depth 1", 1, false],
    ["the start of a full game", 1, true],
    ["depth 2", 2, false],
    ["position D", 1, false],
  ];
  for (const [name, depth, pruning] of cases) {
    await visitor.follow((await href(lesson, name)).split("#")[1]);
    await visitor.page.waitForURL(/^[^#]*#variant=\w+&\w+=\d+&(seeds=\d+&)?south/);
    assert.equal(await visitor.page.getByLabel("Look ahead").inputValue(), String(depth), name);
    assert.equal(await visitor.page.getByLabel("Show pruning").isChecked(), pruning, name);
  }
  assert.match(await href(lesson, "a short game"), /no_capture_limit=40/);
});

test("the explanation of a cut agrees with the numbers shown", async () => {
  const visitor = await visit(await href(await visit("lesson.html"), "the pruned tree"));
  const node = (name) => visitor.page.getByRole("button", { name });
  await visitor.sees("#tree", "now");
  assert.equal(await visitor.count("#tree button"), 12);
  assert.equal(await visitor.count("#tree .pruned"), 3);
  await node("pit 4, value at most 0").click();
  await visitor.sees(
    "#node-story",
    /pit 1 gives 0, so this position is worth at most 0\. South can already get 0.*skips 2 moves/,
  );
  assert.equal(await visitor.count("#tree .pruned.best"), 0);
  await visitor.page.getByLabel("Show pruning").uncheck();
  await visitor.sees("#node-story", "North takes the least of 0, −3, −3: −3, by pit 2.");
  await node("pit 4, value −3").click();
  assert.equal(await visitor.count("#tree button"), 9);

  await visitor.sees("#counts tr", /^21291/);
  await visitor.sees("#evaluation", /Store difference.*Network/);
  await visitor.page.getByLabel("Look ahead").fill("4");
  await visitor.page.locator("#counts tbody tr").nth(3).waitFor();
});

test("printed, the lesson has its diagrams and its answers", async () => {
  const lesson = await visit("lesson.html");
  const answer = lesson.page.getByRole("cell", { name: "29,092", includeHidden: true });
  await lesson.sees("figcaption", "Position A");
  assert.ok(await answer.isHidden());
  await lesson.page.emulateMedia({ media: "print" });
  await lesson.page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  assert.ok(await answer.isVisible());
  const captions = await lesson.page.locator("figcaption:visible").allInnerTexts();
  assert.deepEqual(
    captions.map((caption) => caption.slice(0, 10)),
    [..."ABCD"].map((name) => `Position ${name}`),
  );
  assert.equal(
    await lesson.page.getByRole("img").first().getAttribute("aria-label"),
    "South's pits 3, 1, 0, 3, store 5. North's pits 3, 1, 1, 0, store 5.",
  );
});
