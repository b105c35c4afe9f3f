// The board pane: the model's picture, and a table of the variables that are not in it.

import { byId, svg, withAttributes } from "../dom.js";
import { onlyValue } from "../domain.js";
import { clamp, grouped } from "../format.js";
import { declaredDomain } from "../model.js";
import { planGraph } from "./graph.js";
import { planPlane } from "./plane.js";
import { planTable, ROW } from "./table.js";
import { planTimeline } from "./timeline.js";

/** @import { Model, Variable } from "../model.js" */
/** @import { Scene } from "../scene.js" */
/** @import { Section, Slot } from "./parts.js" */

/** Beside a picture that the model chose, more variables than this are left out until a step names them. */
const MOST_BESIDE_VIEWS = 12;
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
  /** @type {Section[]} */
  #sections;
  /** @type {Section | null} */
  #timeline;
  /** @type {number | null} */
  #horizon = null;
  /** @type {Set<number>} The variables of the picture, in its order. */
  #pictured;
  /** The declared variables outside the picture, those with named values first. */
  #rows;
  #sheet = 0;
  #sheetLength;
  /** @type {{ slot: Slot, group: SVGElement, signature: string, classes: string }[]} */
  #drawn = [];
  /** @type {Element[]} */
  #litMarks = [];
  #guests = svg("g", { class: "table" });
  #hasGuests;
  #extent = { width: 0, height: 0, scale: 1 };
  #isPlanned = false;
  /** How many times larger it is drawn than it would be to fit its pane. */
  #zoom = 1;

  /** @param {Model} model */
  constructor(model) {
    this.#model = model;
    const graphs = model.picture.figures.map((figure) => (figure.kind === "graph" ? planGraph(figure) : null));
    this.#sections = [planPlane(model), ...graphs].filter((section) => section !== null);
    this.#timeline = planTimeline(model, null);
    const slots = [...this.#sections, this.#timeline].flatMap((section) => section?.layers ?? []);
    this.#pictured = new Set(slots.flatMap((layer) => (Array.isArray(layer) ? layer.map((slot) => slot.variable) : [])));
    /** @param {Variable} variable */
    const isIdle = (variable) => variable.isHelper || (model.hasViews && onlyValue(declaredDomain(variable)) !== null);
    const others = [true, false].flatMap((hasNames) =>
      model.variables.flatMap((variable, at) =>
        !isIdle(variable) && !this.#pictured.has(at) && variable.valueNames.length > 0 === hasNames ? [at] : [],
      ),
    );
    const leavesOut = model.hasViews && this.#pictured.size > 0 && others.length > MOST_BESIDE_VIEWS;
    this.#rows = leavesOut ? [] : others;
    this.#pane.append(this.figure);
    const hasSheets = this.#rows.length > MOST_ROWS;
    this.#sheetLength = hasSheets ? ROWS_A_SHEET : MOST_ROWS;
    this.#hasGuests = hasSheets || leavesOut || model.variables.some(({ isHelper }) => isHelper);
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
    if (this.#timeline && scene.horizon !== this.#horizon) {
      [this.#horizon, this.#isPlanned] = [scene.horizon, false];
      this.#timeline = planTimeline(this.#model, scene.horizon);
    }
    if (!this.#isPlanned || sheet !== this.#sheet) this.#plan(sheet);

    for (const drawn of this.#drawn) {
      const { slot, group } = drawn;
      const signature = scene.signature(slot.variable) + (slot.partner === undefined || slot.partner === null ? "" : scene.signature(slot.partner));
      if (signature !== drawn.signature) drawn.classes = paint(group, slot, scene);
      drawn.signature = signature;
      withAttributes(group, { class: `${drawn.classes} ${scene.role(slot.variable)}` });
    }
    for (const mark of this.#litMarks) mark.classList.remove("lit");
    this.#litMarks = scene.focus.rules.flatMap((rule) => [...this.figure.querySelectorAll(`[data-rule="${rule}"]`)]);
    for (const mark of this.#litMarks) mark.classList.add("lit");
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
    const order = [...this.#pictured, ...this.#rows];
    const at = variable === null ? -1 : order.indexOf(variable);
    const stride = at < this.#pictured.size ? (this.#sections[0]?.stride ?? 1) : 1;
    const next = at < 0 ? 0 : at + right + down * stride;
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

    const picture = this.#timeline ? [...this.#sections, this.#timeline] : this.#sections;
    const top = picture.reduce((sum, { height }) => sum + height + SECTION_GAP, 0) - (rows.length > 0 ? 0 : SECTION_GAP);
    const spare = this.#hasGuests ? 2 * ROW + SECTION_GAP : 0;
    const [across, down] = [this.#pane.offsetWidth - 36, this.#pane.offsetHeight - 12];
    const fits = [1, 2, 3, 4, 5].map((columns) => {
      const table = planTable(this.#model, rows, columns);
      const [width, height] = [Math.max(1, table.width, ...picture.map((one) => one.width)), Math.max(1, top + table.height)];
      // Rather than shrink text past reading, a tall table scrolls.
      const tall = Math.max(Math.min(down / (height + spare), (down - spare * LEAST_SCALE) / height), rows.length > 0 || this.#timeline ? LEAST_SCALE : 0);
      const scale = clamp(Math.min(across / width, tall), 0.1, MOST_SCALE);
      const inSight = Math.min(1, down / (height * scale));
      // One column reads best, so each further one has to earn its place.
      const merit = columns > 1 && scale < LEAST_SCALE ? 0 : (scale * inSight) ** 2 * 0.6 ** columns;
      return { table, width, height, scale, merit };
    });
    const { table, ...extent } = fits.reduce((best, fit) => (fit.merit > best.merit ? fit : best));
    this.#extent = extent;

    this.#drawn = [];
    let y = 0;
    const groups = [...picture, { ...table, classes: "table", origin: [0, 0], layers: [table.slots], stride: 1 }].map((section) => {
      const [left, above] = [(extent.width - section.width) / 2 + section.origin[0], y + section.origin[1]];
      y += section.height + SECTION_GAP;
      return svg("g", { class: section.classes, transform: `translate(${left} ${above})` }, ...section.layers.map((layer) => this.#mount(layer)));
    });
    this.figure.replaceChildren(...groups, this.#guests);
  }

  /** @param {Slot[] | SVGElement} layer */
  #mount(layer) {
    if (!Array.isArray(layer)) return layer;
    const parent = svg("g");
    for (const slot of layer) this.#drawn.push({ slot, group: parent.appendChild(svg("g")), signature: "", classes: "" });
    return parent;
  }

  /**
   * Adds rows below for helpers and other sheets' variables, while a reason names them.
   * @param {Scene} scene
   */
  #showGuests(scene) {
    const start = this.#sheet * this.#sheetLength;
    const rows = this.#rows.slice(start, start + this.#sheetLength);
    const guests = scene.involved().filter((variable) => !this.#pictured.has(variable) && !rows.includes(variable));
    const table = planTable(this.#model, guests.slice(0, MOST_GUESTS), 1);
    const { width, height } = this.#extent;
    const scale = this.#extent.scale * this.#zoom;
    const shrink = Math.min(Math.max(1, LEAST_SCALE / scale), width / table.width);
    this.#guests.setAttribute("transform", `translate(0 ${height + SECTION_GAP}) scale(${shrink})`);
    this.#guests.replaceChildren(...table.slots.map((slot) => {
      const group = svg("g");
      return withAttributes(group, { class: `${paint(group, slot, scene)} ${scene.role(slot.variable)}` });
    }));

    const total = height + (guests.length > 0 ? SECTION_GAP + table.height * shrink : 0);
    const viewBox = `0 0 ${width} ${total}`;
    withAttributes(this.figure, { viewBox, width: width * scale, height: total * scale });
  }
}

/**
 * Draws a slot in `group`, and gives the classes that it needs besides its role.
 * @param {SVGElement} group
 * @param {Slot} slot
 * @param {Scene} scene
 */
function paint(group, { variable, x, y, draw }, scene) {
  const look = scene.look(variable);
  group.replaceChildren(...draw(look, scene));
  withAttributes(group, { transform: `translate(${x} ${y})`, "data-variable": variable });
  return `variable by-${look.origin ?? "declaration"}`;
}
