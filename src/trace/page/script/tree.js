// The tree pane: follows the current step, and answers drags, the wheel and clicks.

import { Camera } from "./camera.js";
import { byId, svg, withAttributes } from "./dom.js";
import { clamp } from "./format.js";
import { spotsInView, TreeDrawing } from "./tree-drawing.js";
import { LEVEL, TreeLayout } from "./tree-layout.js";

/** @import { Step, Trace } from "./trace.js" */
/** @import { Spot } from "./tree-drawing.js" */

/** In pixels: how far a press may move and still be a click, and how near a node it must be. */
const [CLICK_SLIP, CLICK_REACH] = [4, 16];
const LARGEST_SAVED = 6000;

export class TreeView {
  figure = svg("svg", { class: "figure tree", role: "img", "aria-label": "The search tree" });
  #pane = byId("tree");
  #camera = new Camera();
  #trace;
  #layout;
  #step;
  /** @type {Spot[]} */
  #spots = [];

  /**
   * @param {Trace} trace
   * @param {(node: number) => void} choose
   */
  constructor(trace, choose) {
    this.#trace = trace;
    this.#layout = new TreeLayout(trace);
    this.#step = trace.step(0);
    this.#pane.append(this.figure);
    this.#listen(choose);
  }

  /**
   * @param {Step} step
   * @param {boolean} folds
   */
  show(step, folds) {
    if (this.#pane.hidden) return;
    this.#step = step;
    this.#layout.arrange(step.node, folds);
    this.#fitInto({ width: this.#pane.clientWidth, height: this.#pane.clientHeight });
  }

  /**
   * Has the figure show the whole tree for as long as `use` runs.
   * @param {() => void} use
   */
  whileWhole(use) {
    const own = this.#camera;
    const [width, height] = [this.#layout.width + 200, this.#layout.height + 100].map((length) => Math.min(Math.ceil(length), LARGEST_SAVED));
    this.#camera = new Camera({ x: 0, y: 0 });
    this.#fitInto({ width, height });
    use();
    this.#camera = own;
    this.#fitInto({ width: own.x.view, height: own.y.view });
  }

  /** @param {{ width: number, height: number }} view */
  #fitInto(view) {
    withAttributes(this.figure, { ...view, viewBox: `0 0 ${view.width} ${view.height}` });
    this.#camera.measure(view, this.#layout);
    this.#follow();
  }

  /** @param {number} factor Zero fits the whole tree. */
  zoom(factor) {
    this.#camera.zoomBy(factor);
    this.#follow();
  }

  #follow() {
    this.#camera.x.reveal(this.#layout.xs[this.#step.node]);
    this.#camera.y.reveal(this.#trace.depths[this.#step.node] * LEVEL);
    this.#draw();
  }

  #draw() {
    this.#spots = spotsInView(this.#trace, this.#layout, this.#camera);
    const drawing = new TreeDrawing(this.#trace, this.#layout, this.#camera, this.#step);
    this.figure.replaceChildren(...drawing.elements(this.#spots));
  }

  /** @param {(node: number) => void} choose */
  #listen(choose) {
    const pane = this.#pane;
    let [last, travel] = [[0, 0], 0];
    /** @param {MouseEvent} event */
    const place = ({ clientX, clientY }) => {
      const { left, top } = pane.getBoundingClientRect();
      return [clientX - left, clientY - top];
    };
    pane.addEventListener("pointerdown", (event) => {
      [last, travel] = [place(event), 0];
      pane.setPointerCapture(event.pointerId);
    });
    pane.addEventListener("pointermove", (event) => {
      if (!pane.hasPointerCapture(event.pointerId)) return;
      const [x, y] = place(event);
      travel += Math.hypot(x - last[0], y - last[1]);
      this.#camera.x.pan(x - last[0]);
      this.#camera.y.pan(y - last[1]);
      last = [x, y];
      this.#draw();
    });
    pane.addEventListener("click", (event) => {
      const node = travel > CLICK_SLIP ? null : this.#nodeAt(place(event));
      if (node !== null) choose(node);
    });
    /** @param {WheelEvent} event */
    const zoom = (event) => {
      event.preventDefault();
      this.#camera.zoomBy(2 ** (-event.deltaY / 400), ...place(event));
      this.#draw();
    };
    pane.addEventListener("wheel", zoom, { passive: false });
  }

  /** @param {number[]} place */
  #nodeAt([x, y]) {
    let [nearest, least] = [/** @type {number | null} */ (null), CLICK_REACH];
    for (const spot of this.#spots) {
      const folded = this.#layout.isFolded(spot.node) ? this.#layout.triangle(spot.node) : null;
      const down = clamp(y - spot.y, 0, (folded?.height ?? 0) * this.#camera.y.scale);
      const distance = Math.hypot(x - spot.x, y - spot.y - down) - down / 3;
      if (distance < least) [nearest, least] = [spot.node, distance];
    }
    return nearest;
  }
}
