// Lays all the figures of cells and lines over each other, with the rulings and the marks.

import { svg } from "../dom.js";
import { clamp } from "../format.js";
import { cellSlots } from "./cells.js";
import { isInCorner, planClues } from "./clues.js";
import { CELL, outline, squares } from "./geometry.js";
import { laneSlots, laneSpan } from "./lanes.js";
import { beaconSlots } from "./layers.js";
import { shapeMarks } from "./marks.js";
import { centred } from "./parts.js";
import { colourSlots, pieceSlots } from "./shapes.js";
import { lineSlots, successorTiers } from "./strokes.js";

/** @import { Cell, Figure, Model, Placed } from "../model.js" */
/** @import { Setting } from "./cells.js" */
/** @import { Box, Section, Slot } from "./parts.js" */

const MOST_CELLS = 10_000;
const LONGEST_ROOMY_SIDE = 16;

/**
 * @param {Model} model
 * @param {Figure[]} hidden Those that are switched off. They keep their room, and light up for a step.
 * @returns {Section | null} Nothing, if it would be empty or too large.
 */
export function planPlane(model, hidden) {
  const { figures } = model.picture;
  const marks = model.picture.marks.filter(({ cells }) => cells.length > 0);
  const reached = [...[...figures, ...hidden].flatMap((figure) => cellsReached(model, figure)), ...marks.flatMap(({ cells }) => cells)];
  const [height, width] = [0, 1].map((axis) => reached.reduce((most, cell) => Math.max(most, cell[axis] + 1), 0));
  if (height * width === 0 || height * width > MOST_CELLS) return null;

  const placed = figures.flatMap((figure) => ("cells" in figure ? figure.cells : []));
  const keys = (/** @type {Placed} */ some) => new Set(some.map(([, cell]) => cell.join()));
  const digits = keys(placed.filter(([variable]) => !model.variables[variable].isBoolean));
  const blocked = new Set(marks.flatMap(({ kind, cells }) => (kind === "block" ? cells.map((cell) => cell.join()) : [])));
  const clues = planClues(marks, { height, width, digits, covered: keys(placed), blocked });
  const setting = {
    isCrowded: Math.max(height, width) > LONGEST_ROOMY_SIDE,
    hasCorners: marks.some((mark) => isInCorner(mark, digits)),
    written: new Set(marks.flatMap(({ kind, cells }) => (kind === "clue" ? [cells[0].join()] : []))),
    hasCells: placed.length > 0,
    hasLines: figures.some(({ kind }) => kind === "links"),
  };
  const tiers = figures.map((figure) => tiersOf(model, figure, setting));

  const isSparse = placed.length > 0 && keys(placed).size < height * width && figures.every((figure) => !("lines" in figure));
  const ruler = isSparse && setting.isCrowded ? 0 : clamp(1.8 * Math.max(height, width), 24, CELL);
  const { top, right, bottom, left } = clues.margins;
  const lines = svg("g", { class: "lines" }, ...rulings(figures, isSparse, height, width), ...shapeMarks(marks));
  if (ruler > 0) lines.append(...rulers(firstIndices(model), { x: -left, y: -top, width, height }, ruler));
  return {
    classes: setting.isCrowded ? "grid crowded" : "grid",
    width: ruler + left + width * CELL + right + 12,
    height: ruler + top + height * CELL + bottom + 12,
    origin: [ruler + left + 4, ruler + top + 4],
    tiers: [
      tiers.flatMap(([under]) => under),
      lines,
      tiers.flatMap(([, over = []]) => over),
      svg("g", { class: "lines" }, ...clues.elements),
    ],
    beacons: hidden.flatMap((figure) => beaconSlots(model, figure)),
  };
}

/**
 * Cells among which are the figure's lowest and its rightmost.
 * @param {Model} model
 * @param {Figure} figure
 * @returns {Cell[]}
 */
function cellsReached(model, figure) {
  if ("cells" in figure) return figure.cells.map(([, cell]) => cell);
  if ("pieces" in figure) return figure.pieces.flatMap(([, , cells]) => cells);
  if ("vars" in figure) {
    const [lanes, length] = [figure.vars.length - 1, laneSpan(model, figure).length - 1];
    return [figure.kind === "rows" ? [lanes, length] : [length, lanes]];
  }
  if (!("lines" in figure)) return [];
  const ends = figure.lines.flatMap(([, ...cells]) => cells);
  return figure.kind === "sides" ? ends.map(([row, column]) => [row - 1, column - 1]) : ends;
}

/**
 * Its slots under the rulings, and those over them.
 * @param {Model} model
 * @param {Figure} figure
 * @param {Setting} setting
 * @returns {Slot[][]}
 */
function tiersOf(model, figure, setting) {
  if (figure.kind === "cells") return [cellSlots(figure, setting)];
  if (figure.kind === "colours") return [colourSlots(figure, setting)];
  if (figure.kind === "successors") return successorTiers(figure);
  if ("vars" in figure) return [laneSlots(model, figure, setting)];
  if ("pieces" in figure) return [[], pieceSlots(figure)];
  return [[], "lines" in figure ? lineSlots(figure, setting) : []];
}

/**
 * @param {Figure[]} figures
 * @param {boolean} isSparse
 * @param {number} height
 * @param {number} width
 */
function rulings(figures, isSparse, height, width) {
  const steps = (/** @type {number} */ count) => Array.from({ length: count + 1 }, (_, at) => at * CELL);
  if (figures.some(({ kind }) => kind === "sides")) {
    const corners = steps(height).flatMap((y) => steps(width).map((x) => `M${x} ${y}h.1`));
    return [svg("path", { class: "corners", d: corners.join("") })];
  }
  if (isSparse) {
    const cells = figures.flatMap((figure) => (figure.kind === "cells" ? figure.cells.map(([, cell]) => cell) : []));
    return [svg("path", { class: "thin", d: squares(cells) }), svg("path", { class: "thick", d: outline(cells, 0) })];
  }
  const inner = [...steps(height).map((y) => `M0 ${y}h${width * CELL}`), ...steps(width).map((x) => `M${x} 0v${height * CELL}`)];
  const border = svg("path", { class: "thick", d: `M0 0h${width * CELL}v${height * CELL}H0z` });
  const hasShapes = figures.some((figure) => figure.kind === "colours");
  return hasShapes ? [border] : [svg("path", { class: "thin", d: inner.join("") }), border];
}

/**
 * The numbers of the top row and the left column: those of a name like `g[0,2]` or `queen[0]`, or else 1.
 * @param {Model} model
 */
function firstIndices(model) {
  for (const figure of model.picture.figures) {
    if ("vars" in figure && figure.vars.length > 0) {
      const index = Number(/\[(-?\d+)\]$/.exec(model.variables[figure.vars[0]].name)?.[1] ?? 1);
      const value = Number(laneSpan(model, figure).first);
      return figure.kind === "rows" ? [index, value] : [value, index];
    }
    for (const [variable, [row, column]] of "cells" in figure ? figure.cells : []) {
      const match = /\[(-?\d+),(-?\d+)\]$/.exec(model.variables[variable].name);
      if (match) return [Number(match[1]) - row, Number(match[2]) - column];
    }
  }
  return [1, 1];
}

/**
 * @param {number[]} firsts
 * @param {Box} board Its corner with the clues, and its size in cells.
 * @param {number} room
 */
function rulers([top, left], board, room) {
  const fontSize = Math.min(0.62 * room, 9 + Math.max(board.height, board.width) / 2);
  /** @type {(first: number, count: number, box: (start: number) => Box) => SVGElement[]} */
  const numbers = (first, count, box) =>
    Array.from({ length: count }, (_, at) => centred(`${first + at}`, box(at * CELL), fontSize, "ruler"));
  return [
    ...numbers(left, board.width, (x) => ({ x, y: board.y - room, width: CELL, height: room })),
    ...numbers(top, board.height, (y) => ({ x: board.x - room, y, width: room, height: CELL })),
  ];
}
