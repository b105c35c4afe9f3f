import assert from "node:assert/strict";

import { caption, difference, press, saved, texts, variable, visit } from "./visit.js";

const centreOf = async (page, selector) => {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return [x + width / 2, y + height / 2];
};

visit("a Boolean grid is shaded, with other variables below it", "shading", async (page) => {
  await press(page, "End");
  const cells = await page.locator(".grid .variable").evaluateAll((cells) =>
    cells.map((cell) => (cell.querySelector(".shaded") ? "#" : cell.querySelector(".clear") && ".")),
  );
  assert.match(cells.join(""), /^###(\.#\.\.\.#|\.\.#\.#\.)$/);
  assert.deepEqual(await variable(page, "last").locator(".only").allTextContents(), ["1"]);
});

for (const [name, clues] of [["cages", ["4", "9"]], ["version-1", []]]) {
  visit(`boxes and cages are outlined, with any clues that the trace has: ${name}`, name, async (page) => {
    assert.deepEqual([await page.locator(".cage").count(), await page.locator(".region").count()], [2, 4]);
    assert.deepEqual(await texts(page, ".clue"), clues);
    assert.equal((await texts(page, ".ruler")).join(""), "12341234");
  });
}

visit("an array's rows and columns have its own indices", "indexed", async (page) => {
  assert.equal((await texts(page, ".ruler")).join(""), "56780123");
});

visit("a jigsaw has its regions outlined, beside its cage", "jigsaw", async (page) => {
  assert.equal(await page.locator(".region").count(), 4);
  assert.deepEqual(await texts(page, ".clue"), ["4"]);
});

visit("the heat map counts each of naive's failures at the cell that was tried", "naive", async (page) => {
  await press(page, "h");
  const counts = (await texts(page, ".tally")).map((text) => Number(text.replaceAll(",", "")));
  const failures = /([\d,]+) failures/.exec(await page.textContent("#summary"))[1].replaceAll(",", "");
  const total = counts.reduce((sum, count) => sum + count);
  assert.ok(total >= Number(failures));
  assert.ok((await page.innerText("#heat-legend")).replaceAll(",", "").startsWith(`${failures} failures ${total} counts. A failure counts`));
  const [tried, given] = await Promise.all(
    ["r4c7", "r4c9"].map(async (name) => Number((await variable(page, name).locator(".tally").allTextContents()).join().replace(",", ""))),
  );
  assert.ok(tried > 5 * given, `${tried} and ${given}`);
  await press(page, "h");
  assert.deepEqual(await texts(page, ".tally"), []);
});

visit("failed subtrees fold, and the tree zooms, pans and takes clicks", "naive#node=40", async (page) => {
  assert.notDeepEqual(await texts(page, ".size"), []);
  await press(page, "o");
  assert.equal(await page.locator(".folded").count(), 0);
  await press(page, "o", "+", "+", "+");
  const [x, y] = await centreOf(page, ".current");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y + 60);
  await page.mouse.up();
  assert.ok(Math.abs((await centreOf(page, ".current"))[1] - y - 60) < 1);

  const before = await page.locator(".edge.path").boundingBox();
  await page.mouse.wheel(0, 2000);
  await page.waitForFunction((width) => document.querySelector(".edge.path").getBBox().width < width, before.width - 20);

  const [rootX, rootY] = await centreOf(page, '.label:text-is("root")');
  await page.mouse.click(rootX, rootY + 12);
  assert.match(await page.textContent("#moment"), /node #0,/);
});

visit("restarts and further passes are marked", "passes", async (page) => {
  const roots = await page.evaluate(() =>
    Array.from({ length: 300 }, () => {
      document.getElementById("leap").click();
      return document.querySelector("#caption .root .words")?.textContent;
    }),
  );
  assert.deepEqual([...new Set(roots)].filter(Boolean), ["restart", "again, for the smallest solution"]);
});

visit("the theme follows the system, until it is changed", "queens", async (page) => {
  const paper = () => page.locator(".board").evaluate((board) => getComputedStyle(board).backgroundColor);
  const light = await paper();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await paper(), light);
  await press(page, "t");
  assert.equal(await paper(), light);
  await page.reload();
  assert.equal(await paper(), light);
});

visit("the board and the tree are saved with their paint", "sudoku#node=3", async (page) => {
  const [board, tree] = [await saved(page, "#save-board"), await saved(page, "#save-tree")];
  assert.deepEqual(board.texts, await texts(page, ".board text, .board title"));
  assert.match(board.source, /class="thick"[^>]* fill="none"[^>]* stroke="rgb\(/);
  assert.ok(tree.texts.includes("root"));
  assert.match(tree.source, /class="edge path"[^>]* stroke="rgb\(/);
});

for (const name of ["loop-and-cells", "sides", "variants", "medley", "shop", "crossword"]) {
  visit(`a saved board looks as it does on the screen: ${name}`, `${name}#step=6`, async (page) => {
    await page.emulateMedia({ colorScheme: name === "sides" ? "dark" : "light" });
    const share = await difference(page.locator(".board"), (await saved(page, "#save-board")).source);
    assert.ok(share < 0.02, `${share}`);
  });
}

visit("a model's names stay text, in the page and in SVG", "hostile#step=2", async (page) => {
  const name = String.raw`</script><!--<img src=x onerror=alert(1)>"'&amp;\n\u{1b}[31m\u{ffff}`;
  assert.equal(await caption(page), `${name}[1] = 2: ${name} has no other place for 2`);
  assert.equal(await page.locator("img").count(), 0);
  const board = await saved(page, "#save-board");
  assert.deepEqual(board.tags, ["g", "path", "rect", "text", "title"]);
  assert.equal(board.texts[0], `${name}[0]`);
  assert.deepEqual((await saved(page, "#save-tree")).tags, ["circle", "path", "rect", "text"]);
});

visit("a saved tree is whole, however little of it is in view", "queens#node=5", async (page) => {
  await press(page, "o", "+", "+", "+");
  const { source } = await saved(page, "#save-tree");
  const paths = [...source.matchAll(/class="node [^"]*" d="([^"]*)"/g)].map(([, d]) => d).join("");
  assert.equal(`${paths.split("M").length - 1}`, /(\d+) nodes/.exec(await page.textContent("#summary"))[1]);
});

visit("a removed candidate has a contrast of at least 3:1, on every ground", "sudoku#node=3", async (page) => {
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const contrasts = await page.locator(".removed text").evaluateAll((digits) => {
      const light = (element) => {
        const channels = getComputedStyle(element).fill.match(/\d+/g).map((level) => ((level / 255 + 0.055) / 1.055) ** 2.4);
        return 0.05 + 0.2126 * channels[0] + 0.7152 * channels[1] + 0.0722 * channels[2];
      };
      return digits.map((digit) => {
        const ratio = light(digit) / light(digit.closest(".variable").querySelector(".ground"));
        return getComputedStyle(digit.parentElement).opacity * Math.max(ratio, 1 / ratio);
      });
    });
    assert.ok(contrasts.length > 100 && Math.min(...contrasts) >= 3, `${Math.min(...contrasts)}`);
  }
});

for (const name of ["sudoku", "shop", "both"]) {
  visit(`at 320 px nothing scrolls sideways: ${name}`, name, async (page) => {
    for (const frame of page.frames()) {
      assert.ok(await frame.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }
  }, { width: 320, height: 568 });
}
