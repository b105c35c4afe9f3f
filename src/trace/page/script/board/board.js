// The board pane: the model's picture, and a table of the variables that are not in it.

import { byId, html, svg, withAttributes } from "../dom.js";
import { onlyValue } from "../domain.js";
import { clamp, grouped } from "../format.js";
import { declaredDomain } from "../model.js";
import { planGraph } from "./graph.js";
import { withLayer } from "./layers.js";
import { planPlane } from "./plane.js";
import { planTable, ROW } from "./table.js";
import { planTimeline } from "./timeline.js";

/** @import { Model, Picture, Variable } from "../model.js" */
/** @import { View } from "./view.js" */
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
/** How many times further a step aside counts than one up or down. */
const SIDESTEP = 4;
/** So many pixels out of view hide nothing but a margin. */
const UNNOTICED = 8;

export class Board {
  figure = svg("svg", { class: "figure board", role: "img", "aria-label": "The board" });
  #pane = byId("board");
  #model;
  /** @type {Picture | null} */
  #layer = null;
  /** @type {Section[]} */
  #sections = [];
  /** @type {Section | null} */
  #timeline = null;
  /** @type {number | null} */
  #horizon = null;
  /** @type {Set<number>} The variables of the picture, in its order. */
  #pictured = new Set();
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
    const layers = model.picture.layers ?? [];
    const drawable = new Set([...layers, null].flatMap((layer) => [...this.#compose(layer)]));
    byId("layers").append(...layers.map(({ title }, at) =>
      html("button", { "data-layer": at, "aria-pressed": "false", title: "Show this layer on the board (L)" }, title ?? ""),
    ));
    /** @param {Variable} variable */
    const isIdle = (variable) => variable.isHelper || (model.hasViews && onlyValue(declaredDomain(variable)) !== null);
    const others = [true, false].flatMap((hasNames) =>
      model.variables.flatMap((variable, at) =>
        !isIdle(variable) && !drawable.has(at) && variable.valueNames.length > 0 === hasNames ? [at] : [],
      ),
    );
    const leavesOut = model.hasViews && drawable.size > 0 && others.length > MOST_BESIDE_VIEWS;
    this.#rows = leavesOut ? [] : others;
    this.#pane.append(this.figure);
    const hasSheets = this.#rows.length > MOST_ROWS;
    this.#sheetLength = hasSheets ? ROWS_A_SHEET : MOST_ROWS;
    this.#hasGuests = hasSheets || leavesOut || layers.length > 0 || model.variables.some(({ isHelper }) => isHelper);
    byId("sheets").hidden = !hasSheets;
    this.#pane.addEventListener("scroll", () => this.#signOverflow());
  }

  /**
   * Plans the picture with a layer or without, and gives its variables.
   * @param {Picture | null} layer
   */
  #compose(layer) {
    const { picture, hidden } = withLayer(this.#model.picture, layer);
    const model = { ...this.#model, picture };
    const graphs = picture.figures.map((figure) => (figure.kind === "graph" ? planGraph(figure) : null));
    this.#sections = [planPlane(model, hidden), ...graphs].filter((section) => section !== null);
    this.#timeline = planTimeline(model, this.#horizon);
    const tiers = [...this.#sections, this.#timeline].flatMap((section) => section?.tiers ?? []);
    this.#pictured = new Set(tiers.flatMap((tier) => (Array.isArray(tier) ? tier.map((slot) => slot.variable) : [])));
    [this.#layer, this.#isPlanned] = [layer, false];
    // A dark ground would make black look hollow and white look filled.
    this.figure.classList.toggle("printed", picture.marks.some(({ kind }) => kind === "black-dot" || kind === "block"));
    return this.#pictured;
  }

  /**
   * Switches a layer on, or off if it is on. It takes effect at the next `show`.
   * @param {number | null} place Without one, the next layer, or none after the last.
   */
  switchLayer(place) {
    const layers = this.#model.picture.layers ?? [];
    const chosen = layers[place ?? layers.findIndex((layer) => layer === this.#layer) + 1] ?? null;
    this.#compose(chosen === this.#layer ? null : chosen);
    [...byId("layers").children].forEach((button, at) => button.setAttribute("aria-pressed", `${layers[at] === this.#layer}`));
  }

  /** Has the next `show` fit the board to its pane afresh. */
  refit() {
    this.#isPlanned = false;
  }

  /** @param {number} factor It takes effect at the next `show`. */
  zoomBy(factor) {
    this.#zoom = clamp(this.#zoom * factor, 1, MOST_ENLARGEMENT);
  }

  /** @param {View} scene */
  show(scene) {
    const followed = scene.selected ?? scene.target;
    const row = followed === null ? -1 : this.#rows.indexOf(followed);
    const sheet = row < 0 ? this.#sheet : Math.floor(row / this.#sheetLength);
    if (this.#timeline && scene.horizon !== this.#horizon) {
      [this.#horizon, this.#isPlanned] = [scene.horizon, false];
      this.#timeline = planTimeline({ ...this.#model, picture: withLayer(this.#model.picture, this.#layer).picture }, scene.horizon);
    }
    if (!this.#isPlanned || sheet !== this.#sheet) this.#plan(sheet);

    for (const drawn of this.#drawn) {
      const { slot, group } = drawn;
      const signature = [slot.variable, ...(slot.partners ?? [])].map((one) => scene.signature(one)).join();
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
    this.#signOverflow();
  }

  /** Many systems hide a scroll bar until it is used. */
  #signOverflow() {
    const { scrollTop, scrollHeight, clientHeight, classList } = this.#pane;
    classList.toggle("more-above", scrollTop > UNNOTICED);
    classList.toggle("more-below", scrollHeight - clientHeight - scrollTop > UNNOTICED);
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
   * The next or the previous variable, or the one that is drawn below or above; at first, the first.
   * @param {number | null} variable
   * @param {number} right
   * @param {number} down
   */
  neighbour(variable, right, down) {
    const order = [...this.#pictured, ...this.#rows];
    const at = variable === null ? -1 : order.indexOf(variable);
    if (variable === null || at < 0) return order[0] ?? null;
    // The next row of a table may be on another sheet.
    const isInTable = Math.min(at, at + down) >= this.#pictured.size;
    return down === 0 || isInTable ? order[clamp(at + right + down, 0, order.length - 1)] : this.#nearest(variable, down);
  }

  /**
   * The variable that is drawn next below or above, in the same column if it can be. At an edge, itself.
   * @param {number} variable
   * @param {number} down
   */
  #nearest(variable, down) {
    const places = this.#drawn.flatMap(({ slot, group }) => {
      const box = group.querySelector(":scope > :is(.ground, .tinted, .halo, .ghost)")?.getBoundingClientRect();
      return box ? [{ variable: slot.variable, x: box.x + box.width / 2, y: box.y + box.height / 2 }] : [];
    });
    const from = places.find((place) => place.variable === variable);
    let [nearest, least] = [variable, Infinity];
    for (const to of places) {
      const [ahead, aside] = from ? [down * (to.y - from.y), Math.abs(to.x - from.x)] : [0, 0];
      const distance = ahead + SIDESTEP * aside;
      if (to.variable !== variable && ahead > 1 && distance < least) [nearest, least] = [to.variable, distance];
    }
    return nearest;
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
    const groups = [...picture, { ...table, classes: "table", origin: [0, 0], tiers: [table.slots], beacons: [] }].map((section) => {
      const [left, above] = [(extent.width - section.width) / 2 + section.origin[0], y + section.origin[1]];
      y += section.height + SECTION_GAP;
      const tiers = [...section.tiers, section.beacons ?? []].map((tier) => this.#mount(tier));
      return svg("g", { class: section.classes, transform: `translate(${left} ${above})` }, ...tiers);
    });
    this.figure.replaceChildren(...groups, this.#guests);
  }

  /** @param {Slot[] | SVGElement} tier */
  #mount(tier) {
    if (!Array.isArray(tier)) return tier;
    const parent = svg("g");
    for (const slot of tier) this.#drawn.push({ slot, group: parent.appendChild(svg("g")), signature: "", classes: "" });
    return parent;
  }

  /**
   * Adds rows below for helpers and the variables of other sheets and layers, while a reason names them.
   * @param {View} scene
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
 * @param {View} scene
 */
function paint(group, { variable, x, y, draw }, scene) {
  const look = scene.look(variable);
  group.replaceChildren(...draw(look, scene));
  withAttributes(group, { transform: `translate(${x} ${y})`, "data-variable": variable });
  return `variable by-${look.origin ?? "declaration"}`;
}
