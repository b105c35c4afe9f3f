// Where cells are on the board, and paths through and round them.

/** @import { Cell } from "../model.js" */

/** @typedef {[x: number, y: number]} Point */

export const CELL = 60;
export const CELL_BOX = { x: 0, y: 0, width: CELL, height: CELL };

/**
 * @param {Cell} cell
 * @returns {Point}
 */
export const cornerOf = ([row, column]) => [column * CELL, row * CELL];

/**
 * @param {Cell} cell
 * @returns {Point}
 */
export const centreOf = ([row, column]) => [(column + 0.5) * CELL, (row + 0.5) * CELL];

/**
 * The mean of the cells' centres.
 * @param {Cell[]} cells
 * @returns {Point}
 */
export function middleOf(cells) {
  const centres = cells.map(centreOf);
  const mean = (/** @type {0 | 1} */ axis) => centres.reduce((sum, centre) => sum + centre[axis], 0) / cells.length;
  return [mean(0), mean(1)];
}

/**
 * The one of `cells` that is nearest to their middle.
 * @param {Cell[]} cells
 */
export function innermost(cells) {
  const [x, y] = middleOf(cells);
  const distance = (/** @type {Cell} */ cell) => Math.hypot(centreOf(cell)[0] - x, centreOf(cell)[1] - y);
  return cells.reduce((nearest, cell) => (distance(cell) < distance(nearest) ? cell : nearest));
}

/**
 * The point so far from `from` on the way to `to`.
 * @param {Point} from
 * @param {Point} to
 * @param {number} distance
 * @param {number} aside How far it is to one side of the way.
 * @returns {Point}
 */
export function along([x, y], to, distance, aside = 0) {
  const length = Math.hypot(to[0] - x, to[1] - y) || 1;
  const [right, down] = [(to[0] - x) / length, (to[1] - y) / length];
  return [x + right * distance - down * aside, y + down * distance + right * aside];
}

/** @param {Point[]} points */
export const polyline = (points) => `M${points.map((point) => point.map((n) => +n.toFixed(1)).join(" ")).join("L")}`;

/**
 * The two barbs of an arrow that comes `from` a point.
 * @param {Point} from
 * @param {Point} tip
 * @param {number} size
 */
export const arrowhead = (from, tip, size) =>
  polyline([along(tip, from, size, 0.7 * size), tip, along(tip, from, size, -0.7 * size)]);

/** @param {Cell[]} cells */
export const squares = (cells) => cells.map((cell) => `M${cornerOf(cell).join(" ")}h${CELL}v${CELL}h${-CELL}z`).join("");

/**
 * A path round some cells, this far inside their edge.
 * @param {Cell[]} cells
 * @param {number} margin
 */
export function outline(cells, margin) {
  const members = new Set(cells.map((cell) => cell.join()));
  const reach = CELL / 2 - margin;
  let d = "";
  for (const [row, column] of cells) {
    /** @type {(right: number, down: number) => boolean} */
    const has = (right, down) => members.has(`${row + down},${column + right}`);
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
