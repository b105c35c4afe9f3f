import assert from "node:assert/strict";

import { caption, lit, press, texts, variable, visit } from "./visit.js";

const treeBytes = (page) => page.locator(".tree").evaluate((tree) => tree.outerHTML.length);

visit("a trace 100,000 deep opens, to its last node", "deep", async (page) => {
  await press(page, "End");
  assert.match(await page.textContent("#moment"), /depth 100,000$/);
  await press(page, "ArrowLeft", "0", "h");
  assert.match(await caption(page), /^b\[99999\] = \w+: decided$/);
  assert.deepEqual(await lit(page, "target"), ["b[99999]"]);
  assert.ok((await treeBytes(page)) < 50_000);
  await page.click("#sheet-back");
  assert.equal(await page.textContent("#sheet"), "99,969–99,984 of 100,000");
});

visit("of 100,000 nodes, only what can be seen is drawn", "large#node=50000", async (page) => {
  assert.match(await page.textContent("#summary"), /100,000 nodes/);
  assert.equal(await page.isVisible("#notices"), false);
  assert.ok((await treeBytes(page)) < 50_000);
  await press(page, "o", "0");
  assert.ok((await treeBytes(page)) < 1_000_000);
});

visit("a 49×49 grid spells out only the cell in question, and can be enlarged", "giant#node=0", async (page) => {
  const open = await page.locator(".variable:has(.specks) > title").last().textContent();
  await variable(page, open).click();
  assert.equal(await variable(page, open).locator(".candidate").count(), 49);
  assert.ok((await page.locator(".candidate").count()) <= 2 * 49);
  await press(page, "]", "]", "]");
  const [cell, pane] = [await variable(page, open).boundingBox(), await page.locator("#board").boundingBox()];
  assert.ok(cell.width > 80 && cell.x > pane.x && cell.x + cell.width < pane.x + pane.width);
  await variable(page, open).locator(".removed").first().click();
  assert.match(await caption(page), new RegExp(`^${open} ≠ `));
});

visit("among 30,000 variables, the board follows the step and adds its reason", "sprawling#node=0", async (page) => {
  await page.click("#rules-tab");
  await page.locator("#rules tr", { hasText: "apart" }).locator("[data-count$=removals]").click();
  const [, target, reason] = /^(\S+) ≠ 1: apart, since (\S+) = 1$/.exec(await caption(page));
  assert.deepEqual([await lit(page, "target"), await lit(page, "reason")], [[target], [reason]]);
  assert.ok((await page.locator(".variable").count()) < 30);
});

visit("a trace of decisions has its tree and solutions, and says what it lacks", "decisions", async (page) => {
  assert.match(await page.innerText("#notices"), /decisions only/);
  assert.match(await page.textContent("#summary"), /4 solutions/);
  await press(page, "s");
  const solutions = ["135024", "251403", "304152", "420531"];
  assert.ok(solutions.includes((await texts(page, ".only")).join("")));
});

visit("a trace that breaks off before its first node says so", "empty", async (page) => {
  assert.match(await page.innerText("#notices"), /breaks off[^]*no node/);
  assert.equal(await page.isVisible("#panes"), false);
});
