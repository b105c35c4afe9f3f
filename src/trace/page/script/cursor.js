// Stands at a step, and knows the steps in force there: from them come domains and causes.

import { narrowed } from "./domain.js";
import { declaredDomain } from "./model.js";
import { supportOf } from "./support.js";

/** @import { Atom } from "./domain.js" */
/** @import { Step, Trace } from "./trace.js" */

/** @typedef {{ index: number, node: number, atom: Atom }} Entry A step that narrowed a domain. */

export class Cursor {
  #trace;
  /** @type {Entry[]} */
  #trail = [];
  /** @type {Map<number, Entry[]>} */
  #histories = new Map();

  /** @param {Trace} trace */
  constructor(trace) {
    this.#trace = trace;
  }

  /**
   * Goes up to the common ancestor, then down to `target`. Returns what it undid.
   * @param {Step} target
   */
  goTo(target) {
    const trace = this.#trace;
    const kept = this.#trail.findLastIndex(
      ({ index, node }) => index <= target.index && trace.isUnder(target.node, node),
    );
    const undone = this.#trail.splice(kept + 1);
    for (const { atom } of undone) this.history(atom.variable).pop();

    const top = this.#trail.at(-1) ?? { index: -1, node: 0 };
    const descent = [];
    for (let node = target.node; node >= top.node; node = trace.parents[node]) descent.push(node);
    for (const node of descent.reverse()) {
      const last = Math.min(target.index, trace.lastStep(node));
      for (let index = Math.max(trace.firstStep(node), top.index + 1); index <= last; index += 1) {
        const { atom, kind } = trace.step(index, node);
        if (atom && kind !== "failure") this.#push({ index, node, atom });
      }
    }
    return undone;
  }

  /** @param {Entry} entry */
  #push(entry) {
    this.#trail.push(entry);
    const history = this.#histories.get(entry.atom.variable);
    if (history) history.push(entry);
    else this.#histories.set(entry.atom.variable, [entry]);
  }

  /**
   * The steps in force on a variable, oldest first.
   * @param {number} variable
   */
  history(variable) {
    return this.#histories.get(variable) ?? [];
  }

  /** @param {Step} step */
  isInForce({ atom, index }) {
    return atom !== null && this.history(atom.variable).some((entry) => entry.index === index);
  }

  /**
   * Its domain now, or just before an earlier step.
   * @param {number} variable
   */
  domain(variable, before = Infinity) {
    const earlier = this.history(variable).filter(({ index }) => index < before);
    const declared = declaredDomain(this.#trace.model.variables[variable]);
    return narrowed(declared, earlier.map(({ atom }) => atom));
  }

  /**
   * The steps that had made `atom` true by the step `before`.
   * @param {Atom} atom
   * @param {number} before
   */
  support(atom, before) {
    const earlier = this.history(atom.variable).filter(({ index }) => index < before);
    return supportOf(declaredDomain(this.#trace.model.variables[atom.variable]), earlier, atom);
  }

  /**
   * The steps that one rests on directly.
   * @param {Step} step
   */
  grounds({ reason, index }) {
    return [...new Set(reason.flatMap((atom) => this.support(atom, index)))];
  }
}
