// Times opening a page and stepping in it: node tests/page/timing.js PAGE.html
// Each time runs until the browser has drawn the result.

import { pathToFileURL } from "node:url";

import { launch } from "./chromium.js";

const [OPENINGS, PLACES, STEPS_AT_EACH] = [3, 10, 20];

/** Runs in the page. Steps from each of several places, spread over the trace. */
async function timeSteps([places, stepsAtEach]) {
  const timed = async (action) => {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    action();
    // Still inside the frame, so this task comes just after it is painted.
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  };
  const slider = document.getElementById("position");
  const times = { jump: [], step: [] };
  for (let place = 0.5; place < places; place += 1) {
    slider.value = Math.floor((slider.max * place) / places);
    times.jump.push(await timed(() => slider.dispatchEvent(new Event("input"))));
    for (let step = 0; step < stepsAtEach; step += 1) {
      const key = ["ArrowRight", "ArrowDown", "ArrowDown", "ArrowLeft"][step % 4];
      times.step.push(await timed(() => document.dispatchEvent(new KeyboardEvent("keydown", { key }))));
    }
  }
  return times;
}

function report(name, times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(0);
  console.log(`  ${name}: median ${at(0.5)} ms, 95% ${at(0.95)} ms, worst ${at(1)} ms, of ${times.length}`);
}

const [file] = process.argv.slice(2);
if (!file) throw new Error("usage: node tests/page/timing.js PAGE.html");
const browser = await launch();
try {
  const openings = [];
  let page;
  while (openings.length < OPENINGS) {
    await page?.close();
    page = await browser.newPage({ viewport: { width: 1440, height: 860 } });
    await page.goto(pathToFileURL(file).href);
    await page.waitForSelector("#caption .words");
    const drawn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
    openings.push(await page.evaluate(drawn));
  }
  console.log(`  ${await page.textContent("#summary")}`);
  report("open", openings);
  const { step, jump } = await page.evaluate(timeSteps, [PLACES, STEPS_AT_EACH]);
  report("step", step);
  report("jump", jump);
} finally {
  await browser.close();
}
