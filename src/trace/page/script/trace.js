// The recorded search: its nodes, numbered depth first, and its steps, numbered in time.

/** @import { Atom } from "./domain.js" */
/** @import { Model } from "./model.js" */

/**
 * What data.rs writes. Atoms, inferences and texts are given by their places in the tables.
 * @typedef {object} Data
 * @property {Model} model
 * @property {{ atoms: AtomRow[], inferences: InferenceRow[], texts: string[] }} tables
 * @property {NodeRow[]} nodes
 * @property {Steps} steps
 * @property {Steps | null} rawSteps With the changes of auxiliary variables, if the model has any.
 * @property {Record<number, string>} roots
 * @property {Record<number, [words: number, facts: [atom: number, shown: number[]][]]>} clauses
 * @property {Solution[]} solutions
 * @property {[node: number, bound: string][]} bounds
 * @property {string | null} ending
 * @property {[nodes: number, failures: number, solutions: number] | null} totals
 * @property {string | null} notice
 * @property {{ name: string, parting: number | null } | null} side
 *
 * @typedef {{ node: number, isNew: boolean, objective: string | null, horizon: number | null }} Solution
 * @typedef {"given" | "choice" | "objective" | null} Source
 * @typedef {[variable: number, relation: Atom["relation"], value: string, words: string]} AtomRow
 * @typedef {[
 *   atom: number | null, words: number, source: Source, rules: number[], reason: number[],
 *   clause: number | null, scopes: number,
 * ]} InferenceRow
 * @typedef {[parent: number | null, decision: number | null, isRefutation: boolean]} NodeRow
 * @typedef {{
 *   nodes: [changes: number, failure: number | "solved" | null][], changes: number[],
 *   assertions: Record<number, number | null>,
 * }} Steps
 */

/**
 * @typedef {object} Step
 * @property {number} index
 * @property {number} node Where the search stands after it.
 * @property {"root" | "decision" | "refutation" | "given" | "change" | "failure" | "solution" |
 *   "backtrack" | "assertion" | "leftover"} kind A leftover is no step of the search: it sums up those that fixed a variable.
 * @property {Source} source Where it comes from, if it is a change that was not inferred.
 * @property {Atom | null} atom What became true; in a failure, what could not.
 * @property {string} words
 * @property {number[]} rules
 * @property {number} scopes How many of the rules, from the first, are at work over their whole scope.
 * @property {Atom[]} reason
 * @property {number | null} clause The node at which the clause behind it was learnt, if one is.
 */

/**
 * The place of the first of the ascending `numbers` that is at least `least`.
 * @param {number[]} numbers
 * @param {number} least
 */
export function firstFrom(numbers, least) {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] < least) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Trace {
  #data;
  #steps;
  /** @type {Atom[]} */
  #atoms = [];
  /** For each node, its own first step. A backtrack that leads to it comes just before. */
  #firstSteps;
  #firstChanges;

  /**
   * @param {Data} data
   * @param {boolean} wantsRaw Whether to show the changes of auxiliary variables too.
   */
  constructor(data, wantsRaw = false) {
    this.#data = data;
    this.#steps = (wantsRaw && data.rawSteps) || data.steps;
    this.hasRawSteps = data.rawSteps !== null;
    this.isRaw = wantsRaw && this.hasRawSteps;
    this.model = data.model;
    this.notice = data.notice;
    this.ending = data.ending;
    this.side = data.side;
    this.bounds = data.bounds;
    this.found = data.solutions;
    this.nodeCount = data.nodes.length;
    this.stepCount = 0;
    this.parents = Int32Array.from(data.nodes.map(([parent]) => parent ?? -1));
    this.depths = new Int32Array(this.nodeCount);
    /** A subtree's nodes are numbered consecutively. */
    this.sizes = new Int32Array(this.nodeCount).fill(1);
    this.#firstSteps = new Int32Array(this.nodeCount);
    this.#firstChanges = new Int32Array(this.nodeCount + 1);
    data.nodes.forEach(([parent], node) => {
      const [changes, outcome] = this.#steps.nodes[node];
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
    this.solutions = data.solutions.map(({ node }) => node);
    this.roots = nodes.filter((node) => this.parents[node] < 0);
    this.hasClauses = Object.keys(data.clauses).length > 0;
    /** The nodes, failures and different solutions of the whole search. */
    this.totals = data.totals ?? [this.nodeCount, this.failures.length, data.solutions.filter(({ isNew }) => isNew).length];
  }

  /** @param {number} node */
  hasFailed(node) {
    return typeof this.#steps.nodes[node][1] === "number";
  }

  /** @param {number} node */
  isSolved(node) {
    return this.#steps.nodes[node][1] === "solved";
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
    return node in this.#steps.assertions;
  }

  /**
   * The clause that was learnt from its failure, in words.
   * @param {number} node
   */
  learnt(node) {
    return node in this.#data.clauses ? this.#data.tables.texts[this.#data.clauses[node][0]] : null;
  }

  /**
   * The facts that its clause says cannot all hold. A backjump denies the first. Each comes with the atoms that
   * stand for it among the steps.
   * @param {number} node
   */
  nogood(node) {
    return (this.#data.clauses[node]?.[1] ?? []).map(([place, shown]) => ({
      atom: this.#atom(place),
      shown: (this.isRaw ? [place] : shown).map((own) => this.#atom(own)),
    }));
  }

  /**
   * The first solution at `node` or after it, or else the last.
   * @param {number} node
   */
  solutionFrom(node) {
    return this.found[firstFrom(this.solutions, node)] ?? this.found.at(-1);
  }

  /** How many failures and changes each distinct inference made, and who made it. */
  effort() {
    const [{ tables }, { changes, assertions, nodes }] = [this.#data, this.#steps];
    const rows = tables.inferences.map(([, , source, rules, , clause]) => ({ source, rules, clause, failures: 0, removals: 0 }));
    for (const inference of changes) rows[inference].removals += 1;
    for (const inference of Object.values(assertions)) if (inference !== null) rows[inference].removals += 1;
    for (const node of this.failures) rows[Number(nodes[node][1])].failures += 1;
    return rows;
  }

  /**
   * The next step after `index` at which one of `inferences` fails, or else removes a value. It goes round at the end.
   * @param {Set<unknown>} inferences Places in the `effort`.
   * @param {boolean} fails
   * @param {number} index
   */
  nextBy(inferences, fails, index) {
    const { changes, assertions, nodes } = this.#steps;
    const start = this.nodeFrom(index);
    for (let turn = 0; turn <= this.nodeCount; turn += 1) {
      const node = (start + turn) % this.nodeCount;
      const removals = [assertions[node], ...changes.slice(this.#firstChanges[node], this.#firstChanges[node + 1])];
      const [first, made] = fails ? [this.lastStep(node), [nodes[node][1]]] : [this.#firstSteps[node], removals];
      const offset = made.findIndex((inference, at) => inferences.has(inference) && (turn > 0 || first + at > index));
      if (offset >= 0) return first + offset;
    }
    return index;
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
    return this.#data.roots[node] ?? "root";
  }

  /** @param {number} node */
  firstStep(node) {
    return this.#firstSteps[node];
  }

  /** @param {number} node */
  lastStep(node) {
    const [changes, outcome] = this.#steps.nodes[node];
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
    const [[parent, , isRefutation], [changes, outcome]] = [this.#data.nodes[node], this.#steps.nodes[node]];
    const offset = index - this.#firstSteps[node];
    /** @type {Step} */
    const step = { index, node, kind: "root", source: null, atom: null, words: "", rules: [], scopes: 0, reason: [], clause: null };
    if (offset < 0) return { ...step, node: this.parents[node], kind: "backtrack" };
    if (offset === 0) {
      if (parent === null) return step;
      if (this.isAssertion(node)) {
        const inference = this.#steps.assertions[node];
        const known = inference === null ? step : this.#inferred(step, inference);
        return { ...known, kind: "assertion", atom: this.decision(node) };
      }
      return { ...step, kind: isRefutation ? "refutation" : "decision", atom: this.decision(node) };
    }
    if (offset <= changes) {
      return this.#inferred(step, this.#steps.changes[this.#firstChanges[node] + offset - 1]);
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
    const [atom, words, source, rules, reason, clause, scopes] = this.#data.tables.inferences[inference];
    return {
      ...step,
      kind: source === "given" ? "given" : "change",
      source,
      atom: atom === null ? null : this.#atom(atom),
      words: this.#data.tables.texts[words],
      rules,
      scopes,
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
