// Places the nodes of the tree: each leaf or folded subtree takes its own stretch, left to right.

import { clamp, textWidth } from "./format.js";
import { firstFrom } from "./trace.js";

/** @import { Trace } from "./trace.js" */

export const LEVEL = 54;
export const LABEL_FONT = 12;
/** Longer labels make the tree no wider, and show only where there is room. */
const LONGEST_FITTED = 14;
const ROOT_GAP = 30;
/** With more runs than this, all but the current one are folded. */
const FEW_RUNS = 3;

export class TreeLayout {
  #trace;
  /** Whether each subtree was searched to its end, and held no solution. */
  #isDead;
  #current = -1;
  #folds = true;
  width = 0;
  height = 0;

  /** @param {Trace} trace */
  constructor(trace) {
    const { nodeCount, parents, sizes } = trace;
    this.#trace = trace;
    /** The stretch of each subtree that is not hidden in a folded one, and where its top is. */
    this.lefts = new Float64Array(nodeCount);
    this.rights = new Float64Array(nodeCount);
    this.xs = new Float64Array(nodeCount);

    this.#isDead = new Uint8Array(nodeCount).fill(1);
    let labelLength = 0;
    for (let node = nodeCount - 1; node >= 0; node -= 1) {
      if (sizes[node] === 1 && !trace.hasFailed(node)) this.#isDead[node] = 0;
      const parent = parents[node];
      if (parent < 0) continue;
      const isLast = node + sizes[node] === parent + sizes[parent];
      const isChoice = !trace.isRefutation(node) && !trace.isAssertion(node);
      if (!this.#isDead[node] || (isLast && isChoice)) this.#isDead[parent] = 0;
      labelLength = Math.max(labelLength, trace.label(node).length);
    }
    /** The stretch of a leaf. */
    this.leaf = textWidth(clamp(labelLength, 5, LONGEST_FITTED), LABEL_FONT) + 6;
  }

  /** @param {number} node */
  isFolded(node) {
    const trace = this.#trace;
    const isOneOfMany = trace.parents[node] < 0 && trace.roots.length > FEW_RUNS;
    const canFold = this.#folds && (this.#isDead[node] === 1 || isOneOfMany) && trace.sizes[node] > 1;
    return canFold && !trace.isUnder(this.#current, node);
  }

  /**
   * How a subtree came out.
   * @param {number} node
   */
  outcome(node) {
    const { solutions, sizes } = this.#trace;
    if (solutions[firstFrom(solutions, node)] < node + sizes[node]) return "solution";
    return this.#isDead[node] ? "failure" : "branch";
  }

  /**
   * How large a folded subtree is drawn. Sizes differ by powers of ten, so it goes by their log.
   * @param {number} node
   */
  triangle(node) {
    const bulk = Math.log2(this.#trace.sizes[node]);
    return { width: 14 + 10 * bulk, height: Math.min(2.6 * LEVEL, 12 + 8 * bulk) };
  }

  /**
   * Lays the tree out with the way to `current` open.
   * @param {number} current
   * @param {boolean} folds
   */
  arrange(current, folds) {
    if (current === this.#current && folds === this.#folds) return;
    [this.#current, this.#folds] = [current, folds];
    const { nodeCount, parents, sizes, depths } = this.#trace;
    const { lefts, rights, xs } = this;
    [this.width, this.height] = [0, 0];
    for (let node = 0; node < nodeCount; ) {
      if (parents[node] < 0 && node > 0) this.width += ROOT_GAP;
      lefts[node] = this.width;
      const triangle = this.isFolded(node) ? this.triangle(node) : null;
      if (!triangle && sizes[node] > 1) {
        node += 1;
        continue;
      }
      this.width += Math.max(this.leaf, (triangle?.width ?? 0) + 8);
      this.height = Math.max(this.height, depths[node] * LEVEL + (triangle?.height ?? 0));
      [rights[node], xs[node]] = [this.width, (lefts[node] + this.width) / 2];

      // Each ancestor that ends here goes above the end of its first child's stretch.
      const next = node + sizes[node];
      for (let top = parents[node]; top >= 0 && top + sizes[top] === next; top = parents[top]) {
        rights[top] = this.width;
        xs[top] = node === top + 1 ? xs[node] : rights[top + 1];
        node = top;
      }
      node = next;
    }
  }
}
