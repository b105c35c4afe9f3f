import assert from "node:assert/strict";

import { caption, isInSight, press, texts, visit } from "./visit.js";

const numbers = async (page, selector) => (await texts(page, selector)).map((text) => Number(text.replaceAll(",", "")));
const total = (counts) => counts.reduce((sum, count) => sum + count, 0);
const summed = async (page, noun) => Number(new RegExp(`(\\d+) ${noun}`).exec((await page.textContent("#summary")).replaceAll(",", ""))[1]);

visit("the rules' failures add up, and a click goes from each to the next", "queens#step=0", async (page) => {
  await page.click("#rules-tab");
  const failures = await numbers(page, "#rules td:first-child");
  assert.equal(total(failures), await summed(page, "failures"));
  const [rule, steps] = [await page.textContent("#rules td:last-child"), new Set()];
  for (let turn = 0; turn <= failures[0]; turn += 1) {
    await page.click("#rules [data-count$=failures]");
    assert.match(await caption(page), new RegExp(`^failed: .*${rule}`));
    steps.add(await page.inputValue("#position"));
  }
  assert.equal(steps.size, failures[0]);
});

// With inferences of two rules, learnt clauses, the objective, over 200 rules, and a trace that is cut short.
for (const name of ["sudoku", "learning", "shop", "shop-in-order", "pairs", "cut"]) {
  visit(`every failure is in one row of the rules, whatever made it: ${name}`, `${name}#step=0`, async (page) => {
    await page.click("#rules-tab");
    assert.equal(total(await numbers(page, "#rules td:first-child")), await summed(page, "failure"));
  });
}

visit("the row of the learnt clauses leads to what they removed", "learning#step=0", async (page) => {
  await page.click("#rules-tab");
  await page.locator("#rules tr", { hasText: "learnt clauses" }).locator("[data-count$=removals]").click();
  assert.match(await caption(page), /: the clause of #/);
});

for (const [name, tactic] of [["golomb", /^#\d+ branch and bound/], ["shop", /^#\d+ (?!restart|root|branch)[a-z]/]]) {
  visit(`the runs list every improvement, with its tactic: ${name}`, name, async (page) => {
    await page.click("#runs-tab");
    const improvements = await texts(page, "#runs .result");
    assert.ok(improvements.length > 1);
    assert.equal(improvements.length, await summed(page, "solution"));
    for (const run of await texts(page, "#runs td:last-child")) assert.match(run, tactic);
    await page.locator("#runs .result").first().click();
    assert.equal(await caption(page), improvements[0].replace("◆", "solved: the objective is"));
  });
}

for (const name of ["pairs", "shop", "sudoku"]) {
  visit(`a conflict shows whole atoms, with its lesson and both sides in sight: ${name}`, `${name}#step=0`, async (page) => {
    await page.click("#conflict-tab");
    for (let turn = 0; turn < 6; turn += 1) {
      await press(page, "f");
      for (const atom of await texts(page, ".vertex:not(.failed) .what")) assert.match(atom, / [=≠≤≥] -?\w+$/);
      const overflows = (box) => box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight;
      for (const box of await page.locator(".vertex").all()) assert.equal(await box.evaluate(overflows), false);
      const hasCut = (await page.locator(".cut").count()) > 0;
      assert.equal(hasCut, !(await page.textContent("#lesson")).includes("no choice"));
      for (const part of ["#lesson", ".vertex:not(.cited)", ...(hasCut ? [".vertex.cited"] : [])]) {
        assert.ok(await isInSight(page.locator(part).first()), part);
      }
    }
  });
}

for (const [name, best] of [["shop", 13], ["profit", 87]]) {
  visit(`an optimisation has its plot and its proof, in its own sign: ${name}`, name, async (page) => {
    assert.equal(await page.textContent("#ending"), `proved optimal: ${best}`);
    assert.equal(await page.locator("#plot .bound").count(), 1);
    await page.locator(".point").first().click();
    assert.equal(await caption(page), `solved: the objective is ${best}`);
  });
}

for (const name of ["shop", "profit", "golomb-short"]) {
  visit(`no value in the plot covers another, a solution or the legend: ${name}`, name, async (page) => {
    const boxes = (selector) => page.locator(selector).evaluateAll((all) => all.map((own) => own.getBoundingClientRect().toJSON()));
    const [labels, others] = [await boxes(".point text"), await boxes(".point path, #plot .best-name")];
    const covers = (a, b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 4;
    assert.ok(labels.length > 0);
    for (const label of labels) assert.deepEqual([...labels, ...others].filter((other) => covers(label, other)), [label]);
  });
}

/** The values at which the plot's bound is drawn, read off its axis. */
async function plottedBounds(page) {
  const heights = async (line, pattern) => [...(await page.getAttribute(`#plot ${line}`, "d")).matchAll(pattern)].map((match) => Number(match[1]));
  const [[y0, y1], [value0, value1]] = [await heights(".thin", / ([\d.]+)H/g), await numbers(page, "#plot .tick")];
  return (await heights(".bound", /[ V]([\d.]+)/g)).map((y) => Math.round(value0 + ((value1 - value0) * (y - y0)) / (y1 - y0)));
}

for (const [name, atTheRoot, best] of [["golomb", 6, 25], ["golomb-negated", -6, -25]]) {
  visit(`the plot draws the bound that was proved: ${name}`, name, async (page) => {
    const bounds = await plottedBounds(page);
    assert.deepEqual([bounds[0], bounds.at(-1)], [atTheRoot, best]);
    assert.doesNotMatch(await page.textContent("#plot"), /off the axis/);
  });
}

visit("a bound that would flatten the plot is named, and not drawn at the axis's end", "golomb-short", async (page) => {
  assert.deepEqual(await plottedBounds(page), [11]);
  assert.match(await page.textContent("#plot"), /off the axis at 4/);
});

visit("each run has one row, and one triangle unless it is the current one", "shop", async (page) => {
  await page.click("#runs-tab");
  assert.equal(total(await numbers(page, "#runs td:first-child")), await summed(page, "nodes"));
  await page.locator("#runs tr:has-text('◆ 13') button").first().click();
  assert.match(await page.textContent("#runs [aria-current]"), /◆ 13/);
  assert.equal(await page.locator(".folded.solution").count() > 0, true);
});

visit("a conflict's cut is its clause, and the tree shows the backjump", "learning#step=0", async (page) => {
  await press(page, "f");
  assert.equal(await page.locator(".backjump.tip").count(), 1);
  await page.click("#conflict-tab");
  const [cut, clause] = [await texts(page, ".vertex.cited .what"), await page.textContent("#conflict b")];
  const denied = cut.map((fact) => (fact.includes("≠") ? fact.replace("≠", "=") : fact.replace("=", "≠")));
  assert.deepEqual(denied.sort(), clause.split(", from ")[0].split(" or ").sort());
  await page.locator(".vertex.uip").click();
  assert.match(await page.textContent("#moment"), /^Why\?/);
});

visit("the clauses are listed by use, and lead to where they were learnt", "learning", async (page) => {
  await page.click("#clauses-tab");
  const [failures, removals] = [await numbers(page, "#clauses td:nth-child(1)"), await numbers(page, "#clauses td:nth-child(2)")];
  const uses = failures.map((count, at) => count + removals[at]);
  assert.deepEqual(uses, uses.toSorted((a, b) => b - a));
  const node = await page.textContent("#clauses button");
  await page.click("#clauses button");
  assert.ok((await page.textContent("#moment")).includes(`node ${node},`));
});

visit("a solution that a further pass finds again counts once", "twice", async (page) => {
  assert.deepEqual([await summed(page, "solution"), await page.textContent("#ending")], [2, "answered"]);
});

visit("a search that a limit stopped says so", "forward", async (page) => {
  assert.equal(await page.textContent("#ending"), "stopped by the node limit");
});

visit("the tree shows the number that a backtrack names", "queens#step=0", async (page) => {
  await press(page, "f", "ArrowRight");
  assert.ok((await texts(page, ".number")).includes((await caption(page)).replace("back to ", "")));
});

visit("two searches open side by side, where they part", "both", async (page) => {
  const [, inA, inB = inA] = /part after (#\d+) [^:(]*(?:\((#\d+) in B\))?/.exec(await page.textContent("summary"));
  for (const [at, frame] of page.frames().slice(1).entries()) {
    assert.match(await frame.textContent("#title"), new RegExp(`^${"AB"[at]}: `));
    await frame.click("#end");
    await frame.click("#parting");
    assert.ok((await frame.textContent("#moment")).includes(`node ${[inA, inB][at]},`));
    assert.equal(await frame.locator(".parting").count(), 1);
  }
  assert.equal(page.frames().length, 3);
});

visit("two optimisations share one plot, on one scale", "both-shops", async (page) => {
  const sides = page.frames().slice(1);
  const heights = [];
  for (const [side, frame] of sides.entries()) {
    assert.equal(await frame.isVisible("#plot"), false);
    const best = page.locator(`#plot [data-side="${side}"] .point`).first();
    heights.push(Number(/^M\S+ ([\d.]+)/.exec(await best.locator("path").getAttribute("d"))[1]));
    await best.dispatchEvent("click");
    assert.equal(await caption(frame), "solved: the objective is 13");
  }
  assert.equal(heights[0], heights[1]);
});

visit("each link above two searches takes both to where they part", "both", async (page) => {
  const links = await page.locator("#divergences button").all();
  assert.ok(links.length > 0);
  for (const link of links) {
    for (const frame of page.frames().slice(1)) await frame.click("#end");
    await link.click();
    const [, inA, inB = inA] = /^after (#\d+) [^(]*(?:\((#\d+) in B\))?/.exec(await link.textContent());
    const moments = await Promise.all(page.frames().slice(1).map((frame) => frame.textContent("#moment")));
    assert.deepEqual(moments.map((moment) => /#\d+/.exec(moment)[0]), [inA, inB]);
  }
});
