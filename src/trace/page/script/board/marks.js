// Draws the marks that are shapes: regions, walls, areas, blocks, cages and lines.

import { svg } from "../dom.js";
import { along, arrowhead, CELL, centreOf, outline, polyline, squares } from "./geometry.js";

/** @import { Cell, Mark } from "../model.js" */

const CAGE_INSET = 4;
const [BULB, CIRCLE] = [22, 25];

/** @type {Map<string, (cells: Cell[]) => SVGElement[]>} */
const SHAPES = new Map([
  ["region", (cells) => [svg("path", { class: "thick region", d: outline(cells, 0) })]],
  ["wall", wall],
  ["area", (cells) => [svg("path", { class: "area", d: squares(cells) })]],
  ["block", (cells) => [svg("path", { class: "black-cells", d: squares(cells) })]],
  ["cage", (cells) => [svg("path", { class: "cage", d: outline(cells, CAGE_INSET) })]],
  ["line", (cells) => [svg("path", { class: "band", d: polyline(cells.map(centreOf)) })]],
  ["thermometer", thermometer],
  ["arrow", arrow],
]);

/**
 * The group that lights up with the mark's rule.
 * @param {Mark} mark
 * @param {SVGElement[]} parts
 */
export function marked({ kind, rule, hue }, parts) {
  const group = svg("g", { class: `mark ${kind}-mark${hue === undefined ? "" : " hued"}` }, ...parts);
  if (rule !== undefined) group.setAttribute("data-rule", `${rule}`);
  if (hue !== undefined) group.setAttribute("style", `--hue: ${hue}`);
  return group;
}

/** @param {Mark[]} marks */
export const shapeMarks = (marks) =>
  marks.flatMap((mark) => {
    const parts = SHAPES.get(mark.kind)?.(mark.cells);
    return parts ? [marked(mark, parts)] : [];
  });

/** @param {Cell[]} cells */
function wall(cells) {
  const [from, to] = [cells[0], cells[cells.length - 1]].map(centreOf);
  const ends = [1, -1].map((side) => along(from, to, CELL / 2, (side * CELL) / 2));
  return [svg("path", { class: "thick region", d: polyline(ends) })];
}

/** @param {Cell[]} cells */
function thermometer(cells) {
  const points = cells.map(centreOf);
  const [cx, cy] = points[0];
  return [svg("path", { class: "band", d: polyline(points) }), svg("circle", { class: "bulb", cx, cy, r: BULB })];
}

/** @param {Cell[]} cells */
function arrow(cells) {
  const [start, ...shaft] = cells.map(centreOf);
  const circle = svg("circle", { class: "shaft", cx: start[0], cy: start[1], r: CIRCLE });
  if (shaft.length === 0) return [circle];
  const points = [along(start, shaft[0], CIRCLE), ...shaft];
  const [before, tip] = points.slice(-2);
  return [circle, svg("path", { class: "shaft", d: polyline(points) + arrowhead(before, tip, 11) })];
}
