// Which steps made an atom true. It picks the same ones as `trace why` does.

import { accepts, boundsOf, contains, narrowed } from "./domain.js";

/** @import { Entry } from "./cursor.js" */
/** @import { Atom, Domain } from "./domain.js" */

/** @typedef {Pick<Atom, "relation" | "value">} Claim */

/**
 * The steps of `history` that made `atom` true, oldest first. There are none if it was true as declared.
 * @param {Domain} declared
 * @param {Entry[]} history
 * @param {Atom} atom
 */
export function supportOf(declared, history, atom) {
  let domain = declared;
  const bounds = history.map((entry) => boundsOf((domain = narrowed(domain, [entry.atom]))));
  /** @type {(claim: Claim, bounds: bigint[]) => boolean} */
  const holds = (claim, [min, max]) =>
    claim.relation === "≠" ? claim.value < min || max < claim.value : accepts(claim, min) && accepts(claim, max);
  /** @type {(claim: Claim, at: number) => boolean} */
  const completes = (claim, at) => {
    const { relation, value } = history[at].atom;
    return holds(claim, bounds[at]) || (claim.relation === "≠" && relation === "≠" && value === claim.value);
  };
  /** @param {Claim} claim */
  const isDeclared = (claim) => (claim.relation === "≠" ? !contains(declared, claim.value) : holds(claim, boundsOf(declared)));

  /** @type {Set<Entry>} */
  const needed = new Set();
  /** @type {Map<string, Claim>} It grows as it is gone through. */
  const claims = new Map([[`${atom.relation}${atom.value}`, atom]]);
  for (const claim of claims.values()) {
    const at = isDeclared(claim) ? -1 : history.findIndex((_, place) => completes(claim, place));
    if (at < 0) continue;
    needed.add(history[at]);
    for (const part of remainder(declared, claim, history[at].atom)) claims.set(`${part.relation}${part.value}`, part);
  }
  return [...needed].sort((a, b) => a.index - b.index);
}

/**
 * What else must be true for `last`, which completes `claim`, to imply it.
 * @param {Domain} declared
 * @param {Claim} claim
 * @param {Claim} last
 * @returns {Claim[]}
 */
function remainder(declared, { relation, value }, last) {
  if (relation === "≠" || last.relation === "=") return [];
  if (relation === "=") return [{ relation: "≥", value }, { relation: "≤", value }];
  // The bound came to rest past holes, which earlier steps had made.
  const skip = last.relation === "≠" ? 1n : 0n;
  const [low, high] = relation === "≥" ? [last.value + skip, value - 1n] : [value + 1n, last.value - skip];
  /** @type {Claim[]} */
  const parts = last.relation === "≠" ? [{ relation, value: last.value }] : [];
  for (const range of declared) {
    for (let hole = low > range[0] ? low : range[0]; hole <= high && hole <= range[1]; hole += 1n) {
      parts.push({ relation: "≠", value: hole });
    }
  }
  return parts;
}
