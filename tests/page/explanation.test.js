// The page of an explanation.

import assert from "node:assert/strict";

import { lit, press, texts, visit } from "./visit.js";

visit("a step lights its facts, its rule and what follows", "steps#step=3", async (page) => {
  assert.equal(await page.textContent("#why"), "By “the 4 at r1c2”: r1c3 is white, so r1c1 is shaded.");
  assert.deepEqual([await lit(page, "target"), await lit(page, "reason")], [["r1c1"], ["r1c3"]]);
  assert.deepEqual(await lit(page, "scope"), ["r2c1", "r2c2", "r2c3"]);
  assert.equal(await page.locator(".shaded").count(), 5);
});

visit("a supposition is shown, and then taken back", "steps#step=5", async (page) => {
  assert.equal(await page.textContent("#moment"), "Step 5: suppose");
  assert.deepEqual(await lit(page, "undone"), ["r3c4", "r4c3", "r4c4"]);
  assert.equal(await page.locator(".shaded").count(), 7);
  await press(page, "ArrowRight");
  assert.deepEqual([await lit(page, "undone"), await lit(page, "target")], [[], ["r4c4"]]);
  assert.equal(await page.locator(".shaded").count(), 6);
});

visit("the puzzle comes first, and no later step is given away", "steps", async (page) => {
  assert.equal(await page.locator(".shaded").count(), 0);
  assert.deepEqual(await texts(page, "#steps li:visible"), []);
  await press(page, "End");
  await page.locator("#steps li").nth(1).click();
  assert.equal(await page.locator("#steps li:visible").count(), 2);
  assert.match(page.url(), /#step=2$/);
});
