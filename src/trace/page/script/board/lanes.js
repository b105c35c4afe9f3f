// Draws a variable as a column or a row of cells, with a symbol in the cell of its value.

import { svg } from "../dom.js";
import { boundsOf, contains, listed } from "../domain.js";
import { shortened } from "../format.js";
import { declaredDomain } from "../model.js";
import { CELL } from "./geometry.js";
import { centred, framed, inset, isInQuestion, LONGEST_VALUE_NAME, slash, specks } from "./parts.js";

/** @import { Lanes, Model } from "../model.js" */
/** @import { Look } from "./view.js" */
/** @import { Setting } from "./cells.js" */
/** @import { Box, Slot } from "./parts.js" */

/**
 * The least value of any of its variables, and how many cells a lane has.
 * @param {Model} model
 * @param {Lanes} figure
 */
export function laneSpan({ variables }, { vars }) {
  const bounds = vars.flatMap((variable) => boundsOf(declaredDomain(variables[variable])));
  const first = bounds.reduce((least, bound) => (bound < least ? bound : least), bounds[0] ?? 0n);
  return { first, length: bounds.reduce((most, bound) => Math.max(most, Number(bound - first) + 1), 0) };
}

/**
 * @param {Model} model
 * @param {Lanes} figure
 * @param {Setting} setting
 * @returns {Slot[]}
 */
export function laneSlots(model, figure, { isCrowded }) {
  const { first, length } = laneSpan(model, figure);
  const [right, down] = figure.kind === "rows" ? [1, 0] : [0, 1];
  const lane = { x: 0, y: 0, width: CELL * (right ? length : 1), height: CELL * (down ? length : 1) };
  const symbol = shortened(figure.symbol, LONGEST_VALUE_NAME);
  /** @type {(value: bigint) => Box} */
  const boxOf = (value) => {
    const offset = Number(value - first) * CELL;
    return { x: right * offset, y: down * offset, width: CELL, height: CELL };
  };
  /** @param {Look} look */
  const content = (look) => {
    const values = listed(declaredDomain(look.variable), length) ?? [];
    if (!isCrowded || isInQuestion(look)) return values.map((value) => place(look, value, boxOf(value), symbol));
    if (look.value !== null) return [place(look, look.value, boxOf(look.value), symbol)];
    return [specks(values.filter((value) => contains(look.domain, value)).map(boxOf), 0.25)];
  };
  return figure.vars.map((variable, at) => ({
    variable,
    x: down * at * CELL,
    y: right * at * CELL,
    draw: (look) => framed(look, lane, content(look)),
  }));
}

/**
 * @param {Look} look
 * @param {bigint} value
 * @param {Box} box
 * @param {string} symbol
 */
function place(look, value, box, symbol) {
  const classes = look.classesOf(value);
  const middle = { cx: box.x + CELL / 2, cy: box.y + CELL / 2 };
  const parts = [svg("rect", { ...inset(box, 6), rx: 6 })];
  if (value === look.value) {
    if (look.origin === "decision") parts.push(svg("circle", { ...middle, r: 25, class: "ring" }));
    parts.push(centred(symbol, box, 38, "value"));
    if (look.role === "failed") parts.push(slash(box, 36, 36));
  } else if (classes.startsWith("live")) {
    parts.push(svg("circle", { ...middle, r: 6, class: "spot" }));
  } else if (look.value === null || isInQuestion(look) || classes !== "removed ") {
    parts.push(slash(box, 12, 12), slash(box, 12, -12));
  }
  return svg("g", { class: `candidate place ${classes}`, "data-value": `${value}` }, ...parts);
}
