// The steps worth jumping to.

/** @import { Trace } from "./trace.js" */

/**
 * Where a page opens: with the givens on the board, and nothing yet inferred from them.
 * @param {Trace} trace
 */
export function openingStep(trace) {
  let index = 0;
  while (index < trace.lastStep(0) && trace.step(index + 1).kind === "given") index += 1;
  return index;
}

/**
 * Passes over removals, to the next backtrack or the next first or last step of a node.
 * @param {Trace} trace
 * @param {number} index
 * @param {1 | -1} direction
 */
export function leap(trace, index, direction) {
  const next = index + direction;
  const node = trace.nodeFrom(next);
  const [first, last] = [trace.firstStep(node), trace.lastStep(node)];
  if (next <= first || next >= last) return next;
  return direction > 0 ? last : first;
}

/**
 * The last step of the next of `nodes`, or of the first when none is left.
 * @param {Trace} trace
 * @param {number[]} nodes
 * @param {number} index
 */
export function nextOutcome(trace, nodes, index) {
  const node = nodes.find((node) => trace.lastStep(node) > index) ?? nodes.at(0);
  return node === undefined ? index : trace.lastStep(node);
}
