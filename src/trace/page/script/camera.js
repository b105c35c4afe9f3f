// Which part of the tree is in view. A tree may be far wider than deep, or far deeper than wide,
// so zooming out stops in each direction on its own, once the tree fits that way.

import { clamp } from "./format.js";

const MOST_ZOOM = 2.5;
const MARGIN = 36;
/** Until someone zooms, a tree shrinks to fit, but no further than this. */
const LEGIBLE = { x: 0.4, y: 0.75 };

/** One direction of the view. */
class Axis {
  /** How long the view is, in pixels, and the tree, in its own units. */
  view = 1;
  extent = 1;
  scale = 1;
  /** The pixel at which the tree begins. */
  offset = MARGIN;

  /** @param {number} rest Where a tree that fits comes to rest: 0 at the start, 1 at the end. */
  constructor(rest) {
    this.rest = rest;
  }

  get fit() {
    return Math.min(1, Math.max(1, this.view - 2 * MARGIN) / Math.max(1, this.extent));
  }

  /** @param {number} position */
  pixel(position) {
    return this.offset + position * this.scale;
  }

  /**
   * @param {number} zoom
   * @param {number} pivot The pixel that stays put.
   */
  zoomTo(zoom, pivot) {
    const scale = Math.max(zoom, this.fit);
    this.offset = pivot - ((pivot - this.offset) * scale) / this.scale;
    this.scale = scale;
    this.pan(0);
  }

  /** @param {number} pixels */
  pan(pixels) {
    const slack = this.view - 2 * MARGIN - this.extent * this.scale;
    const within = slack >= 0 ? slack * this.rest : clamp(this.offset + pixels - MARGIN, slack, 0);
    this.offset = MARGIN + within;
  }

  /** @param {number} position */
  reveal(position) {
    const pixel = this.pixel(position);
    this.pan(clamp(pixel, this.view * 0.25, this.view * 0.75) - pixel);
  }
}

export class Camera {
  x = new Axis(0.5);
  y = new Axis(0);
  /** The least scale each way. Zero keeps the whole tree in view, however it folds. */
  #zoom;

  constructor(zoom = LEGIBLE) {
    this.#zoom = zoom;
  }

  /**
   * @param {{ width: number, height: number }} view
   * @param {{ width: number, height: number }} tree
   */
  measure(view, tree) {
    [this.x.view, this.y.view] = [view.width, view.height];
    [this.x.extent, this.y.extent] = [tree.width, tree.height];
    this.x.zoomTo(this.#zoom.x, view.width / 2);
    this.y.zoomTo(this.#zoom.y, view.height / 2);
  }

  /** @param {number} factor */
  zoomBy(factor, x = this.x.view / 2, y = this.y.view / 2) {
    const zoom = Math.min(factor * Math.min(this.x.scale, this.y.scale), MOST_ZOOM);
    // Zooming in must not shrink the direction that is further in already.
    const [leastX, leastY] = factor > 1 ? [this.x.scale, this.y.scale] : [0, 0];
    this.#zoom = { x: Math.max(zoom, leastX), y: Math.max(zoom, leastY) };
    this.x.zoomTo(this.#zoom.x, x);
    this.y.zoomTo(this.#zoom.y, y);
  }
}
