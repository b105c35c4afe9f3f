// The URL's fragment: `#node=7`, or `#step=40`, with `&why=12` for an earlier step explained, or `&value=3`
// for the value of that variable. With `&raw`, the steps are the engine's own.

import { openingStep } from "./landmarks.js";

/** @import { Step, Trace } from "./trace.js" */

/** Browsers refuse addresses that change too often, so only a step that is stayed at is written. */
const SETTLE_MS = 120;
let [pendingFragment, latestFragment] = [0, ""];

export const wantsRawSteps = () => new URLSearchParams(location.hash.slice(1)).has("raw");

/**
 * Opens the page afresh at the end of `node`, since its steps are numbered otherwise.
 * @param {number} node
 * @param {boolean} isRaw
 */
export function reopenAt(node, isRaw) {
  clearTimeout(pendingFragment);
  history.replaceState(null, "", `#node=${node}${isRaw ? "&raw" : ""}`);
  location.reload();
}

/** @param {Trace} trace */
export function readFragment(trace) {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @type {(name: string, count: number) => number | null} */
  const field = (name, count) => {
    const digits = fields.get(name) ?? "";
    return /^\d+$/.test(digits) && count > 0 ? Math.min(Number(digits), count - 1) : null;
  };
  const node = field("node", trace.nodeCount) ?? trace.side?.parting ?? null;
  const step = field("step", trace.stepCount) ?? (node === null ? null : trace.lastStep(node));
  return {
    step: step ?? openingStep(trace),
    why: field("why", trace.stepCount),
    variable: field("value", trace.model.variables.length),
  };
}

/**
 * @param {number} step
 * @param {Step | null} asked
 * @param {boolean} isRaw
 */
export function writeFragment(step, asked, isRaw) {
  const question = asked?.kind === "leftover" ? `&value=${asked.atom?.variable}` : `&why=${asked?.index}`;
  const known = location.hash;
  latestFragment = `#step=${step}${asked ? question : ""}${isRaw ? "&raw" : ""}`;
  clearTimeout(pendingFragment);
  pendingFragment = setTimeout(() => {
    // One that was typed meanwhile is about to be read.
    if (location.hash === known) history.replaceState(null, "", latestFragment);
  }, SETTLE_MS);
}

/**
 * Makes a move that the browser's Back button takes back.
 * @param {() => void} move
 */
export function asLink(move) {
  const before = latestFragment;
  move();
  if (latestFragment === before) return;
  history.replaceState(null, "", before);
  history.pushState(null, "", latestFragment);
  clearTimeout(pendingFragment);
}
