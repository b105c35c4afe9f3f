import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";

import { caption, isInSight, lit, press, texts, variable, visit, written } from "./visit.js";

const fragmentBecomes = (page, fragment) => page.waitForFunction((text) => location.hash === text, fragment);

visit("every step reads as it does in the text trace", "queens#step=0", async (page) => {
  const expected = (await readFile(written("queens.txt"), "utf8")).trim().split(/\n */);
  const read = await page.evaluate((count) =>
    Array.from({ length: count }, () => {
      const words = document.querySelector("#caption .words").textContent;
      const node = document.querySelector("[aria-current=step] small")?.textContent;
      document.getElementById("forward").click();
      return node ? `${node} ${words.replace(/: (decided|the other branch)$/, "")}` : words;
    }), expected.length);
  assert.deepEqual(read, expected);
  assert.match(await page.textContent("#moment"), new RegExp(`of ${expected.length - 1} `));
});

visit("under naive, a digit is tried, seen to fail, and undone", "naive", async (page) => {
  assert.equal(await page.locator(".by-given").count(), 30);
  await press(page, "ArrowRight", "ArrowRight");
  assert.equal(await caption(page), "r1c4 = 1: decided");
  await press(page, "ArrowRight");
  assert.match(await caption(page), /^failed: .* has 1 at both /);
  assert.deepEqual(await lit(page, "failed"), ["r1c4"]);
  assert.deepEqual(await texts(page, ".failed .value"), ["1"]);
  await press(page, "ArrowRight");
  assert.equal(await caption(page), "back to #1");
  assert.deepEqual(await lit(page, "undone"), ["r1c4"]);
  assert.equal((await texts(page, ".restored")).join(""), "23456789");
  await press(page, "ArrowRight");
  assert.deepEqual(await texts(page, ".struck"), ["1"]);
  assert.match(await page.textContent("#why"), /^r1c4 = 1 has been searched: 1 node and 0 solutions/);
  await press(page, "ArrowLeft", "ArrowLeft");
  assert.deepEqual(await texts(page, ".failed .value"), ["1"]);
});

visit("the solution is on the board, whichever way it is reached", "sudoku", async (page) => {
  const solution = "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
  for (const keys of [["s"], ["f", "f", "f", "End"], ["Home", "End", "ArrowUp", "ArrowDown"]]) {
    await press(page, ...keys);
    assert.equal(await caption(page), "solved");
    assert.equal((await texts(page, ".value")).join(""), solution);
  }
});

visit("a step looks the same after a jump as after walking there", "queens#step=0", async (page) => {
  const differing = await page.evaluate(() => {
    const slider = document.getElementById("position");
    const picture = (step) => {
      slider.value = step;
      slider.dispatchEvent(new Event("input"));
      return document.getElementById("board").innerHTML;
    };
    const walked = Array.from({ length: 200 }, (_, step) => picture(step));
    return walked.map((_, turn) => (turn * 77) % 200).filter((step) => picture(step) !== walked[step]);
  });
  assert.deepEqual(differing, []);
});

visit("play advances until it is paused, and stops at the end", "hostile#step=0", async (page) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  const step = () => page.inputValue("#position");
  await press(page, "Space");
  await page.clock.runFor(400);
  assert.deepEqual([await step(), await page.textContent("#play")], ["2", "Pause"]);
  await press(page, "Space");
  await page.clock.runFor(2000);
  assert.equal(await step(), "2");
  await press(page, "Space");
  await page.clock.runFor(2000);
  assert.deepEqual([await caption(page), await page.textContent("#play")], ["solved", "Play"]);
});

visit("the fragment names the step and the question, both ways", "sudoku#node=0", async (page) => {
  const step = await page.inputValue("#position");
  await fragmentBecomes(page, `#step=${step}`);
  await variable(page, "r1c2").locator('[data-value="8"]').click();
  await page.waitForFunction(() => location.hash.includes("&why="));
  const asked = await caption(page);
  await page.reload();
  assert.deepEqual([await page.inputValue("#position"), await caption(page)], [step, asked]);

  await page.evaluate(() => (location.hash = "#step=99999999999999999999&why=nonsense"));
  await fragmentBecomes(page, `#step=${await page.getAttribute("#position", "max")}`);
  assert.equal(await caption(page), "solved");
});

visit("a click on a step goes to it", "naive", async (page) => {
  await page.locator("#steps li.failure").first().click();
  assert.deepEqual(await lit(page, "failed"), ["r1c4"]);
});

visit("Space plays after a click on any control", "naive", async (page) => {
  await page.clock.install();
  for (const control of ["#forward", "#position", "#heat", "#skip", "#rules-tab"]) {
    await page.click(control);
    await press(page, "Space");
    assert.equal(await page.textContent("#play"), "Pause", control);
    await press(page, "Space");
  }
});

visit("the steps that a backtrack undid are marked, until it is stepped back over", "naive", async (page) => {
  await press(page, ...Array(4).fill("ArrowRight"));
  assert.equal(await caption(page), "back to #1");
  const undone = await texts(page, "#steps .undone b");
  assert.deepEqual(undone, ["r1c4 = 1", "failed"]);
  await press(page, "ArrowRight");
  assert.deepEqual(await texts(page, "#steps .undone b"), undone);
  await press(page, "ArrowLeft", "ArrowLeft");
  assert.deepEqual(await texts(page, "#steps .undone b"), []);
});

for (const [width, height] of [[375, 667], [768, 1024], [850, 500]]) {
  visit(`in a narrow window the board stays in view while stepping: ${width}×${height}`, "sudoku#node=3", async (page) => {
    for (const control of ["#grounds button", "#steps li[aria-current=step] + li", "#fit", "#forward"]) {
      await page.locator(control).first().click();
      for (const cell of ["r1c1", "r9c9"]) assert.ok(await isInSight(variable(page, cell)), `${cell} after ${control}`);
    }
  }, { width, height });
}
