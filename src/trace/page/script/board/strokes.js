// Draws variables as lines: between two points, or from a cell to the one that it names.

import { svg } from "../dom.js";
import { boundsOf, listed, sizeOf } from "../domain.js";
import { along, arrowhead, CELL, CELL_BOX, centreOf, cornerOf, polyline } from "./geometry.js";
import { centred, framed, isInQuestion, isInvolved, slash, tally } from "./parts.js";

/** @import { Lines, OtherCells } from "../model.js" */
/** @import { Look } from "./view.js" */
/** @import { Setting } from "./cells.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Slot } from "./parts.js" */

const MOST_STRANDS = 3;
const STRAND_GAP = 11;
const MOST_OPTIONS = 16;

/**
 * @param {Lines} figure
 * @param {Setting} setting
 * @returns {Slot[]}
 */
export function lineSlots({ kind, lines }, { hasCells }) {
  const pointOf = kind === "sides" ? cornerOf : centreOf;
  return lines.map(([variable, ...ends]) => {
    const [from, to] = ends.map(pointOf);
    return { variable, x: 0, y: 0, draw: (look) => [...strands(look, from, to), clickTarget(from, to, hasCells)] };
  });
}

/**
 * Where a line takes clicks: all along it, or among cells that take their own only next to their edges.
 * @param {Point} from
 * @param {Point} to
 * @param {boolean} isAmongCells
 */
export function clickTarget(from, to, isAmongCells) {
  const stretches = isAmongCells
    ? [[along(from, to, 22), along(from, to, CELL - 22)], [along(to, from, 22), along(to, from, CELL - 22)]]
    : [[along(from, to, 8), along(to, from, 8)]];
  return svg("path", { class: "click-target", d: stretches.map(polyline).join("") });
}

/**
 * As many lines as are certain, dashes for those that are possible, and a cross for none.
 * @param {Look} look
 * @param {Point} from
 * @param {Point} to
 * @param {boolean} showsOpen Whether an open Boolean is drawn at all.
 */
export function strands({ variable, domain, role, origin, heat, isSelected }, from, to, showsOpen = false) {
  const [least, most] = boundsOf(domain).map((bound) => Math.min(Math.max(Number(bound), 0), MOST_STRANDS));
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const [x, y] = along(from, to, length / 2);
  const middle = { x: x - 12, y: y - 12, width: 24, height: 24 };
  const d = polyline([along(from, to, 14), along(from, to, length - 14)]);
  const halo = isInvolved(role) || isSelected ? "halo lit" : "halo";
  const parts = [svg("title", {}, variable.name), svg("path", { class: halo, d })];
  if (heat) parts.push(svg("path", { class: "warmth", d, opacity: 0.1 + 0.6 * heat.share }));
  const count = variable.isBoolean && !showsOpen ? least : most;
  for (let strand = 0; strand < count; strand += 1) {
    const aside = (strand - (count - 1) / 2) * STRAND_GAP;
    const ends = [along(from, to, 0, aside), along(from, to, length, aside)];
    parts.push(svg("path", { class: strand < least ? "strand" : "possible", d: polyline(ends) }));
  }
  if (most === 0 && (length <= CELL || showsOpen || isInvolved(role))) {
    parts.push(svg("g", { class: "cross" }, slash(middle, 8, 8), slash(middle, 8, -8)));
  }
  if (origin === "decision") parts.push(svg("circle", { class: "ring", cx: x, cy: y, r: 10 }));
  if (heat) parts.push(tally(`${heat.count}`, { ...middle, y: y - 7 }));
  return parts;
}

/**
 * The cells, and above them the lines that leave them.
 * @param {OtherCells} figure
 * @returns {Slot[][]}
 */
export function successorTiers({ cells, depot }) {
  const places = [...(depot ? [depot] : []), ...cells.map(([, cell]) => cell)];
  const squares = cells.map(([variable, cell]) => {
    const [x, y] = cornerOf(cell);
    /** @param {Look} look */
    const options = ({ value, domain }) => (value === null ? [centred(`${sizeOf(domain)}`, CELL_BOX, 14, "ruler")] : []);
    return { variable, x, y, draw: (/** @type {Look} */ look) => framed(look, CELL_BOX, options(look)) };
  });
  const moves = cells.map(([variable, cell]) => {
    /** @param {Look} look */
    const draw = (look) => {
      const values = look.value !== null || isInQuestion(look) ? (listed(look.domain, MOST_OPTIONS) ?? []) : [];
      return values.flatMap((value) => {
        if (!(Number(value) in places)) return [];
        const [from, to] = [centreOf(cell), centreOf(places[Number(value)])];
        const d = polyline([from, to]) + arrowhead(from, along(to, from, 8), 8);
        return [svg("path", { class: look.value === null ? "possible move" : "strand move", d })];
      });
    };
    return { variable, x: 0, y: 0, draw };
  });
  return [squares, moves];
}
