// Draws variables that cover several cells: a shape that has a colour, or a piece that is placed or not.

import { svg } from "../dom.js";
import { shortened } from "../format.js";
import { domainWords } from "../model.js";
import { digits } from "./cells.js";
import { CELL_BOX, cornerOf, innermost, outline, squares } from "./geometry.js";
import { centred, isInQuestion, isInvolved, numbering, tally, tint } from "./parts.js";

/** @import { Cell, OtherCells, Pieces } from "../model.js" */
/** @import { Look } from "./view.js" */
/** @import { Setting } from "./cells.js" */
/** @import { Slot } from "./parts.js" */

/**
 * @param {OtherCells} figure
 * @param {Setting} setting
 * @returns {Slot[]}
 */
export function colourSlots(figure, setting) {
  /** @type {Map<number, Cell[]>} */
  const shapes = new Map(figure.cells.map(([variable]) => [variable, []]));
  for (const [variable, cell] of figure.cells) shapes.get(variable)?.push(cell);
  return [...shapes].map(([variable, cells]) => ({
    variable,
    x: 0,
    y: 0,
    draw: (look) => {
      const content = cells.length > 1 ? nameAndValues(look) : digits(look, setting);
      return shape(look, cells, look.value === null ? null : Number(look.value), content);
    },
  }));
}

/** @param {Look} look */
const nameAndValues = ({ variable, domain }) => [
  centred(shortened(variable.name, 10), { x: -30, y: -8, width: 120, height: 50 }, 40),
  centred(shortened(domainWords(variable, domain, 4), 28), { x: -80, y: 36, width: 220, height: 26 }, 20, "span-words"),
];

/**
 * @param {Pieces} figure
 * @returns {Slot[]}
 */
export function pieceSlots({ pieces }) {
  const colours = numbering(pieces.map(([, name]) => name));
  return pieces.map(([variable, name, cells]) => {
    /** @param {Look} look */
    const draw = (look) => {
      if (cells.length === 0) return [];
      if (look.value === 1n) return shape(look, cells, colours.get(name) ?? 0, [centred(name, CELL_BOX, 26)]);
      return isInQuestion(look) ? [svg("path", { class: "frame ghost", d: outline(cells, 7) })] : [];
    };
    return { variable, x: 0, y: 0, draw };
  });
}

/**
 * @param {Look} look
 * @param {Cell[]} cells
 * @param {number | null} colour
 * @param {SVGElement[]} content It goes in the innermost cell.
 */
function shape({ variable, role, heat, isSelected }, cells, colour, content) {
  const d = squares(cells);
  const inside = heat ? [...content, tally(`${heat.count}`, CELL_BOX)] : content;
  return [
    svg("title", {}, variable.name),
    svg("path", colour === null ? { class: "ground", d } : { class: "tinted", d, ...tint(colour) }),
    ...(heat ? [svg("path", { class: "heat", d, opacity: 0.06 + 0.5 * heat.share })] : []),
    svg("path", { class: cells.length > 1 ? "thick" : "thin", d: outline(cells, 0) }),
    svg("g", { class: "inside", transform: `translate(${cornerOf(innermost(cells)).join(" ")})` }, ...inside),
    ...(isInvolved(role) ? [svg("path", { class: "frame", d: outline(cells, 2.5) })] : []),
    ...(isSelected ? [svg("path", { class: "selection", d: outline(cells, 6) })] : []),
  ];
}
