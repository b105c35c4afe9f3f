// Opens the pages that browser.rs wrote, and fails any test whose page complains or asks for more.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { launch } from "./chromium.js";

const browser = await launch();
after(() => browser.close());

export const written = (file) => join(process.env.PAGES, file);

/** A test of the page `name`, which may end with a fragment. */
export function visit(title, name, check, viewport = { width: 1440, height: 860 }) {
  test(title, async () => {
    const [file, fragment] = name.split("#");
    const url = pathToFileURL(written(`${file}.html`)).href;
    const page = await browser.newPage({ viewport });
    const complaints = [];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.stack || error.message));
    page.on("dialog", (dialog) => complaints.push(dialog.message()) && dialog.dismiss());
    page.on("request", (request) => request.url() === url || complaints.push(request.url()));
    try {
      await page.goto(fragment ? `${url}#${fragment}` : url);
      assert.deepEqual(complaints, []);
      await check(page);
      assert.deepEqual(complaints, []);
    } finally {
      await page.close();
    }
  });
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export const caption = (page) => page.textContent("#caption .words");

export const texts = (page, selector) => page.locator(selector).allTextContents();

/** The names of the variables on the board that have this role. */
export const lit = (page, role) => texts(page, `.variable.${role} > title`);

export const variable = (page, name) =>
  page.locator(".variable").filter({ has: page.locator(`title:text-is("${name}")`) });

/** Clicks a button that saves an SVG, and gives the file as a strict XML parser sees it. */
export async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  const source = await readFile(await download.path(), "utf8");
  const reader = await browser.newPage();
  const parsed = await reader.evaluate((source) => {
    const root = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    const all = (selector) => [...root.querySelectorAll(selector)];
    return {
      tags: [...new Set(all("*").map((element) => element.tagName))].sort(),
      texts: all("text, title").map((element) => element.textContent),
    };
  }, source);
  await reader.close();
  return { source, ...parsed };
}

/** Whether the top of an element is on the screen, with nothing over it. */
export const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + 8));
  });

/** The share of a figure's area in which an SVG file looks different from it. */
export async function difference(figure, source) {
  const reader = await browser.newPage();
  const urls = [`image/png;base64,${(await figure.screenshot()).toString("base64")}`, `image/svg+xml,${encodeURIComponent(source)}`];
  const share = await reader.evaluate(async (urls) => {
    // Coarse pixels hide how differently edges are smoothed.
    const [one, other] = await Promise.all(urls.map(async (url) => {
      const image = Object.assign(new Image(), { src: `data:${url}` });
      await image.decode();
      const canvas = new OffscreenCanvas(40, 40).getContext("2d");
      canvas.imageSmoothingQuality = "high";
      canvas.drawImage(await createImageBitmap(image, { resizeWidth: 640, resizeHeight: 640 }), 0, 0, 40, 40);
      return canvas.getImageData(0, 0, 40, 40).data;
    }));
    return one.filter((level, at) => Math.abs(level - other[at]) > 20).length / one.length;
  }, urls);
  await reader.close();
  return share;
}
