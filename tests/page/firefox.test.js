// Playwright cannot drive a stock Firefox, so a page of ours on localhost frames the real ones and reports back.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";

/** Runs in Firefox. Goes to each page's first solution, and counts what is drawn there. */
async function look(pages) {
  const seen = [];
  for (const [name, selector] of pages) {
    const frame = Object.assign(document.createElement("iframe"), { src: `${name}.html`, width: 1300, height: 800 });
    await new Promise((loaded) => Object.assign(document.body.appendChild(frame), { onload: loaded }));
    const page = frame.contentDocument;
    page.dispatchEvent(new KeyboardEvent("keydown", { key: "s" }));
    const visible = [...page.querySelectorAll(selector)].filter((part) => part.getBoundingClientRect().height > 5);
    seen.push([page.querySelector("#caption b")?.textContent, visible.length]);
  }
  await fetch("/", { method: "POST", body: JSON.stringify(seen) });
}

test("the page works in Firefox", { timeout: 120_000 }, async (context) => {
  const pages = [["sudoku", ".value"], ["shop", ".block"], ["chessboard", ".value"]];
  const server = createServer(async (request, response) => {
    if (request.method === "POST") server.emit("report", await json(request));
    const own = `<!doctype html><body><script>(${look})(${JSON.stringify(pages)})</script>`;
    const isPage = request.url.endsWith(".html");
    response.setHeader("content-type", "text/html; charset=utf-8");
    response.end(isPage ? await readFile(join(process.env.PAGES, basename(request.url))) : own);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const profile = await mkdtemp(join(tmpdir(), "backtrail-firefox-"));
  const url = `http://127.0.0.1:${server.address().port}/`;
  const firefox = spawn(process.env.FIREFOX ?? "firefox-esr", ["--headless", "--profile", profile, url], { stdio: "ignore" });
  context.after(async () => {
    server.close().closeAllConnections();
    if (firefox.kill()) await once(firefox, "exit");
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  });
  await once(firefox, "spawn");
  const [seen] = await once(server, "report");
  assert.deepEqual(seen, [["solved", 81], ["solved", 12], ["solved", 4]]);
});
