// The model, as model.rs writes it, and its values in words.

import { listed } from "./domain.js";

/** @import { Domain } from "./domain.js" */

/**
 * @typedef {object} Variable
 * @property {string} name
 * @property {[string, string][]} ranges
 * @property {string[]} valueNames
 * @property {string[]} sentences That it has each value from 0 on, if the model has words for that.
 * @property {boolean} isBoolean
 * @property {boolean} isHelper
 *
 * @typedef {[row: number, column: number]} Cell
 * @typedef {[variable: number, cell: Cell][]} Placed
 * @typedef {[variable: number | null, offset: number]} Time
 * @typedef {{ kind: "cells", cells: Placed, symbols: [number, string][] }} Cells
 * @typedef {{ kind: "colours" | "successors", cells: Placed, depot?: Cell }} OtherCells
 * @typedef {{ kind: "columns" | "rows", vars: number[], symbol: string }} Lanes
 * @typedef {{ kind: "sides" | "links", lines: [number, Cell, Cell][] }} Lines
 * @typedef {{ kind: "pieces", pieces: [number, string, Cell[]][] }} Pieces
 * @typedef {{ kind: "graph", nodes: [number | null, string][], edges: [number | null, number, number][] }} Graph
 * @typedef {{ name: string, start: Time, duration: Time, presence?: number }} Task
 * @typedef {{ kind: "tasks", name: string, exclusive: boolean, tasks: Task[], omitted?: number }} Tasks
 * @typedef {Cells | OtherCells | Lanes | Lines | Pieces | Graph | Tasks | { kind: "unknown" }} Figure
 * @typedef {{ kind: string, cells: Cell[], text?: string, hue?: number, facing?: [down: number, right: number], rule?: number }} Mark
 * @typedef {{ title: string | null, figures: Figure[], marks: Mark[], layers?: Picture[] }} Picture
 *
 * @typedef {object} Model
 * @property {boolean} hasRemovals
 * @property {[name: string, value: string][]} options
 * @property {Variable[]} variables
 * @property {{ name: string, variables: number[] }[]} rules
 * @property {Picture} picture
 * @property {boolean} hasViews Whether the model chose its figures.
 * @property {boolean | null} maximises Null without an objective.
 */

const MOST_PARTS_IN_WORDS = 9;

/**
 * @param {Variable} variable
 * @returns {Domain}
 */
export const declaredDomain = ({ ranges }) =>
  ranges.map(([low, high]) => [BigInt(low), BigInt(high)]);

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
