// Sets of values as ascending ranges of BigInts: a domain may be huge, and its values pass 2⁵³.

/** @typedef {[low: bigint, high: bigint][]} Domain */

/**
 * @typedef {object} Atom
 * @property {number} variable
 * @property {"=" | "≠" | "≤" | "≥"} relation
 * @property {bigint} value
 * @property {string} words
 */

/**
 * @param {Pick<Atom, "relation" | "value">} atom
 * @param {bigint} value
 */
export function accepts(atom, value) {
  if (atom.relation === "=") return value === atom.value;
  if (atom.relation === "≠") return value !== atom.value;
  return atom.relation === "≤" ? value <= atom.value : value >= atom.value;
}

/**
 * @param {Domain} domain
 * @param {bigint} value
 */
export const contains = (domain, value) =>
  domain.some(([low, high]) => low <= value && value <= high);

/** @param {Domain} domain */
export const sizeOf = (domain) => domain.reduce((size, [low, high]) => size + high - low + 1n, 0n);

/**
 * The least and the greatest value of a domain that has some.
 * @param {Domain} domain
 */
export const boundsOf = (domain) => [domain[0][0], domain[domain.length - 1][1]];

/** @param {Domain} domain */
export const onlyValue = (domain) => (sizeOf(domain) === 1n ? domain[0][0] : null);

/**
 * Every value, or null if there are more than `most`.
 * @param {Domain} domain
 * @param {number} most
 */
export function listed(domain, most) {
  if (sizeOf(domain) > most) return null;
  return domain.flatMap(([low, high]) =>
    Array.from({ length: Number(high - low) + 1 }, (_, offset) => low + BigInt(offset)),
  );
}

/**
 * The values that all of `atoms` accept.
 * @param {Domain} domain
 * @param {Atom[]} atoms
 */
export function narrowed(domain, atoms) {
  if (domain.length === 0) return domain;
  let [min, max] = boundsOf(domain);
  const holes = [];
  for (const { relation, value } of atoms) {
    if (relation === "≠") holes.push(value);
    if ((relation === "=" || relation === "≥") && value > min) min = value;
    if ((relation === "=" || relation === "≤") && value < max) max = value;
  }
  holes.sort((a, b) => (a < b ? -1 : Number(a > b)));

  /** @type {Domain} */
  const left = [];
  let next = 0;
  for (const range of domain) {
    let low = range[0] > min ? range[0] : min;
    const high = range[1] < max ? range[1] : max;
    for (; next < holes.length && holes[next] <= high; next += 1) {
      if (holes[next] > low) left.push([low, holes[next] - 1n]);
      if (holes[next] >= low) low = holes[next] + 1n;
    }
    if (low <= high) left.push([low, high]);
  }
  return left;
}
