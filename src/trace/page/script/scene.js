// What the board should say about each variable and value at one moment, however it is drawn.

import { byVariable, mentions } from "./board/view.js";
import { accepts, contains, onlyValue } from "./domain.js";

/** @import { Look } from "./board/view.js" */
/** @import { Cursor, Entry } from "./cursor.js" */
/** @import { Heat } from "./heat.js" */
/** @import { Step, Trace } from "./trace.js" */

export class Scene {
  #trace;
  #cursor;
  #scope;
  #cited;
  #undone;

  /**
   * @param {Trace} trace
   * @param {Cursor} cursor It stands at the current step.
   * @param {object} view
   * @param {Step} view.focus The step explained: the current one, or one in force there.
   * @param {number} view.node Where the search stands.
   * @param {Entry[]} view.undone
   * @param {number | null} view.selected
   * @param {Heat | null} view.heat
   */
  constructor(trace, cursor, { focus, node, undone, selected, heat }) {
    this.#trace = trace;
    this.#cursor = cursor;
    this.#scope = new Set(focus.rules.slice(0, focus.scopes).flatMap((rule) => trace.model.rules[rule].variables));
    this.#cited = byVariable(focus.reason);
    this.#undone = byVariable(undone.map(({ atom }) => atom));
    this.focus = focus;
    this.selected = selected;
    this.heat = heat;
    this.target = subject(trace, focus);
    this.horizon = trace.solutionFrom(node)?.horizon ?? null;
  }

  /** @param {number} variable */
  domain(variable) {
    return this.#cursor.domain(variable);
  }

  /** The variables that the step explained is about. */
  involved() {
    return [...new Set([...(this.target === null ? [] : [this.target]), ...this.#cited.keys()])];
  }

  /**
   * @param {number} variable
   * @returns {Look["role"]}
   */
  role(variable) {
    if (variable === this.target) return this.focus.kind === "failure" ? "failed" : "target";
    if (this.#cited.has(variable)) return "reason";
    if (this.#undone.has(variable)) return "undone";
    return this.#scope.has(variable) ? "scope" : "plain";
  }

  /**
   * Cheap to work out, and the same for as long as the variable's drawing is.
   * @param {number} variable
   */
  signature(variable) {
    const role = this.role(variable);
    const moment = role === "plain" || role === "scope" ? "" : `${role} ${this.focus.index} ${this.focus.kind}`;
    const latest = this.#cursor.history(variable).at(-1)?.index;
    return `${latest} ${moment} ${variable === this.selected} ${this.heat !== null}`;
  }

  /**
   * @param {number} variable
   * @returns {Look}
   */
  look(variable) {
    const domain = this.#cursor.domain(variable);
    const latest = this.#cursor.history(variable).at(-1);
    const claim = variable === this.target ? this.focus.atom : null;
    const before = claim ? this.#cursor.domain(variable, this.focus.index) : domain;
    const count = this.heat?.counts[variable] ?? 0;

    /** @param {bigint} value */
    const mark = (value) => {
      if (claim && !accepts(claim, value) && contains(before, value)) return "struck";
      if (this.#cited.get(variable)?.some((atom) => mentions(atom, value))) return "cited";
      const wasRemoved = this.#undone.get(variable)?.some((atom) => !accepts(atom, value));
      return wasRemoved && contains(domain, value) ? "restored" : "";
    };
    return {
      variable: this.#trace.model.variables[variable],
      domain,
      value: onlyValue(domain),
      origin: latest ? this.#trace.step(latest.index, latest.node).kind : null,
      role: this.role(variable),
      isSelected: variable === this.selected,
      isLosingValues: claim !== null && claim.relation !== "=" && this.focus.kind !== "failure",
      heat: this.heat && count > 0 ? { count, share: count / this.heat.most } : null,
      classesOf: (value) => `${contains(domain, value) ? "live" : "removed"} ${mark(value)}`,
    };
  }
}

/**
 * The variable that a step is about. For a failure that emptied none, it is the one just given a
 * value, unless the reason leaves that out.
 * @param {Trace} trace
 * @param {Step} step
 */
export function subject(trace, { kind, node, atom, reason }) {
  if (atom || kind !== "failure") return atom?.variable ?? null;
  const decision = trace.decision(node);
  if (decision?.relation !== "=") return null;
  const isCited = reason.some(({ variable }) => variable === decision.variable);
  return isCited || reason.length === 0 ? decision.variable : null;
}
