// Where the failures were.

import { subject } from "./scene.js";

/** @import { Trace } from "./trace.js" */

/** @typedef {{ counts: Int32Array, most: number, total: number }} Heat The failures at each variable. */

/**
 * A failure is at its subject, or else at the variables of its reason, or else at its decision.
 * Helpers are passed over, since they are not on the board.
 * @param {Trace} trace
 * @returns {Heat}
 */
export function failureHeat(trace) {
  const { variables } = trace.model;
  const counts = new Int32Array(variables.length);
  for (const node of trace.failures) {
    const step = trace.step(trace.lastStep(node), node);
    const suspects = [
      [subject(trace, step)],
      step.reason.map(({ variable }) => variable),
      [trace.decision(node)?.variable ?? null],
    ].map((some) => some.flatMap((one) => (one === null || variables[one].isHelper ? [] : [one])));
    for (const variable of new Set(suspects.find((some) => some.length > 0))) counts[variable] += 1;
  }
  const total = counts.reduce((sum, count) => sum + count, 0);
  return { counts, total, most: counts.reduce((most, count) => Math.max(most, count), 1) };
}
