// What a board asks of a moment that it is to draw.

import { accepts } from "../domain.js";

/** @import { Atom, Domain } from "../domain.js" */
/** @import { Variable } from "../model.js" */

/**
 * @typedef {object} Look
 * @property {Variable} variable
 * @property {Domain} domain
 * @property {bigint | null} value Its only value.
 * @property {string | null} origin The kind of its latest step.
 * @property {"target" | "failed" | "reason" | "undone" | "scope" | "plain"} role
 * @property {boolean} isSelected
 * @property {boolean} isLosingValues Whether the step explained is about what it cannot be.
 * @property {{ count: number, share: number } | null} heat
 * @property {(value: bigint) => string} classesOf
 */

/**
 * @typedef {object} View
 * @property {{ kind: string, rules: number[] }} focus
 * @property {number | null} selected
 * @property {number | null} target The variable to keep in sight.
 * @property {number | null} horizon
 * @property {(variable: number) => Domain} domain
 * @property {() => number[]} involved
 * @property {(variable: number) => Look["role"]} role
 * @property {(variable: number) => string} signature The same for as long as the variable's drawing is.
 * @property {(variable: number) => Look} look
 */

/**
 * Whether a reader of `atom` should look at `value`: the one it has, or one that it lacks.
 * @param {Atom} atom
 * @param {bigint} value
 */
export const mentions = (atom, value) => accepts(atom, value) === (atom.relation === "=");

/** @param {Atom[]} atoms */
export function byVariable(atoms) {
  /** @type {Map<number, Atom[]>} */
  const groups = new Map(atoms.map(({ variable }) => [variable, []]));
  for (const atom of atoms) groups.get(atom.variable)?.push(atom);
  return groups;
}
