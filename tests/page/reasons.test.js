// The page's script and `trace why` must rest each failure on the same steps.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { Cursor } from "../../src/trace/page/script/cursor.js";
import { Trace } from "../../src/trace/page/script/trace.js";

for (const name of ["forward", "sudoku", "learning", "passes", "shop", "golomb"]) {
  test(`every failure has the reasons of trace why: ${name}`, async () => {
    const [page, expected] = await Promise.all(["html", "json"].map((kind) => readFile(join(process.env.PAGES, `${name}.${kind}`), "utf8")));
    const trace = new Trace(JSON.parse(/id="data">(.*?)<\/script>/.exec(page)[1]));
    const cursor = new Cursor(trace);
    const explained = trace.failures.map((node) => {
      const failure = trace.step(trace.lastStep(node));
      cursor.goTo(failure);
      const entries = new Set(cursor.grounds(failure));
      for (const { index } of entries) cursor.grounds(trace.step(index)).forEach((entry) => entries.add(entry));
      return [node, [...entries].sort((a, b) => a.index - b.index).map((entry) => `#${entry.node} ${entry.atom.words}`)];
    });
    assert.ok(explained.length > 0);
    assert.deepEqual(explained, JSON.parse(expected));
  });
}
