import assert from "node:assert/strict";

import { caption, lit, press, saved, texts, variable, visit } from "./visit.js";

const count = (page, selector) => page.locator(selector).count();

visit("queens stand on a board, and a crossed square says why", "chessboard", async (page) => {
  assert.equal(await page.textContent("#title"), "Four queens");
  await press(page, "End");
  const rows = await page.locator(".place:has(.value)").evaluateAll((places) => places.map(({ dataset }) => dataset.value));
  assert.ok(["1302", "2031"].includes(rows.join("")));
  assert.deepEqual(await texts(page, ".value"), Array(4).fill("♛"));
  await variable(page, "queen[3]").locator(".removed").first().click();
  assert.match(await caption(page), /^queen\[3\] [≠=] \d: the /);
});

for (const [name, length] of [["links", 8], ["sides", 12]]) {
  visit(`a loop is drawn unasked: ${name}`, `${name}#step=0`, async (page) => {
    assert.equal(await count(page, ".strand"), 0);
    await press(page, "End");
    assert.equal(await count(page, ".strand"), length);
    const line = page.locator(".variable:has(.strand)").first();
    await line.dispatchEvent("click");
    assert.ok((await caption(page)).startsWith(`${await line.locator("title").textContent()} = true: `));
  });
}

visit("a graph, a tour, a coloured shape and a piece share the board", "medley", async (page) => {
  await press(page, "End");
  assert.deepEqual([await count(page, ".graph"), await count(page, ".graph .tinted"), await count(page, ".graph .strand")], [1, 3, 2]);
  assert.deepEqual([await count(page, ".move"), await count(page, ".grid .tinted")], [4, 2]);
  assert.deepEqual((await texts(page, ".inside text")).filter((text) => /^[IJ]$/.test(text)), ["I"]);
});

visit("a variant has its marks, and each lights up with its rule", "variants", async (page) => {
  const marks = ["line", "thermometer", "arrow", "white-dot", "black-dot", "outside"];
  for (const mark of marks) assert.equal(await count(page, `.${mark}-mark`), 1, mark);
  assert.deepEqual([await count(page, ".cage"), await texts(page, ".outside")], [0, ["5"]]);
  await page.click("#rules-tab");
  await page.locator("#rules tr", { hasText: "thermometer" }).locator("[data-count$=removals]").click();
  assert.match(await caption(page), /thermometer/);
  assert.deepEqual([await count(page, ".mark.lit"), await count(page, ".thermometer-mark.lit")], [1, 1]);
});

visit("tasks become a Gantt chart in which no two blocks of a machine overlap", "shop", async (page) => {
  await press(page, "s");
  const blocks = await page.locator(".block").evaluateAll((all) => all.map((block) => block.getBBox()).map(({ x, y, width }) => [y, x, width]));
  blocks.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  assert.deepEqual([blocks.length, await count(page, ".window")], [12, 0]);
  assert.ok(blocks.slice(1).every(([y, x], at) => y > blocks[at][0] || x > blocks[at][1] + blocks[at][2] - 0.1));
  assert.deepEqual(await texts(page, ".lane-name"), ["machine 0", "machine 1", "machine 2"]);
});

visit("a trace of decisions has its givens", "givens", async (page) => {
  assert.equal(await count(page, ".by-given"), 21);
  await press(page, "End");
  assert.deepEqual([await count(page, ".by-given"), await count(page, ".value"), await lit(page, "failed")], [21, 81, []]);
});

visit("a model's text stays text in every mark and view", "marks", async (page) => {
  await press(page, "End");
  await page.click("#rules-tab");
  assert.match(await page.title(), /^<\/script><!--<img/);
  assert.equal(await count(page, "img"), 0);
  const board = await saved(page, "#save-board");
  assert.deepEqual(board.tags, ["circle", "g", "path", "rect", "text", "title"]);
  assert.ok(board.texts.filter((text) => text.startsWith("</scrip")).length >= 10);
});
