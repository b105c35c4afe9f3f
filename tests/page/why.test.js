import assert from "node:assert/strict";

import { caption, lit, press, texts, variable, visit } from "./visit.js";

visit("a click on a removed candidate says why, and lights its reason", "sudoku#node=0", async (page) => {
  const current = await caption(page);
  await variable(page, "r1c5").locator('[data-value="8"]').click();
  assert.equal(await caption(page), "r1c5 ≠ 8: row 1 has 8 at r1c1");
  assert.deepEqual([await lit(page, "target"), await lit(page, "reason")], [["r1c5"], ["r1c1"]]);
  assert.equal((await lit(page, "scope")).length, 7);
  assert.deepEqual(await texts(page, ".struck"), ["8"]);

  await page.click("#grounds button");
  assert.equal(await caption(page), "r1c1 = 8: given");
  await press(page, "Escape");
  assert.equal(await caption(page), current);
});

visit("the keyboard reaches the same answer", "sudoku#node=0", async (page) => {
  await press(page, ...Array(5).fill("Shift+ArrowRight"));
  assert.equal(await page.textContent("#story h3"), "r1c5 can be 1, 2, 3, 5, 7");
  await page.locator("#story button", { hasText: "r1c5 ≠ 8" }).press("Enter");
  assert.equal(await caption(page), "r1c5 ≠ 8: row 1 has 8 at r1c1");
  await press(page, "Tab", "Enter");
  assert.equal(await caption(page), "r1c1 = 8: given");
});

visit("a value that is left over rests on the removal of all the others", "queens#step=0", async (page) => {
  const { fact, removals } = await page.evaluate(() => {
    const leftOver = () =>
      [...document.querySelectorAll(".fact")].find((fact) => fact.querySelector("b").textContent.includes("="));
    for (let step = 0; step < 500 && !leftOver(); step += 1) document.getElementById("forward").click();
    const [fact, ...removals] = [...leftOver().querySelectorAll("b")].map((atom) => atom.textContent);
    return { fact, removals };
  });
  const [name, value] = fact.split(" = ");
  const others = [..."012345"].filter((other) => other !== value);
  assert.deepEqual(removals.sort(), others.map((other) => `${name} ≠ ${other}`));
});

visit("values go by name, and a helper shows only when a raw step names it", "pets#step=0&raw", async (page) => {
  const declared = ["pet[0]", "pet[1]", "age[0]", "age[1]"];
  assert.deepEqual(await texts(page, ".variable > title"), declared);
  await press(page, "End");
  await variable(page, "pet[1]").getByText("Dog").click();
  assert.match(await caption(page), /^pet\[1\] ≠ Dog: young, or alike/);
  const helpers = (await texts(page, ".variable > title")).slice(declared.length);
  assert.notDeepEqual(helpers, []);
  assert.deepEqual((await lit(page, "reason")).filter((name) => !declared.includes(name)), helpers);
});

visit("values past 2⁵³ stay exact in a huge domain", "huge#node=0", async (page) => {
  await variable(page, "x").click();
  assert.equal(
    await page.textContent("#story h3"),
    "x can be 0…9007199254740992, 9007199254740994…1152921504606846975",
  );
});

visit("a failure says what was learnt, and the backjump's atom leads back to it", "learning#step=0", async (page) => {
  await press(page, "f");
  const failure = await caption(page);
  assert.match(await page.textContent("#grounds"), /From this the search learns queen\[\d\] .* from the /);
  await press(page, "ArrowRight");
  assert.match(await caption(page), /^backjump to #\d+/);
  await press(page, "ArrowRight");
  assert.match(await caption(page), /: the clause of #\d+/);
  await page.locator("#grounds button[data-step]").click();
  assert.equal(await caption(page), failure);
});

visit("one Tab leads from a selected cell to its removals", "sudoku#node=0", async (page) => {
  await press(page, ...Array(5).fill("Shift+ArrowRight"), "Tab", "Enter");
  assert.match(await caption(page), /^r1c5 ≠ /);
});

visit("a failure rests on both halves of its reason", "forward#step=0", async (page) => {
  await press(page, "f");
  const [, cell, digit, other] = /^failed: (\w+) ≠ (\d) leaves it no value: .* at (\w+)$/.exec(await caption(page));
  const facts = await texts(page, "#grounds > button b, .fact > p b");
  assert.deepEqual(facts, [`${other} = ${digit}`, `${cell} = ${digit}`]);
});

visit("a deduced digit says why it is that one, and Back retraces the chain", "forward#step=0", async (page) => {
  await press(page, "f");
  const captions = [await caption(page)];
  const cell = page.locator(".by-change.plain:has(.value)").first();
  const [name, digit] = await cell.locator("title, .value").allTextContents();
  await cell.click();
  captions.push(await caption(page));
  assert.equal(captions[1], `${name} = ${digit}: no other value is left`);
  assert.equal(await page.locator("#grounds button").count(), 8);
  await page.click("#grounds button");
  for (const earlier of captions.reverse()) {
    assert.notEqual(await caption(page), earlier);
    await page.goBack();
    await page.waitForFunction((words) => document.querySelector("#caption .words").textContent === words, earlier);
  }
});

for (const viewport of [{ width: 1440, height: 600 }, { width: 375, height: 667 }]) {
  visit(`an answer is in view, however far its question was scrolled: ${viewport.width} px`, "sudoku#node=0", async (page) => {
    await press(page, ...Array(2).fill("Shift+ArrowRight"));
    await page.locator("#story button").last().press("Enter");
    const isSeen = (answer) => {
      const { x, y } = answer.getBoundingClientRect();
      return answer.contains(document.elementFromPoint(x + 30, y + 8));
    };
    assert.ok(await page.locator("#grounds button").first().evaluate(isSeen));
  }, viewport);
}

for (const [name, keys, expected] of [
  ["sudoku", "→↓↓↑↑↑", ["r1c2", "r2c2", "r3c2", "r2c2", "r1c2", "r1c2"]],
  ["crossword", "↓↑", ["digit[2]", "digit[0]"]],
  ["links", "↓↓↓", ["r2c1–r2c2", "r3c1–r3c2", "r3c1–r3c2"]],
  ["chessboard", "↓→", ["queen[0]", "queen[1]"]],
  ["shading", "↓↓↓↑", ["r2c1", "r3c1", "last", "r3c2"]],
]) {
  visit(`Shift with ↑ or ↓ selects the variable above or below: ${name}`, `${name}#step=0`, async (page) => {
    await press(page, "Shift+ArrowDown");
    const selected = [];
    for (const key of keys) {
      await press(page, `Shift+Arrow${{ "→": "Right", "↓": "Down", "↑": "Up" }[key]}`);
      selected.push((await page.textContent("#story h3")).split(" can be")[0]);
    }
    assert.deepEqual(selected, expected);
  });
}
