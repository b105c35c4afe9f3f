// The parts that every kind of board is drawn from.

import { svg } from "../dom.js";
import { grouped, shortened, textWidth } from "../format.js";
import { valueName } from "../model.js";

/** @import { Look, View } from "./view.js" */

/** @typedef {{ x: number, y: number, width: number, height: number }} Box */

/**
 * @typedef {object} Slot Where a variable is drawn.
 * @property {number} variable
 * @property {number} x
 * @property {number} y
 * @property {(look: Look, scene: View) => SVGElement[]} draw
 * @property {number[]} [partners] Other variables that its drawing depends on.
 *
 * @typedef {object} Section A part of the board, with its own coordinates.
 * @property {string} classes
 * @property {number} width
 * @property {number} height
 * @property {number[]} origin Where its own point (0, 0) is within it.
 * @property {(Slot[] | SVGElement)[]} tiers From the bottom up.
 * @property {Slot[]} [beacons] On top, where the variables lie that are not drawn.
 */

export const LONGEST_VALUE_NAME = 14;

/**
 * @param {Box} box
 * @param {number} margin
 */
export const inset = ({ x, y, width, height }, margin) => ({
  x: x + margin,
  y: y + margin,
  width: width - 2 * margin,
  height: height - 2 * margin,
});

/**
 * The attribute that gives the `number`-th of many colours. Near numbers get distant ones.
 * @param {number} number
 */
export const tint = (number) => ({ style: `--hue: ${Math.round(Math.abs(215 + number * 137.5) % 360)}` });

/**
 * Numbers the different names in their order.
 * @param {string[]} names
 */
export const numbering = (names) => new Map([...new Set(names)].map((name, at) => [name, at]));

/**
 * Text in the middle of a box, made smaller if it would not fit.
 * @param {string} text
 * @param {Box} box
 * @param {number} fontSize
 */
export function centred(text, { x, y, width, height }, fontSize, classes = "") {
  const size = Math.min(fontSize, (width - 2) / textWidth(text.length, 1));
  const place = { x: x + width / 2, y: y + height / 2 + size * 0.35 };
  return svg("text", { ...place, "font-size": size, class: `centred ${classes}` }, text);
}

/**
 * A line across the middle of a box.
 * @param {Box} box
 * @param {number} across
 * @param {number} up
 */
export function slash({ x, y, width, height }, across, up) {
  const d = `M${x + (width - across) / 2} ${y + (height + up) / 2}l${across} ${-up}`;
  return svg("path", { class: "slash", d });
}

/**
 * One value of a variable, struck out if it has been removed.
 * @param {Look} look
 * @param {bigint} value
 * @param {Box} box
 * @param {number} fontSize
 */
export function candidate(look, value, box, fontSize, symbol = valueName(look.variable, value)) {
  const name = shortened(symbol, LONGEST_VALUE_NAME);
  const classes = `${look.classesOf(value)} ${value === look.value ? "only" : ""}`;
  const group = svg(
    "g",
    { class: `candidate ${classes}`, "data-value": `${value}` },
    svg("rect", { ...inset(box, 1), rx: 3 }),
    centred(name, box, fontSize),
  );
  if (/removed|struck/.test(classes) || look.role === "failed") {
    const across = Math.min(box.width - 4, textWidth(name.length + 0.5, fontSize));
    group.append(slash(box, across, name.length > 2 ? 0 : fontSize * 0.7));
  }
  return group;
}

/**
 * `content` on a ground and in a frame that show the variable's role and its heat.
 * @param {Look} look
 * @param {Box} box
 * @param {SVGElement[]} content
 */
export function framed({ variable, role, heat, isSelected }, box, content, rx = 0) {
  const parts = [svg("title", {}, variable.name), svg("rect", { ...box, rx, class: "ground" })];
  if (heat) parts.push(svg("rect", { ...box, rx, class: "heat", opacity: 0.06 + 0.5 * heat.share }));
  parts.push(...content);
  if (isInvolved(role)) parts.push(svg("rect", { ...inset(box, 1.5), rx: rx || 3, class: "frame" }));
  if (isSelected) parts.push(svg("path", { class: "selection", d: corners(inset(box, 1.5)) }));
  if (heat) parts.push(tally(grouped(heat.count), box));
  return parts;
}

/** @param {Look["role"]} role */
export const isInvolved = (role) => role !== "plain" && role !== "scope";

/**
 * Whether a variable is worth drawing in full, even on a crowded board.
 * @param {Look} look
 */
export const isInQuestion = ({ role, isSelected }) => isSelected || role === "target" || role === "failed";

/**
 * A speck in each box, all in one element.
 * @param {Box[]} boxes
 */
export function specks(boxes, share = 0.5) {
  const squares = boxes.map(({ x, y, width, height }) => {
    const [across, down] = [width, height].map((length) => Math.ceil(length * share));
    const corner = [x + (width - across) / 2, y + (height - down) / 2].map(Math.round);
    return `M${corner.join(" ")}h${across}v${down}h${-across}z`;
  });
  return svg("path", { class: "specks", d: squares.join("") });
}

/** @param {Box} box */
function corners({ x, y, width, height }) {
  const [right, bottom] = [x + width, y + height];
  return `M${x} ${y + 8}v-8h8M${right - 8} ${y}h8v8M${right} ${bottom - 8}v8h-8M${x + 8} ${bottom}h-8v-8`;
}

/**
 * A number in the top right corner of a box.
 * @param {string} text
 * @param {Box} around
 */
export function tally(text, around) {
  const width = textWidth(text.length, 10) + 6;
  const box = { x: around.x + around.width - width - 1, y: around.y + 1, width, height: 13 };
  return svg("g", { class: "tally" }, svg("rect", { ...box, rx: 4 }), centred(text, box, 10));
}
