// The recorded search: its nodes, numbered depth first, and its steps, numbered in time.

/** @import { Atom } from "./domain.js" */
/** @import { Model } from "./model.js" */

/**
 * What data.rs writes. Atoms, inferences and texts are given by their places in the tables.
 * @typedef {object} Data
 * @property {Model} model
 * @property {{ atoms: AtomRow[], inferences: InferenceRow[], texts: string[] }} tables
 * @property {NodeRow[]} nodes
 * @property {number[]} changes
 * @property {Record<number, string>} marks
 * @property {Record<number, number | null>} assertions
 * @property {Record<number, number>} clauses
 * @property {string | null} notice
 *
 * @typedef {[variable: number, relation: Atom["relation"], value: string, words: string]} AtomRow
 * @typedef {[
 *   atom: number | null, words: number, isGiven: boolean, rules: number[], reason: number[],
 *   clause: number | null,
 * ]} InferenceRow
 * @typedef {[
 *   parent: number | null, decision: number | null, isRefutation: boolean, changes: number,
 *   failure: number | "solved" | null,
 * ]} NodeRow
 */

/**
 * @typedef {object} Step
 * @property {number} index
 * @property {number} node Where the search stands after it.
 * @property {"root" | "decision" | "refutation" | "given" | "change" | "failure" | "solution" |
 *   "backtrack" | "assertion"} kind
 * @property {Atom | null} atom What became true; in a failure, what could not.
 * @property {string} words
 * @property {number[]} rules
 * @property {Atom[]} reason
 * @property {number | null} clause The node at which the clause behind it was learnt, if one is.
 */

export class Trace {
  #data;
  /** @type {Atom[]} */
  #atoms = [];
  /** For each node, its own first step. A backtrack that leads to it comes just before. */
  #firstSteps;
  #firstChanges;

  /** @param {Data} data */
  constructor(data) {
    this.#data = data;
    this.model = data.model;
    this.notice = data.notice;
    this.nodeCount = data.nodes.length;
    this.stepCount = 0;
    this.parents = Int32Array.from(data.nodes.map(([parent]) => parent ?? -1));
    this.depths = new Int32Array(this.nodeCount);
    /** A subtree's nodes are numbered consecutively. */
    this.sizes = new Int32Array(this.nodeCount).fill(1);
    this.#firstSteps = new Int32Array(this.nodeCount);
    this.#firstChanges = new Int32Array(this.nodeCount + 1);
    data.nodes.forEach(([parent, , , changes, outcome], node) => {
      if (parent !== null) this.depths[node] = this.depths[parent] + 1;
      this.#firstSteps[node] = this.stepCount + Number(parent !== null && parent !== node - 1);
      this.#firstChanges[node + 1] = this.#firstChanges[node] + changes;
      this.stepCount = this.#firstSteps[node] + 1 + changes + Number(outcome !== null);
    });
    for (let node = this.nodeCount - 1; node >= 0; node -= 1) {
      if (this.parents[node] >= 0) this.sizes[this.parents[node]] += this.sizes[node];
    }
    const nodes = data.nodes.map((_, node) => node);
    this.failures = nodes.filter((node) => this.hasFailed(node));
    this.solutions = nodes.filter((node) => this.isSolved(node));
  }

  /** @param {number} node */
  hasFailed(node) {
    return typeof this.#data.nodes[node][4] === "number";
  }

  /** @param {number} node */
  isSolved(node) {
    return this.#data.nodes[node][4] === "solved";
  }

  /** @param {number} node */
  isRefutation(node) {
    return this.#data.nodes[node][2];
  }

  /**
   * Whether a backjump leads to it, and its atom is what the newest clause had left.
   * @param {number} node
   */
  isAssertion(node) {
    return node in this.#data.assertions;
  }

  /**
   * The clause that was learnt from its failure, in words.
   * @param {number} node
   */
  learnt(node) {
    return node in this.#data.clauses ? this.#data.tables.texts[this.#data.clauses[node]] : null;
  }

  /**
   * Whether `node` is in the subtree of `top`.
   * @param {number} node
   * @param {number} top
   */
  isUnder(node, top) {
    return top <= node && node < top + this.sizes[top];
  }

  /**
   * The child of `top` whose subtree has `node`.
   * @param {number} top
   * @param {number} node
   */
  childToward(top, node) {
    let child = top + 1;
    while (!this.isUnder(node, child)) child += this.sizes[child];
    return child;
  }

  /** @param {number} node */
  decision(node) {
    const [, decision] = this.#data.nodes[node];
    return decision === null ? null : this.#atom(decision);
  }

  /**
   * Its decision in words, or why it is a root.
   * @param {number} node
   */
  label(node) {
    const [, decision] = this.#data.nodes[node];
    if (decision !== null) return this.#data.tables.atoms[decision][3];
    return this.#data.marks[node] ?? "root";
  }

  /** @param {number} node */
  firstStep(node) {
    return this.#firstSteps[node];
  }

  /** @param {number} node */
  lastStep(node) {
    const [, , , changes, outcome] = this.#data.nodes[node];
    return this.#firstSteps[node] + changes + Number(outcome !== null);
  }

  /**
   * The first node whose steps do not end before this one.
   * @param {number} index
   */
  nodeFrom(index) {
    let [low, high] = [0, this.nodeCount - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.lastStep(middle) < index) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * @param {number} index
   * @returns {Step}
   */
  step(index, node = this.nodeFrom(index)) {
    const [parent, , isRefutation, changes, outcome] = this.#data.nodes[node];
    const offset = index - this.#firstSteps[node];
    /** @type {Step} */
    const step = { index, node, kind: "root", atom: null, words: "", rules: [], reason: [], clause: null };
    if (offset < 0) return { ...step, node: this.parents[node], kind: "backtrack" };
    if (offset === 0) {
      if (parent === null) return step;
      if (this.isAssertion(node)) {
        const inference = this.#data.assertions[node];
        const known = inference === null ? step : this.#inferred(step, inference);
        return { ...known, kind: "assertion", atom: this.decision(node) };
      }
      return { ...step, kind: isRefutation ? "refutation" : "decision", atom: this.decision(node) };
    }
    if (offset <= changes) {
      return this.#inferred(step, this.#data.changes[this.#firstChanges[node] + offset - 1]);
    }
    if (typeof outcome === "number") return { ...this.#inferred(step, outcome), kind: "failure" };
    return { ...step, kind: "solution" };
  }

  /**
   * @param {Step} step
   * @param {number} inference
   * @returns {Step}
   */
  #inferred(step, inference) {
    const [atom, words, isGiven, rules, reason, clause] = this.#data.tables.inferences[inference];
    return {
      ...step,
      kind: isGiven ? "given" : "change",
      atom: atom === null ? null : this.#atom(atom),
      words: this.#data.tables.texts[words],
      rules,
      clause,
      reason: reason.map((place) => this.#atom(place)),
    };
  }

  /** @param {number} place */
  #atom(place) {
    const [variable, relation, value, words] = this.#data.tables.atoms[place];
    return (this.#atoms[place] ??= { variable, relation, value: BigInt(value), words });
  }
}
