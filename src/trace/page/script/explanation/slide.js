// What the board shows of one step of an explanation, or of the supposition that comes before it.

import { byVariable, mentions } from "../board/view.js";
import { accepts, contains, narrowed, onlyValue } from "../domain.js";
import { declaredDomain } from "../model.js";

/** @import { Look } from "../board/view.js" */
/** @import { Atom } from "../domain.js" */
/** @import { Model } from "../model.js" */

/** @typedef {{ text: string, rules: number[], facts: Atom[], concludes: Atom[], leaves: Atom[], supposed: Atom[] }} Deduction */

/** A rule with more variables than this spans the board, and its facts show better where it acts. */
const MOST_TINTED = 64;

export class Slide {
  selected = null;
  horizon = null;
  #model;
  #id;
  #given;
  #known;
  #cited;
  #added;
  #claimed;
  #scope;
  #isSupposing;

  /**
   * @param {Model} model
   * @param {Atom[]} given
   * @param {Deduction[]} steps Those so far. The last is shown.
   * @param {boolean} isSupposing
   */
  constructor(model, given, steps, isSupposing) {
    const { rules = [], facts = [], concludes = [], leaves = [], supposed = [] } = steps.at(-1) ?? {};
    const scopes = rules.map((rule) => model.rules[rule].variables);
    this.#model = model;
    this.#id = `${steps.length} ${isSupposing}`;
    this.#isSupposing = isSupposing;
    this.#given = byVariable(given);
    this.#known = byVariable([...given, ...steps.slice(0, -1).flatMap((step) => [...step.concludes, ...step.leaves])]);
    this.#cited = byVariable(facts);
    this.#claimed = byVariable(isSupposing ? supposed : concludes);
    this.#added = byVariable(isSupposing ? supposed : [...concludes, ...leaves]);
    this.#scope = new Set(scopes.filter((scope) => scope.length <= MOST_TINTED).flat());
    this.focus = { kind: steps.length > 0 && concludes.length === 0 ? "failure" : "change", rules };
    this.target = (isSupposing ? supposed : concludes)[0]?.variable ?? null;
  }

  /** @param {number} variable */
  #before(variable) {
    return narrowed(declaredDomain(this.#model.variables[variable]), this.#known.get(variable) ?? []);
  }

  /** @param {number} variable */
  domain(variable) {
    return narrowed(this.#before(variable), this.#added.get(variable) ?? []);
  }

  involved() {
    return [...new Set([...this.#claimed.keys(), ...this.#cited.keys()])];
  }

  /**
   * @param {number} variable
   * @returns {Look["role"]}
   */
  role(variable) {
    if (this.#claimed.has(variable)) return this.#isSupposing ? "undone" : "target";
    if (this.#cited.has(variable)) return "reason";
    return this.#scope.has(variable) ? "scope" : "plain";
  }

  /** @param {number} variable */
  signature(variable) {
    const isTouched = this.#added.has(variable) || this.#cited.has(variable);
    return isTouched ? this.#id : `${this.#known.get(variable)?.length}`;
  }

  /**
   * @param {number} variable
   * @returns {Look}
   */
  look(variable) {
    const [before, domain, claims] = [this.#before(variable), this.domain(variable), this.#claimed.get(variable) ?? []];
    /** @param {bigint} value */
    const mark = (value) => {
      if (contains(before, value) && claims.some((claim) => !accepts(claim, value))) return "struck";
      return this.#cited.get(variable)?.some((fact) => mentions(fact, value)) ? "cited" : "";
    };
    const isGiven = this.#given.get(variable)?.some(({ relation }) => relation === "=");
    const origin = this.#isSupposing && variable === this.target ? "decision" : isGiven ? "given" : "change";
    return {
      variable: this.#model.variables[variable],
      domain,
      value: onlyValue(domain),
      origin,
      role: this.role(variable),
      isSelected: false,
      isLosingValues: claims.length > 0 && claims.every(({ relation }) => relation !== "="),
      heat: null,
      classesOf: (value) => `${contains(domain, value) ? "live" : "removed"} ${mark(value)}`,
    };
  }
}
