// The URL's fragment: `#step=40`, with `&why=12` for an earlier step explained, or `#node=7`.

import { openingStep } from "./landmarks.js";

/** @import { Trace } from "./trace.js" */

/** Browsers refuse addresses that change too often, so only a step that is stayed at is written. */
const SETTLE_MS = 120;
let pendingFragment = 0;

/** @param {Trace} trace */
export function readFragment(trace) {
  const fields = new URLSearchParams(location.hash.slice(1));
  /** @type {(name: string, count: number) => number | null} */
  const field = (name, count) => {
    const digits = fields.get(name) ?? "";
    return /^\d+$/.test(digits) ? Math.min(Number(digits), count - 1) : null;
  };
  const node = field("node", trace.nodeCount);
  const step = field("step", trace.stepCount) ?? (node === null ? null : trace.lastStep(node));
  return { step: step ?? openingStep(trace), why: field("why", trace.stepCount) };
}

/**
 * @param {number} step
 * @param {number | null} why
 */
export function writeFragment(step, why) {
  const fragment = `#step=${step}${why === null ? "" : `&why=${why}`}`;
  const known = location.hash;
  clearTimeout(pendingFragment);
  pendingFragment = setTimeout(() => {
    // One that was typed meanwhile is about to be read.
    if (location.hash === known) history.replaceState(null, "", fragment);
  }, SETTLE_MS);
}
