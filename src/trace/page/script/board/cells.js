// Draws variables in cells: candidates, a digit, a symbol or shading.

import { svg } from "../dom.js";
import { contains, listed } from "../domain.js";
import { shortened } from "../format.js";
import { declaredDomain, domainWords, valueName } from "../model.js";
import { CELL, CELL_BOX, cornerOf } from "./geometry.js";
import { candidate, centred, framed, inset, isInQuestion, isInvolved, LONGEST_VALUE_NAME, slash, specks } from "./parts.js";

/** @import { Cells } from "../model.js" */
/** @import { Look } from "./view.js" */
/** @import { Slot } from "./parts.js" */

/**
 * @typedef {object} Setting What a cell must know of the board around it.
 * @property {boolean} isCrowded Candidates would be too small to read, and too many to draw.
 * @property {boolean} hasCorners Some cells have text in their corners.
 * @property {Set<string>} written The cells with a clue in their middle.
 * @property {boolean} hasCells Some cells have a variable.
 * @property {boolean} hasLines Lines are drawn over the cells.
 */

/** Where candidates go, in a plain cell and in one with a clue or a count of failures in its corner. */
const ROOM = inset(CELL_BOX, 4);
const BELOW_LABEL = { x: 7, y: 15, width: CELL - 14, height: CELL - 21 };
const [MOST_CANDIDATES, MOST_SPECKS] = [36, 64];

/**
 * @param {Cells} figure
 * @param {Setting} setting
 * @returns {Slot[]}
 */
export function cellSlots({ cells, symbols }, setting) {
  const symbolOf = new Map(symbols.map(([value, symbol]) => [BigInt(value), symbol]));
  return cells.map(([variable, cell]) => {
    const [x, y] = cornerOf(cell);
    const isPlain = setting.hasLines || setting.written.has(cell.join());
    /** @param {Look} look */
    const content = (look) =>
      look.variable.isBoolean ? shading(look, symbolOf, isPlain) : digits(look, setting, symbolOf);
    return { variable, x, y, draw: (look) => framed(look, CELL_BOX, content(look)) };
  });
}

/**
 * @param {Look} look
 * @param {Setting} setting
 * @param {Map<bigint, string>} symbolOf
 */
export function digits(look, { isCrowded, hasCorners }, symbolOf = new Map()) {
  const { variable, value } = look;
  const room = hasCorners || look.heat ? BELOW_LABEL : ROOM;
  const nameOf = (/** @type {bigint} */ one) => symbolOf.get(one) ?? valueName(variable, one);
  const values = listed(declaredDomain(variable), isCrowded ? MOST_SPECKS : MOST_CANDIDATES);
  if (value !== null && !(values && look.isLosingValues)) {
    const r = room.height * 0.44;
    const ring = svg("circle", { class: "ring", cx: CELL / 2, cy: room.y + room.height / 2, r });
    const name = shortened(nameOf(value), LONGEST_VALUE_NAME);
    return [
      ...(look.origin === "decision" ? [ring] : []),
      centred(name, room, name.length > 3 ? 10 : room.height * 0.62, "value"),
      ...(look.role === "failed" ? [slash(room, 1.6 * r, 1.6 * r)] : []),
    ];
  }
  if (!values) return [centred(shortened(domainWords(variable, look.domain, 2), 16), room, 13, "span-words")];

  const hasWords = values.some((one) => nameOf(one).length > 3);
  const columns = hasWords ? 1 : Math.ceil(Math.sqrt(values.length));
  const [width, height] = [room.width / columns, room.height / Math.ceil(values.length / columns)];
  const boxes = values.map((_, place) => {
    const [x, y] = [(place % columns) * width, Math.floor(place / columns) * height];
    return { x: room.x + x, y: room.y + y, width, height };
  });
  if (isCrowded && !isInQuestion(look)) {
    return [specks(boxes.filter((_, place) => contains(look.domain, values[place])))];
  }
  return values.map((one, place) => candidate(look, one, boxes[place], Math.min(15, height * 0.82), nameOf(one)));
}

/**
 * A Boolean cell: filled or with its symbol, dotted, or a question while it is open.
 * @param {Look} look
 * @param {Map<bigint, string>} symbolOf
 * @param {boolean} isPlain Something else is drawn in its middle.
 */
function shading({ value, origin, role }, symbolOf, isPlain) {
  const middle = { cx: CELL / 2, cy: CELL / 2 };
  const symbol = value === null ? undefined : symbolOf.get(value);
  const parts = [];
  if (symbol !== undefined) parts.push(centred(shortened(symbol, LONGEST_VALUE_NAME), ROOM, 42, "value"));
  else if (value === 1n) parts.push(svg("rect", { ...inset(CELL_BOX, isInvolved(role) ? 6 : 1), class: "shaded" }));
  else if (isPlain) parts.push(...(value === null ? [svg("rect", { ...CELL_BOX, class: "unknown" })] : []));
  else if (value === 0n) parts.push(svg("circle", { ...middle, r: 4, class: "clear" }));
  else parts.push(centred("?", CELL_BOX, 22, "open"));
  if (origin === "decision") parts.push(svg("circle", { ...middle, r: isPlain || symbol ? 24 : 16, class: "ring" }));
  if (role === "failed") parts.push(slash(CELL_BOX, 36, 36));
  return parts;
}
