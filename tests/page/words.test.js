// The page speaks of the model's variables, and of the engine's only on request.

import assert from "node:assert/strict";

import { caption, lit, press, texts, visit } from "./visit.js";

const ofAPart = (text) => text.includes("(in “one loop”)");

visit("auxiliary variables show only among the raw steps", "pearls#node=0", async (page) => {
  const folded = await texts(page, "#steps .words");
  assert.ok(folded.some((text) => /^a line joins r\dc\d and r\dc\d: the pearl/.test(text)), folded.join("\n"));
  assert.deepEqual(folded.filter(ofAPart), []);

  await Promise.all([page.waitForEvent("load"), press(page, "r")]);
  assert.equal(await page.getAttribute("#raw", "aria-pressed"), "true");
  assert.ok((await texts(page, "#steps .words")).some(ofAPart));
  await press(page, "ArrowLeft");
  await page.waitForURL(/#step=\d+&raw$/);

  await Promise.all([page.waitForEvent("load"), page.click("#raw")]);
  assert.deepEqual(await texts(page, "#steps .words"), folded);
});

visit("a model without auxiliary variables has no raw steps", "sudoku#step=3&raw", async (page) => {
  assert.ok(await page.isHidden("#raw"));
});

visit("an argument lights its own lines, and not its whole rule", "pearls#step=0", async (page) => {
  await page.locator("#steps li", { hasText: "neither forks nor ends" }).first().click();
  assert.match(await caption(page), /: one loop \(a loop neither forks nor ends\), since /);
  assert.equal((await lit(page, "target")).length, 1);
  assert.ok([1, 2, 3].includes((await lit(page, "reason")).length));
  assert.deepEqual(await lit(page, "scope"), []);
});
