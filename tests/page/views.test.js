import assert from "node:assert/strict";

import { caption, isInSight, lit, press, saved, texts, variable, visit } from "./visit.js";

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
    const cells = (await line.locator("title").textContent()).match(/r\d+c\d+/g);
    assert.match(await caption(page), new RegExp(`^a line (joins|runs [a-z ]+) ${cells.join(" and ")}: `));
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

visit("a task is drawn only on the machine that does it, and each stop leads on", "choices", async (page) => {
  assert.deepEqual([await count(page, ".block"), await count(page, ".window")], [0, 4]);
  await press(page, "s");
  assert.deepEqual([await count(page, ".block"), await count(page, ".window"), await count(page, ".strand.move")], [2, 0, 3]);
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
  assert.deepEqual([await count(page, ".wall-mark"), await count(page, ".white-dot-mark .black-dot")], [1, 1]);
  const board = await saved(page, "#save-board");
  assert.deepEqual(board.tags, ["circle", "g", "path", "rect", "text", "title"]);
  assert.ok(board.texts.filter((text) => text.startsWith("</scrip")).length >= 10);
});

const selected = async (page) => (await page.textContent("#story h3")).split(" can be")[0];

visit("where lines run over cells, a click selects the cell, or the line on its edge", "loop-and-cells", async (page) => {
  await press(page, "End");
  const { x, y, width, height } = await variable(page, "shaded.r2c1").locator(".ground").boundingBox();
  for (const [across, down, name] of [[0.5, 0.5, "shaded.r2c1"], [0.5, 0.25, "shaded.r2c1"], [0.75, 0.5, "shaded.r2c1"], [0.5, 1, "r2c1–r3c1"], [1, 0.5, "r2c1–r2c2"]]) {
    await page.mouse.click(x + across * width, y + down * height);
    assert.equal(await selected(page), name);
  }
});

visit("a value that follows from a clue is not called given, and a region gives the board its size", "bridges", async (page) => {
  await press(page, "End");
  assert.deepEqual([await lit(page, "by-given"), await lit(page, "by-change")], [["down"], ["across"]]);
  assert.equal((await texts(page, ".ruler")).join(""), "1234512345");
});

for (const colorScheme of ["light", "dark"]) {
  /** How light an element's fill is, from 0 to 255. */
  const lightness = (page, selector) =>
    page.locator(selector).first().evaluate((element) => Number(getComputedStyle(element).fill.match(/\d+/g)[1]));

  visit(`a black pearl is black and filled, and a white one is not: ${colorScheme}`, "loop-and-cells", async (page) => {
    await page.emulateMedia({ colorScheme });
    const [black, white, ground] = await Promise.all([".black-dot", ".white-dot", ".plain > .ground"].map((part) => lightness(page, part)));
    assert.ok(black < 60 && white > 200 && white === ground, `${[black, white, ground]}`);
  });

  visit(`black cells are black, with their clues in white: ${colorScheme}`, "crossword#step=0", async (page) => {
    await page.emulateMedia({ colorScheme });
    const [black, clue, ground] = await Promise.all([".black-cells", ".outside", ".ground"].map((part) => lightness(page, part)));
    assert.ok(black < 60 && clue > 200 && ground > 200, `${[black, clue, ground]}`);
  });
}

visit("a task that may end beyond the axis has an arrowhead, until it cannot", "shop#step=0", async (page) => {
  assert.equal(await count(page, ".beyond"), 12);
  assert.match(await page.textContent(".note"), /may end after \d+/);
  await press(page, "s");
  assert.equal(await count(page, ".beyond"), 0);
});

visit("a chart says how many tasks it lacks, and that it goes on below", "busy", async (page) => {
  assert.match(await page.textContent(".note"), /^11 tasks not drawn/);
  await page.locator("#board").evaluate((pane) => pane.scrollTo(0, 0));
  assert.ok(await isInSight(page.locator("#board.more-below")));
  await page.locator("#board").evaluate((pane) => pane.scrollTo(0, pane.scrollHeight));
  await page.waitForSelector("#board.more-above:not(.more-below)");
});

visit("a layer takes the place of the cells, and a step lights a variable's cell on either", "islands", async (page) => {
  const cells = () => texts(page, ".grid .variable:has(> .ground) > title");
  const box = (selector) => page.locator(selector).boundingBox();
  await press(page, "End");
  await page.locator(".grid .variable:has(.shaded)").filter({ hasText: "sea.r2c2" }).click();
  assert.deepEqual([await cells(), await count(page, ".cage")], [["sea.r1c1", "sea.r1c2", "sea.r2c1", "sea.r2c2"], 0]);
  assert.deepEqual(await texts(page, ".grid .reason > title"), ["island.r2c2"]);
  const [beacon, cell] = [await box(".beacon"), await box(".grid .target > .ground")];
  assert.ok([beacon.x - cell.x, beacon.y - cell.y].every((gap) => gap > 0 && gap < cell.width / 4));

  await page.getByRole("button", { name: "Islands" }).click();
  assert.deepEqual([await cells(), await count(page, ".cage")], [["island.r1c1", "island.r1c2", "island.r2c1", "island.r2c2"], 1]);
  assert.deepEqual([await texts(page, ".grid .reason > title"), await texts(page, ".grid .target > title")], [["island.r2c2"], ["sea.r2c2"]]);
  await press(page, "l");
  assert.deepEqual([(await cells())[0], await count(page, "#layers [aria-pressed=true]")], ["sea.r1c1", 0]);
});
