// The board pane: the grid if there is one, and a table of the other variables.

import { byId, svg, withAttributes } from "./dom.js";
import { clamp, grouped } from "./format.js";
import { planGrid } from "./grid.js";
import { planTable, ROW } from "./table.js";

/** @import { Slot } from "./marks.js" */
/** @import { Model } from "./model.js" */
/** @import { Scene } from "./scene.js" */

const MOST_CELLS = 10_000;
/** A longer table is cut into sheets, short ones since nearly every step may turn to another. */
const MOST_ROWS = 120;
const ROWS_A_SHEET = 16;
/** How many rows may be added for variables of a reason that are not on the board. */
const MOST_GUESTS = 12;
const SECTION_GAP = 14;
const [LEAST_SCALE, MOST_SCALE] = [0.6, 2.2];
const MOST_ENLARGEMENT = 16;

export class Board {
  figure = svg("svg", { class: "figure board", role: "img", "aria-label": "The board" });
  #pane = byId("board");
  #model;
  #grid;
  /** The declared variables outside the grid, those with named values first. */
  #rows;
  #sheet = 0;
  #sheetLength;
  /** @type {{ slot: Slot, group: SVGElement, signature: string }[]} */
  #drawn = [];
  #guests = svg("g", { class: "table" });
  #hasGuests;
  #extent = { width: 0, height: 0, scale: 1 };
  #isPlanned = false;
  /** How many times larger it is drawn than it would be to fit its pane. */
  #zoom = 1;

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
    const hasSheets = this.#rows.length > MOST_ROWS;
    this.#sheetLength = hasSheets ? ROWS_A_SHEET : MOST_ROWS;
    this.#hasGuests = hasSheets || model.variables.some(({ isHelper }) => isHelper);
    byId("sheets").hidden = !hasSheets;
  }

  /** Has the next `show` fit the board to its pane afresh. */
  refit() {
    this.#isPlanned = false;
  }

  /** @param {number} factor It takes effect at the next `show`. */
  zoomBy(factor) {
    this.#zoom = clamp(this.#zoom * factor, 1, MOST_ENLARGEMENT);
  }

  /** @param {Scene} scene */
  show(scene) {
    const followed = scene.selected ?? scene.target;
    const row = followed === null ? -1 : this.#rows.indexOf(followed);
    const sheet = row < 0 ? this.#sheet : Math.floor(row / this.#sheetLength);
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
    if (!box) return;
    const { top, bottom, left, right } = this.#pane.getBoundingClientRect();
    /** @type {(start: number, end: number) => number} If it is out of sight, to the middle. */
    const shift = (start, end) => (start < 0 || end > 0 ? (start + end) / 2 : 0);
    this.#pane.scrollBy(shift(box.left - left, box.right - right), shift(box.top - top, box.bottom - bottom));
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
    const row = (this.#sheet + direction) * this.#sheetLength;
    return this.#rows[clamp(row, 0, this.#rows.length - 1)];
  }

  /** @param {number} sheet */
  #plan(sheet) {
    [this.#sheet, this.#isPlanned] = [sheet, true];
    const start = sheet * this.#sheetLength;
    const rows = this.#rows.slice(start, start + this.#sheetLength);
    const span = [start + 1, start + rows.length].map(grouped).join("–");
    byId("sheet").textContent = `${span} of ${grouped(this.#rows.length)}`;

    const grid = this.#grid && planGrid(this.#model, this.#grid);
    const top = grid ? grid.height + (rows.length > 0 ? SECTION_GAP : 0) : 0;
    const spare = this.#hasGuests ? 2 * ROW + SECTION_GAP : 0;
    const [across, down] = [this.#pane.offsetWidth - 36, this.#pane.offsetHeight - 12];
    const fits = [1, 2, 3, 4, 5].map((columns) => {
      const table = planTable(this.#model, rows, columns);
      const [width, height] = [Math.max(table.width, grid?.width ?? 1), top + table.height];
      // Rather than shrink text past reading, a tall table scrolls.
      const tall = Math.max(down / (height + spare), rows.length > 0 ? LEAST_SCALE : 0);
      const scale = clamp(Math.min(across / width, tall), 0.1, MOST_SCALE);
      const inSight = Math.min(1, down / (height * scale));
      // One column reads best, so each further one has to earn its place.
      const merit = columns > 1 && scale < LEAST_SCALE ? 0 : (scale * inSight) ** 2 * 0.6 ** columns;
      return { table, width, height, scale, merit };
    });
    const { table, ...extent } = fits.reduce((best, fit) => (fit.merit > best.merit ? fit : best));
    this.#extent = extent;

    const sections = [svg("g", { class: "grid" }), svg("g", { class: "table" })];
    sections[1].setAttribute("transform", `translate(0 ${top})`);
    this.#drawn = [grid?.slots ?? [], table.slots].flatMap((slots, at) =>
      slots.map((slot) => ({ slot, group: sections[at].appendChild(svg("g")), signature: "" })),
    );
    this.figure.classList.toggle("crowded", grid?.isCrowded === true);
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
    const { width, height } = this.#extent;
    const scale = this.#extent.scale * this.#zoom;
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
