// The board pane: the grid if there is one, and a table of the other variables.

import { byId, svg, withAttributes } from "./dom.js";
import { clamp, grouped } from "./format.js";
import { planGrid } from "./grid.js";
import { planTable, ROW } from "./table.js";

/** @import { Slot } from "./marks.js" */
/** @import { Model } from "./model.js" */
/** @import { Scene } from "./scene.js" */

const MOST_CELLS = 10_000;
const ROWS_A_SHEET = 100;
/** How many rows may be added for variables of a reason that are not on the board. */
const MOST_GUESTS = 12;
const SECTION_GAP = 14;
const [LEAST_SCALE, MOST_SCALE] = [0.62, 2.2];

export class Board {
  figure = svg("svg", { class: "figure board", role: "img", "aria-label": "The board" });
  #pane = byId("board");
  #model;
  #grid;
  /** The declared variables outside the grid, those with named values first. */
  #rows;
  #sheet = 0;
  /** @type {{ slot: Slot, group: SVGElement, signature: string }[]} */
  #drawn = [];
  #guests = svg("g", { class: "table" });
  #extent = { width: 0, height: 0, scale: 1 };
  #isPlanned = false;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    this.#grid = model.grid && model.grid.cells.length <= MOST_CELLS ? model.grid : null;
    const cells = new Set(this.#grid?.cells);
    this.#rows = [true, false].flatMap((hasNames) =>
      model.variables.flatMap(({ isHelper, valueNames }, at) =>
        !isHelper && !cells.has(at) && valueNames.length > 0 === hasNames ? [at] : [],
      ),
    );
    this.#pane.append(this.figure);
    byId("sheets").hidden = this.#rows.length <= ROWS_A_SHEET;
  }

  /** Has the next `show` fit the board to its pane afresh. */
  refit() {
    this.#isPlanned = false;
  }

  /** @param {Scene} scene */
  show(scene) {
    const followed = scene.selected ?? scene.target;
    const row = followed === null ? -1 : this.#rows.indexOf(followed);
    const sheet = row < 0 ? this.#sheet : Math.floor(row / ROWS_A_SHEET);
    if (!this.#isPlanned || sheet !== this.#sheet) this.#plan(sheet);

    for (const drawn of this.#drawn) {
      const signature = scene.signature(drawn.slot.variable);
      if (signature !== drawn.signature) paint(drawn.group, drawn.slot, scene);
      drawn.signature = signature;
    }
    this.figure.classList.toggle("failing", scene.focus.kind === "failure");
    this.figure.classList.toggle("solved", scene.focus.kind === "solution");
    this.#showGuests(scene);
    this.#scrollTo(followed);
  }

  /** @param {number | null} variable */
  #scrollTo(variable) {
    const box = this.figure.querySelector(`[data-variable="${variable}"]`)?.getBoundingClientRect();
    const { top, bottom } = this.#pane.getBoundingClientRect();
    if (box) this.#pane.scrollTop += clamp(0, box.bottom - bottom, box.top - top);
  }

  /**
   * The variable so many columns and rows from another, or the first.
   * @param {number | null} variable
   * @param {number} right
   * @param {number} down
   */
  neighbour(variable, right, down) {
    const { cells, width } = this.#grid ?? { cells: [], width: 1 };
    const order = [...cells, ...this.#rows];
    const at = variable === null ? -1 : order.indexOf(variable);
    const next = at < 0 ? 0 : at + right + down * (at < cells.length ? width : 1);
    return order[clamp(next, 0, order.length - 1)] ?? null;
  }

  /**
   * The first variable of the next or the previous sheet of the table.
   * @param {1 | -1} direction
   */
  turn(direction) {
    return this.#rows[clamp((this.#sheet + direction) * ROWS_A_SHEET, 0, this.#rows.length - 1)];
  }

  /** @param {number} sheet */
  #plan(sheet) {
    [this.#sheet, this.#isPlanned] = [sheet, true];
    const start = sheet * ROWS_A_SHEET;
    const rows = this.#rows.slice(start, start + ROWS_A_SHEET);
    const span = [start + 1, start + rows.length].map(grouped).join("–");
    byId("sheet").textContent = `${span} of ${grouped(this.#rows.length)}`;

    const grid = this.#grid && planGrid(this.#model, this.#grid);
    const top = grid ? grid.height + (rows.length > 0 ? SECTION_GAP : 0) : 0;
    const spare = this.#model.variables.some(({ isHelper }) => isHelper) ? 2 * ROW + SECTION_GAP : 0;
    const [across, down] = [this.#pane.offsetWidth - 36, this.#pane.offsetHeight - 12];
    const fits = [1, 2, 3, 4, 5].map((columns) => {
      const table = planTable(this.#model, rows, columns);
      const [width, height] = [Math.max(table.width, grid?.width ?? 1), top + table.height];
      // Rather than shrink text past reading, a tall table scrolls.
      const tall = Math.max(down / (height + spare), rows.length > 0 ? LEAST_SCALE : 0);
      const scale = clamp(Math.min(across / width, tall), 0.1, MOST_SCALE);
      const inSight = Math.min(1, down / (height * scale));
      // One column reads best, so each further one has to earn its place.
      return { table, width, height, scale, merit: (scale * inSight) ** 2 * 0.6 ** columns };
    });
    const { table, ...extent } = fits.reduce((best, fit) => (fit.merit > best.merit ? fit : best));
    this.#extent = extent;

    const sections = [svg("g", { class: "grid" }), svg("g", { class: "table" })];
    sections[1].setAttribute("transform", `translate(0 ${top})`);
    this.#drawn = [grid?.slots ?? [], table.slots].flatMap((slots, at) =>
      slots.map((slot) => ({ slot, group: sections[at].appendChild(svg("g")), signature: "" })),
    );
    this.figure.replaceChildren(...sections, ...(grid ? [grid.lines] : []), this.#guests);
  }

  /**
   * Adds rows below for helpers and other sheets' variables, while a reason names them.
   * @param {Scene} scene
   */
  #showGuests(scene) {
    const shown = new Set(this.#drawn.map(({ slot }) => slot.variable));
    const guests = scene.involved().filter((variable) => !shown.has(variable));
    const table = planTable(this.#model, guests.slice(0, MOST_GUESTS), 1);
    const { width, height, scale } = this.#extent;
    const shrink = Math.min(1, width / table.width);
    this.#guests.setAttribute("transform", `translate(0 ${height + SECTION_GAP}) scale(${shrink})`);
    this.#guests.replaceChildren(...table.slots.map((slot) => paint(svg("g"), slot, scene)));

    const total = height + (guests.length > 0 ? SECTION_GAP + table.height * shrink : 0);
    const viewBox = `0 0 ${width} ${total}`;
    withAttributes(this.figure, { viewBox, width: width * scale, height: total * scale });
  }
}

/**
 * @param {SVGElement} group
 * @param {Slot} slot
 * @param {Scene} scene
 */
function paint(group, { variable, x, y, draw }, scene) {
  const look = scene.look(variable);
  group.replaceChildren(...draw(look));
  return withAttributes(group, {
    class: `variable ${look.role} by-${look.origin ?? "declaration"}`,
    transform: `translate(${x} ${y})`,
    "data-variable": variable,
  });
}
