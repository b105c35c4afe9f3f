// Draws the marks that are read: dots, signs, and text in cells or outside them.

import { svg } from "../dom.js";
import { longest, shortened, textWidth } from "../format.js";
import { along, arrowhead, CELL, centreOf, cornerOf, middleOf, polyline } from "./geometry.js";
import { marked } from "./marks.js";
import { centred } from "./parts.js";

/** @import { Cell, Mark } from "../model.js" */
/** @import { Point } from "./geometry.js" */

/**
 * @typedef {object} Ground What clues must know of the board under them.
 * @property {number} height
 * @property {number} width
 * @property {Set<string>} digits The cells that show digits.
 * @property {Set<string>} covered The cells that have a variable.
 * @property {Set<string>} blocked The black cells.
 */

const LONGEST_CLUE = 80;
/** From a cell to the places where a clue for it alone may stand. */
const SIDES = [[0, -1], [-1, 0], [0, 1], [1, 0]];

/**
 * Whether its text goes in the corner of its first cell.
 * @param {Mark} mark
 * @param {Set<string>} digits
 */
export function isInCorner({ kind, cells, text }, digits) {
  if (kind === "clue") return cells.length === 1 && digits.has(cells[0].join());
  return kind === "cage" || (text !== undefined && !/dot$|outside/.test(kind));
}

/**
 * The clues, and how far they reach beyond the board.
 * @param {Mark[]} marks
 * @param {Ground} ground
 */
export function planClues(marks, ground) {
  const margins = { top: 0, right: 0, bottom: 0, left: 0 };
  const taken = new Set(ground.covered);
  const longestWord = longest(marks.flatMap(({ kind, text = "" }) => (kind === "outside" ? text.split(" ") : [])));
  const elements = marks.flatMap((mark) => {
    const { kind, cells } = mark;
    const text = shortened(mark.text ?? "", LONGEST_CLUE).trim();
    /** @type {SVGElement[]} */
    let parts = [];
    if (isInCorner(mark, ground.digits)) parts = text ? [cornerClue(cells, text)] : [];
    else if (kind === "clue") parts = [centred(text, around(middleOf(cells), 26), cells.length > 1 ? 18 : 32, "written")];
    else if (kind === "white-dot" || kind === "black-dot") parts = dot(mark, text, ground);
    else if (kind === "less" && cells.length === 2) parts = [lessSign(centreOf(cells[0]), centreOf(cells[1]))];
    else if (kind === "outside") parts = outsideClue(mark, text, ground, longestWord, taken, margins);
    const isOnBlack = kind !== "outside" && cells.every((cell) => ground.blocked.has(cell.join()));
    return parts.length > 0 ? [marked(mark, isOnBlack ? [onBlack(parts)] : parts)] : [];
  });
  return { elements, margins };
}

/** @param {SVGElement[]} parts */
const onBlack = (parts) => svg("g", { class: "on-black" }, ...parts);

/** @type {(middle: Point, reach: number) => import("./parts.js").Box} */
const around = ([x, y], reach) => ({ x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach });

/**
 * @param {Cell[]} cells
 * @param {string} text
 */
function cornerClue(cells, text) {
  const first = cells.reduce((one, other) => ((other[0] - one[0] || other[1] - one[1]) < 0 ? other : one));
  const [x, y] = cornerOf(first);
  return svg("text", { x: x + 6, y: y + 14, class: "clue" }, shortened(text, 8));
}

/**
 * @param {Mark} mark
 * @param {string} text
 * @param {Ground} ground
 */
function dot({ kind, cells, facing }, text, { digits }) {
  const [cx, cy] = middleOf(cells);
  const r = cells.length > 1 ? (text ? 9 + Math.min(text.length, 4) * 1.8 : 6.5) : 22;
  const isSheer = cells.length === 1 && digits.has(cells[0].join());
  const disc = svg("circle", { class: `dot ${kind} ${isSheer ? "sheer" : ""}`, cx, cy, r });
  const pips = facing ? [svg("circle", { class: "dot black-dot", cx: cx + facing[1] * r, cy: cy + facing[0] * r, r: 5 })] : [];
  return [disc, ...pips, ...(text ? [centred(text, around([cx, cy], r * 0.9), r * 1.25, `on-${kind}`)] : [])];
}

/**
 * @param {Point} smaller
 * @param {Point} larger
 */
function lessSign(smaller, larger) {
  const tip = along(smaller, larger, CELL / 2 - 5);
  const [cx, cy] = along(smaller, larger, CELL / 2);
  const sign = svg("path", { class: "sign-stroke", d: arrowhead(larger, tip, 9) });
  return svg("g", {}, svg("circle", { class: "backing", cx, cy, r: 8 }), sign);
}

/**
 * @param {Mark} mark
 * @param {string} text
 * @param {Ground} ground
 * @param {number} longestWord Among all such clues, which have one size.
 * @param {Set<string>} taken The places where a clue for a single cell cannot stand.
 * @param {Record<"top" | "right" | "bottom" | "left", number>} margins They grow to hold it.
 */
function outsideClue({ cells: [first, second], facing }, text, { height, width, covered, blocked }, longestWord, taken, margins) {
  const isFree = (/** @type {number[]} */ [down, right]) =>
    !taken.has(`${first[0] + down},${first[1] + right}`) && !taken.has(`${first}:${down},${right}`);
  const heading = facing ?? (second && [second[0] - first[0], second[1] - first[1]]);
  const [down, right] = heading?.map((step) => 0 - Math.sign(step)) ?? SIDES.find(isFree) ?? SIDES[0];
  taken.add(`${first}:${down},${right}`);

  const [row, column] = [first[0] + down, first[1] + right];
  const isWithin = row >= 0 && row < height && column >= 0 && column < width;
  const words = right === 0 ? text.split(/ +/) : [text];
  const size = isWithin || longestWord > 2 ? 17 : Math.min(38, 20 + Math.max(height, width) / 2);
  const [across, tall] = [textWidth(longest(words), size) * 1.1, words.length * size * 1.1];
  const gap = CELL / 2 + (down && right ? 12 : 7);
  // Within the board, a cell may hold a clue for its row and one for its column.
  const [x, y] = centreOf(first).map((middle, axis) => middle - (isWithin && [right, down][axis] === 0 ? 11 : 0));
  const [left, top] = [x + right * (gap + across / 2) - across / 2, y + down * (gap + tall / 2) - tall / 2];
  margins.left = Math.max(margins.left, 6 - left);
  margins.top = Math.max(margins.top, -top);
  margins.right = Math.max(margins.right, left + across - width * CELL);
  margins.bottom = Math.max(margins.bottom, top + tall - height * CELL);

  const anchor = { x: right === 0 ? x : x + right * gap, "text-anchor": ["end", "middle", "start"][right + 1] };
  const lines = words.map((word, at) =>
    svg("text", { ...anchor, y: top + (at + 0.8) * size * 1.1, "font-size": size, class: "outside" }, word),
  );
  const [cellX, cellY] = cornerOf([row, column]);
  if (blocked.has(`${row},${column}`)) return [onBlack([svg("path", { class: "thin", d: `M${cellX} ${cellY}l${CELL} ${CELL}` }), ...lines])];
  const half = `M${cellX} ${cellY}l${CELL} ${CELL}${down ? "h" : "v"}${-CELL}z`;
  if (isWithin && down + right === -1 && !covered.has(`${row},${column}`)) lines.unshift(svg("path", { class: "area half", d: half }));
  if (!down || !right) return lines;
  /** @type {Point[]} */
  const [tail, tip] = [gap, CELL / 2 + 2].map((reach) => [x + right * reach, y + down * reach]);
  return [...lines, svg("path", { class: "sign-stroke", d: polyline([tail, tip]) + arrowhead(tail, tip, 6) })];
}
