// Draws variables as a table: a row for each, with its values side by side or, if many, as a bar.

import { svg } from "../dom.js";
import { boundsOf, listed } from "../domain.js";
import { longest, shortened, textWidth } from "../format.js";
import { candidate, framed, LONGEST_VALUE_NAME } from "./parts.js";
import { declaredDomain, domainWords, valueName } from "../model.js";

/** @import { Slot } from "./parts.js" */
/** @import { Model, Variable } from "../model.js" */
/** @import { Look } from "./view.js" */

export const ROW = 28;
const ROW_FONT = 14;
const GROUP_GAP = 10;
const COLUMN_GAP = 16;
/** Room after the values, where the heat map's count goes. */
const ROW_END = 40;
const LONGEST_NAME = 28;
const MOST_CHIPS = 40;
const BAR = 320;
const MOST_BAR_PIECES = 200;

/**
 * @param {Model} model
 * @param {number[]} variables
 * @param {number} columns
 */
export function planTable(model, variables, columns) {
  /** @type {Slot[]} */
  const slots = [];
  let [width, height] = [0, 0];
  const length = Math.ceil(variables.length / columns);
  for (let start = 0; start < variables.length; start += length) {
    const part = variables.slice(start, start + length);
    const column = planColumn(part.map((variable) => model.variables[variable]));
    const x = width + (start > 0 ? COLUMN_GAP : 0);
    slots.push(...column.rows.map((row, at) => ({ ...row, variable: part[at], x })));
    [width, height] = [x + column.width, Math.max(height, column.height)];
  }
  return { slots, width, height };
}

/** @param {Variable[]} variables */
function planColumn(variables) {
  const names = variables.map(({ name }) => shortened(name, LONGEST_NAME));
  const left = textWidth(longest(names), ROW_FONT) + 20;
  const chips = planChips(variables);
  const widths = chips.map((row) => (row ? (row.at(-1)?.x ?? 0) + row[0].width : BAR));
  const box = { x: 0, y: 0, width: left + Math.max(...widths) + ROW_END, height: ROW };
  let height = 0;
  const rows = variables.map((variable, at) => {
    if (at > 0 && arrayName(variable) !== arrayName(variables[at - 1])) height += GROUP_GAP;
    height += ROW;
    /** @param {Look} look */
    const draw = (look) => {
      const name = svg("text", { class: "name", x: left - 8, y: ROW / 2 + 5 }, names[at]);
      const values = chips[at]?.map(({ value, x, width }) =>
        candidate(look, value, { x: left + x, y: 2, width, height: ROW - 4 }, ROW_FONT),
      );
      return framed(look, box, [name, ...(values ?? bar(look, left))]);
    };
    return { y: height - ROW, draw };
  });
  return { rows, width: box.width, height };
}

/**
 * "pet" for `pet[2]`, and nothing for a variable that stands alone.
 * @param {Variable} variable
 */
const arrayName = ({ name }) => /^([\w.]+)[[(]/.exec(name)?.[1];

/**
 * Where each row's values go, or null for too many. Equal numbers line up, if they lie close enough.
 * @param {Variable[]} variables
 */
function planChips(variables) {
  const lists = variables.map((variable) => listed(declaredDomain(variable), MOST_CHIPS));
  const labels = lists.map((list, at) => (list ?? []).map((one) => valueName(variables[at], one)));
  const hasNames = variables.map(({ valueNames }) => valueNames.length > 0);
  const [numberWidth, nameWidth] = [false, true].map((named) => {
    const length = longest(labels.filter((_, at) => hasNames[at] === named).flat());
    return Math.max(ROW - 2, textWidth(Math.min(length, LONGEST_VALUE_NAME), ROW_FONT) + 8);
  });
  const numbers = [...new Set(lists.flatMap((list, at) => (list && !hasNames[at] ? list : [])))];
  numbers.sort((a, b) => Number(a - b));
  return lists.map((list, at) => {
    const width = hasNames[at] ? nameWidth : numberWidth;
    const order = hasNames[at] || numbers.length > MOST_CHIPS ? list : numbers;
    return list && order && list.map((value) => ({ value, width, x: order.indexOf(value) * width }));
  });
}

/**
 * A wide domain in words, above what is left of the declared span.
 * @param {Look} look
 * @param {number} left
 */
function bar({ variable, domain }, left) {
  const [min, max] = boundsOf(declaredDomain(variable));
  /** @param {bigint} count */
  const length = (count) => (BAR * Number(count)) / Number(max - min + 1n);
  const pieces = domain.length > MOST_BAR_PIECES ? [boundsOf(domain)] : domain;
  const strip = { y: ROW - 9, height: 5 };
  const words = shortened(domainWords(variable, domain, 2), 46);
  return [
    svg("text", { class: "range", x: left, y: 15 }, words),
    svg("rect", { ...strip, class: "span", x: left, width: BAR }),
    ...pieces.map(([low, high]) => {
      const width = Math.max(2, length(high - low + 1n));
      return svg("rect", { ...strip, class: "piece", x: left + length(low - min), width });
    }),
  ];
}
