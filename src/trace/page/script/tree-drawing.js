// Draws the part of the tree that is in view, as a few paths however many nodes there are.

import { svg } from "./dom.js";
import { clamp, grouped, shortened, textWidth } from "./format.js";
import { LABEL_FONT, LEVEL } from "./tree-layout.js";

/** @import { Camera } from "./camera.js" */
/** @import { Step, Trace } from "./trace.js" */
/** @import { TreeLayout } from "./tree-layout.js" */

/**
 * @typedef {object} Spot A node on the screen.
 * @property {number} node
 * @property {number} x
 * @property {number} y
 * @property {number} above The nearest ancestor that was not left out, or -1.
 */

/** Nodes within one square of this many pixels are drawn as one. */
const GRAIN = 5;
/** How far outside the view a node may be and still reach into it. */
const OVERHANG = 150;
const LONGEST_LABEL = 40;

/**
 * The nodes in view, and those out of it whose edges may cross it.
 * @param {Trace} trace
 * @param {TreeLayout} layout
 * @param {Camera} camera
 */
export function spotsInView({ nodeCount, parents, depths, sizes }, layout, camera) {
  const columns = Math.ceil(camera.x.view / GRAIN) + 2;
  const isTaken = new Uint8Array(columns * (Math.ceil(camera.y.view / GRAIN) + 2));
  /** For each depth on the way to a node, what stands for the ancestor there. */
  const standIns = new Int32Array(nodeCount);
  /** @type {Spot[]} */
  const spots = [];
  for (let node = 0; node < nodeCount; ) {
    const depth = depths[node];
    const [x, y] = [camera.x.pixel(layout.xs[node]), camera.y.pixel(depth * LEVEL)];
    const above = parents[node] < 0 ? -1 : standIns[depth - 1];
    const isAside =
      camera.x.pixel(layout.rights[node]) < 0 || camera.x.pixel(layout.lefts[node]) > camera.x.view;
    standIns[depth] = node;
    if (y > -OVERHANG * Math.max(1, camera.y.scale)) {
      const isInside = x >= 0 && x < camera.x.view && y >= 0 && y < camera.y.view;
      const square = isInside ? Math.floor(y / GRAIN) * columns + Math.floor(x / GRAIN) : -1;
      const isCrowded = isInside ? isTaken[square] === 1 : y < 0 && camera.y.scale * LEVEL < GRAIN;
      if (isCrowded && above >= 0) standIns[depth] = above;
      if (!isCrowded) spots.push({ node, x, y, above });
      if (isInside) isTaken[square] = 1;
    }
    node += isAside || y > camera.y.view || layout.isFolded(node) ? sizes[node] : 1;
  }
  return spots;
}

export class TreeDrawing {
  #trace;
  #layout;
  #camera;
  #step;
  #radius;
  /** @type {Map<string, string>} */
  #paths = new Map();
  /** @type {SVGElement[]} */
  #labels = [];

  /**
   * @param {Trace} trace
   * @param {TreeLayout} layout
   * @param {Camera} camera
   * @param {Step} step
   */
  constructor(trace, layout, camera, step) {
    this.#trace = trace;
    this.#layout = layout;
    this.#camera = camera;
    this.#step = step;
    const room = Math.min(layout.leaf * camera.x.scale, LEVEL * camera.y.scale);
    this.#radius = clamp(room * 0.21, 2, 8);
  }

  /** @param {Spot[]} spots */
  elements(spots) {
    for (const spot of spots) this.#add(spot);
    this.#addLabels(spots);
    const [cx, cy] = this.#place(this.#step.node);
    const paths = [...this.#paths].sort().map(([classes, d]) => svg("path", { class: classes, d }));
    const halo = svg("circle", { class: "current", cx, cy, r: this.#radius + 6 });
    return [...paths, ...this.#backjump(), ...this.#parting(), halo, ...this.#labels];
  }

  /** An arrow from a failure to the node that its clause sends the search back to. */
  #backjump() {
    const [trace, { kind, node, index }] = [this.#trace, this.#step];
    const next = kind === "failure" ? node + 1 : trace.nodeFrom(index);
    if (!["failure", "backtrack", "assertion"].includes(kind) || !trace.isAssertion(next)) return [];
    const target = trace.parents[next];
    // A failure inside a folded subtree is where that subtree's top is.
    let failure = trace.childToward(target, next - 1);
    while (failure < next - 1 && !this.#layout.isFolded(failure)) failure = trace.childToward(failure, next - 1);
    const [[fromX, fromY], [x, y]] = [this.#place(failure), this.#place(target)];
    const [bend, end] = [Math.min(fromX, x) - 50, x - this.#radius - 7];
    const d = `M${fromX - this.#radius} ${fromY}C${bend} ${fromY} ${bend} ${y} ${end} ${y}`;
    return [svg("path", { class: "backjump", d }), svg("path", { class: "backjump tip", d: `M${end - 7} ${y - 5}l7 5 -7 5` })];
  }

  /** A ring round the node where this search parts from the other. */
  #parting() {
    const node = this.#trace.side?.parting ?? -1;
    let top = node;
    while (top >= 0 && !this.#layout.isFolded(this.#trace.parents[top])) top = this.#trace.parents[top];
    if (node < 0 || top >= 0) return [];
    const [cx, cy] = this.#place(node);
    return [svg("circle", { class: "parting", cx, cy, r: this.#radius + 11 })];
  }

  /** @param {number} node */
  #place(node) {
    const { x, y } = this.#camera;
    return [x.pixel(this.#layout.xs[node]), y.pixel(this.#trace.depths[node] * LEVEL)];
  }

  /** @param {number} node */
  #time(node) {
    if (this.#trace.firstStep(node) > this.#step.index) return "ahead";
    return this.#trace.isUnder(this.#step.node, node) ? "path" : "past";
  }

  /**
   * @param {string} classes Edges sort before nodes, and so go under them.
   * @param {string} d
   */
  #extend(classes, d) {
    this.#paths.set(classes, (this.#paths.get(classes) ?? "") + d);
  }

  /** @param {Spot} spot */
  #add(spot) {
    const [trace, { node, x, y, above }, r] = [this.#trace, spot, this.#radius];
    const time = this.#time(node);
    if (above >= 0) this.#extend(`edge ${time}`, `M${this.#place(above).join(" ")}L${x} ${y}`);
    if (x < -OVERHANG || x > this.#camera.x.view + OVERHANG) return;

    if (this.#layout.isFolded(node)) {
      this.#addTriangle(spot, time);
    } else if (trace.hasFailed(node)) {
      this.#extend(`node failure ${time}`, `M${x - r} ${y - r}h${2 * r}v${2 * r}h${-2 * r}z`);
    } else if (trace.isSolved(node)) {
      const tip = 1.4 * r;
      this.#extend(`node solution ${time}`, `M${x} ${y - tip}l${tip} ${tip} ${-tip} ${tip} ${-tip} ${-tip}z`);
    } else {
      this.#extend(`node branch ${time}`, `M${x - r} ${y}a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0z`);
    }
  }

  /**
   * @param {Spot} spot
   * @param {string} time
   */
  #addTriangle({ node, x, y }, time) {
    const triangle = this.#layout.triangle(node);
    const width = Math.max(3, triangle.width * this.#camera.x.scale);
    const height = Math.max(4, triangle.height * this.#camera.y.scale);
    this.#extend(`node folded ${this.#layout.outcome(node)} ${time}`, `M${x} ${y}l${width / 2} ${height}h${-width}z`);
    const size = grouped(this.#trace.sizes[node]);
    if (textWidth(size.length, LABEL_FONT) < width + 4 && height > 10) {
      this.#labels.push(svg("text", { class: `size ${time}`, x, y: y + height + 12 }, size));
    }
  }

  /**
   * Labels as many nodes as there is room for, first those on the way to the current one.
   * @param {Spot[]} spots
   */
  #addLabels(spots) {
    const [trace, camera, current] = [this.#trace, this.#camera, this.#step.node];
    const hasLevels = LEVEL * camera.y.scale >= 2 * this.#radius + LABEL_FONT + 4;
    const wanted = spots.filter(({ node, x }) => {
      const isOwed = node === current || trace.parents[node] < 0;
      return x >= 0 && x <= camera.x.view && (isOwed || (hasLevels && camera.x.scale > 0.15));
    });
    /** @type {Map<number, number[][]>} The stretches that have a label, at each depth. */
    const taken = new Map();
    for (const time of ["path", "past", "ahead"]) {
      for (const { node, x, y } of wanted.filter((spot) => this.#time(spot.node) === time)) {
        const text = shortened(trace.label(node), LONGEST_LABEL);
        const half = textWidth(text.length, LABEL_FONT) / 2 + (time === "path" ? text.length / 2 : 2);
        const middle = clamp(x, half, camera.x.view - half);
        const level = taken.get(trace.depths[node]) ?? [];
        if (level.some(([left, right]) => left < middle + half && middle - half < right)) continue;
        taken.set(trace.depths[node], [...level, [middle - half, middle + half]]);
        const place = { x: middle, y: y - this.#radius - (node === current ? 10 : 5) };
        this.#labels.push(svg("text", { ...place, class: `label ${time}` }, text));
        const beside = { x: x + this.#radius + (node === current ? 9 : 4), y: y + 4 };
        if (time === "path") this.#labels.push(svg("text", { ...beside, class: "number" }, `#${node}`));
      }
    }
  }
}
