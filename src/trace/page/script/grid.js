// Draws a model's grid: candidates or shading in the cells, then box lines and cages.

import { svg } from "./dom.js";
import { contains, listed } from "./domain.js";
import { clamp, shortened } from "./format.js";
import { candidate, centred, framed, inset, LONGEST_VALUE_NAME, slash } from "./marks.js";
import { declaredDomain, domainWords, isBoolean, valueName } from "./model.js";

/** @import { Box, Slot } from "./marks.js" */
/** @import { Grid, Model } from "./model.js" */
/** @import { Look } from "./scene.js" */

const CELL = 60;
const CELL_BOX = { x: 0, y: 0, width: CELL, height: CELL };
/** Where candidates go, in a plain cell and in one with a cage's clue or a count of failures. */
const ROOM = inset(CELL_BOX, 4);
const BELOW_LABEL = { x: 7, y: 15, width: CELL - 14, height: CELL - 21 };
const [MOST_CANDIDATES, MOST_SPECKS] = [36, 64];
/** On a grid with a longer side, candidates would be too small to read and too many to draw. */
const LONGEST_ROOMY_SIDE = 16;
const CAGE_INSET = 4;

/**
 * @param {Model} model
 * @param {Grid} grid
 */
export function planGrid(model, grid) {
  const hasCages = grid.cages.length > 0;
  const clues = cageClues(model, grid);
  const side = Math.max(grid.height, grid.width);
  const isCrowded = side > LONGEST_ROOMY_SIDE;
  /** Room for the numbers of the rows and columns. */
  const ruler = clamp(1.8 * side, 24, CELL);
  /** @type {Slot[]} */
  const slots = grid.cells.map((variable, cell) => ({
    variable,
    x: ruler + (cell % grid.width) * CELL,
    y: ruler + Math.floor(cell / grid.width) * CELL,
    draw: (look) => {
      const room = hasCages || look.heat ? BELOW_LABEL : ROOM;
      return framed(look, CELL_BOX, cellContent(look, room, isCrowded));
    },
  }));
  const lines = svg(
    "g",
    { class: "lines", transform: `translate(${ruler} ${ruler})` },
    svg("path", { class: "thin", d: rulings(grid, [1, 1]) }),
    svg("path", { class: "thick", d: rulings(grid, grid.boxes ?? [grid.height, grid.width]) }),
    ...grid.regions.map((cells) => svg("path", { class: "thick region", d: outline(grid, cells, 0) })),
    ...rulers(grid, firstIndices(model, grid), ruler),
    ...grid.cages.flatMap(({ cells }, at) => cage(grid, cells, clues[at])),
  );
  const [width, height] = [grid.width, grid.height].map((cells) => ruler + cells * CELL + 4);
  return { slots, lines, width, height, isCrowded };
}

/**
 * @param {Look} look
 * @param {Box} room
 * @param {boolean} isCrowded
 */
function cellContent(look, room, isCrowded) {
  const { variable, value } = look;
  if (isBoolean(variable)) return shading(look);
  const values = listed(declaredDomain(variable), isCrowded ? MOST_SPECKS : MOST_CANDIDATES);
  if (value !== null && !(values && look.isLosingValues)) {
    const name = shortened(valueName(variable, value), LONGEST_VALUE_NAME);
    const r = room.height * 0.44;
    const ring = svg("circle", { class: "ring", cx: CELL / 2, cy: room.y + room.height / 2, r });
    return [
      ...(look.origin === "decision" ? [ring] : []),
      centred(name, room, room.height * 0.62, "value"),
      ...(look.role === "failed" ? [slash(room, 1.6 * r, 1.6 * r)] : []),
    ];
  }
  if (!values) return [centred(shortened(domainWords(variable, look.domain, 2), 16), room, 13)];

  const columns = variable.valueNames.length > 0 ? 1 : Math.ceil(Math.sqrt(values.length));
  const [width, height] = [room.width / columns, room.height / Math.ceil(values.length / columns)];
  const boxes = values.map((_, place) => {
    const [x, y] = [(place % columns) * width, Math.floor(place / columns) * height];
    return { x: room.x + x, y: room.y + y, width, height };
  });
  if (isCrowded && !look.isSelected && look.role !== "target" && look.role !== "failed") {
    return [specks(boxes.filter((_, place) => contains(look.domain, values[place])))];
  }
  return values.map((one, place) => candidate(look, one, boxes[place], Math.min(15, height * 0.82)));
}

/**
 * A speck in each box, all in one element.
 * @param {Box[]} boxes
 */
function specks(boxes) {
  const squares = boxes.map(({ x, y, width, height }) => {
    const [across, down] = [width, height].map((length) => Math.ceil(length / 2));
    return `M${Math.round(x + width / 4)} ${Math.round(y + height / 4)}h${across}v${down}h${-across}z`;
  });
  return svg("path", { class: "specks", d: squares.join("") });
}

/**
 * A Boolean cell: filled, dotted, or blank while it is open.
 * @param {Look} look
 */
function shading({ value, origin, role }) {
  const middle = { cx: CELL / 2, cy: CELL / 2 };
  const margin = role === "plain" ? 1 : 6;
  const parts = [];
  if (value === 1n) parts.push(svg("rect", { ...inset(CELL_BOX, margin), class: "shaded" }));
  if (value === 0n) parts.push(svg("circle", { ...middle, r: 4, class: "clear" }));
  if (value === null) parts.push(centred("?", CELL_BOX, 22, "open"));
  if (origin === "decision") parts.push(svg("circle", { ...middle, r: 16, class: "ring" }));
  if (role === "failed") parts.push(slash(CELL_BOX, 36, 36));
  return parts;
}

/**
 * Lines around each tile of this size.
 * @param {Grid} grid
 * @param {[number, number]} tile
 */
function rulings({ height, width }, [high, wide]) {
  let d = "";
  for (let row = 0; row <= height; row += high) d += `M0 ${row * CELL}h${width * CELL}`;
  for (let column = 0; column <= width; column += wide) d += `M${column * CELL} 0v${height * CELL}`;
  return d;
}

/**
 * The numbers of the top row and the left column: those of a name like `g[0,2]`, or else 1.
 * @param {Model} model
 * @param {Grid} grid
 */
function firstIndices({ variables }, { cells, width }) {
  for (const [cell, variable] of cells.entries()) {
    const match = /\[(-?\d+),(-?\d+)\]$/.exec(variables[variable].name);
    if (match) return [Number(match[1]) - Math.floor(cell / width), Number(match[2]) - (cell % width)];
  }
  return [1, 1];
}

/**
 * @param {Grid} grid
 * @param {number[]} firsts
 * @param {number} room
 */
function rulers({ height, width }, [top, left], room) {
  const fontSize = Math.min(0.62 * room, 9 + Math.max(height, width) / 2);
  /** @type {(first: number, count: number, box: (start: number) => Box) => SVGElement[]} */
  const numbers = (first, count, box) =>
    Array.from({ length: count }, (_, at) => centred(`${first + at}`, box(at * CELL), fontSize, "ruler"));
  return [
    ...numbers(left, width, (x) => ({ x, y: -room, width: CELL, height: room })),
    ...numbers(top, height, (y) => ({ x: -room, y, width: room, height: CELL })),
  ];
}

/**
 * What tells each cage's rule from the others': "4−" of "the cage 4− at r2c1".
 * @param {Model} model
 * @param {Grid} grid
 */
function cageClues({ rules, variables }, { cages, cells }) {
  const names = cages.map(({ rule }) => rules[rule].name.split(" "));
  const shared = names[0]?.filter((word) => names.length > 1 && names.every((name) => name.includes(word)));
  const idle = new Set(["the", "cage", "at", ...(shared ?? []), ...cells.map((cell) => variables[cell].name)]);
  return names.map((name) => name.filter((word) => !idle.has(word)).join(" "));
}

/**
 * An outline just inside a cage, and its clue in its first cell.
 * @param {Grid} grid
 * @param {number[]} cells
 * @param {string} clue
 */
function cage(grid, cells, clue) {
  const labels = cells.slice(0, 1).map((cell) => {
    const [column, row] = [cell % grid.width, Math.floor(cell / grid.width)];
    const place = { x: column * CELL + CAGE_INSET + 2, y: row * CELL + CAGE_INSET + 9 };
    return svg("text", { ...place, class: "clue" }, shortened(clue, 8));
  });
  return [svg("path", { class: "cage", d: outline(grid, cells, CAGE_INSET) }), ...labels];
}

/**
 * A path around some cells, this far inside their edge.
 * @param {Grid} grid
 * @param {number[]} cells
 * @param {number} margin
 */
function outline({ width }, cells, margin) {
  const places = cells.map((cell) => [cell % width, Math.floor(cell / width)]);
  const members = new Set(places.map((place) => place.join()));
  const reach = CELL / 2 - margin;
  let d = "";
  for (const [column, row] of places) {
    /** @type {(right: number, down: number) => boolean} */
    const has = (right, down) => members.has(`${column + right},${row + down}`);
    for (const [outX, outY] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
      if (has(outX, outY)) continue;
      // A side stops short at an outer corner, meets the next cell's, or runs on to an inner corner.
      const ends = [1, -1].map((way) => {
        const [alongX, alongY] = [way * outY, way * outX];
        const onward = has(alongX + outX, alongY + outY) ? CELL - reach : CELL / 2;
        const length = has(alongX, alongY) ? onward : reach;
        const x = (column + 0.5) * CELL + outX * reach + alongX * length;
        return `${x} ${(row + 0.5) * CELL + outY * reach + alongY * length}`;
      });
      d += `M${ends.join("L")}`;
    }
  }
  return d;
}
