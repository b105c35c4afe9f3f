// The model, as model.rs writes it, and its values in words.

import { listed } from "./domain.js";

/** @import { Domain } from "./domain.js" */

/**
 * @typedef {object} Variable
 * @property {string} name
 * @property {[string, string][]} ranges
 * @property {string[]} valueNames
 * @property {boolean} isHelper
 *
 * @typedef {object} Grid
 * @property {number} height
 * @property {number} width
 * @property {number[]} cells The variable of each cell, in reading order.
 * @property {[height: number, width: number] | null} boxes
 * @property {number[][]} regions The cells of each region of a jigsaw.
 * @property {{ rule: number, cells: number[] }[]} cages
 *
 * @typedef {object} Model
 * @property {boolean} hasRemovals
 * @property {[name: string, value: string][]} options
 * @property {Variable[]} variables
 * @property {{ name: string, variables: number[] }[]} rules
 * @property {Grid | null} grid
 */

const MOST_PARTS_IN_WORDS = 9;

/**
 * @param {Variable} variable
 * @returns {Domain}
 */
export const declaredDomain = ({ ranges }) =>
  ranges.map(([low, high]) => [BigInt(low), BigInt(high)]);

/** @param {Variable} variable */
export const isBoolean = ({ valueNames }) => valueNames.join() === "false,true";

/**
 * @param {Variable} variable
 * @param {bigint} value
 */
export const valueName = ({ valueNames }, value) => valueNames[Number(value)] ?? `${value}`;

/**
 * Such as "1, 3, 4" or "0…99, 101…500".
 * @param {Variable} variable
 * @param {Domain} domain
 * @param {number} longestRun The most consecutive numbers that are written out.
 */
export function domainWords(variable, domain, longestRun) {
  const parts = domain.slice(0, MOST_PARTS_IN_WORDS).flatMap((range) => {
    const values = listed([range], Math.max(longestRun, variable.valueNames.length));
    return values?.map((value) => valueName(variable, value)) ?? [range.join("…")];
  });
  return parts.join(", ") + (domain.length > MOST_PARTS_IN_WORDS ? " and more" : "");
}
