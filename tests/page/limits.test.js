import assert from "node:assert/strict";

import { caption, lit, press, texts, visit } from "./visit.js";

const treeBytes = (page) => page.locator(".tree").evaluate((tree) => tree.outerHTML.length);

visit("a trace 100,000 deep opens, to its last node", "deep", async (page) => {
  await press(page, "End");
  assert.match(await page.textContent("#moment"), /depth 100,000$/);
  await press(page, "ArrowLeft", "0", "h");
  assert.match(await caption(page), /^b\[99999\] = \w+: decided$/);
  assert.deepEqual(await lit(page, "target"), ["b[99999]"]);
  assert.ok((await treeBytes(page)) < 50_000);
  await page.click("#sheet-back");
  assert.equal(await page.textContent("#sheet"), "99,801–99,900 of 100,000");
});

visit("of 100,000 nodes, only what can be seen is drawn", "large#node=50000", async (page) => {
  assert.match(await page.textContent("#summary"), /100,000 nodes/);
  assert.equal(await page.isVisible("#notices"), false);
  assert.ok((await treeBytes(page)) < 50_000);
  await press(page, "o", "0");
  assert.ok((await treeBytes(page)) < 1_000_000);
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
