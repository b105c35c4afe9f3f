// Play and pause.

import { byId } from "./dom.js";
import { leap } from "./landmarks.js";

/** @import { Viewer } from "./viewer.js" */

export class Player {
  #viewer;
  #timer = 0;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.#viewer = viewer;
  }

  toggle() {
    if (this.#timer) return this.pause();
    if (this.#isAtEnd()) this.#viewer.goTo(0);
    byId("play").textContent = "Pause";
    this.#advance();
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    byId("play").textContent = "Play";
  }

  #isAtEnd() {
    return this.#viewer.step.index === this.#viewer.trace.stepCount - 1;
  }

  #advance() {
    const { trace, step } = this.#viewer;
    const stepsASecond = Number(/** @type {HTMLSelectElement} */ (byId("speed")).value);
    const skips = /** @type {HTMLInputElement} */ (byId("skip")).checked;
    this.#timer = setTimeout(() => this.#advance(), 1000 / stepsASecond);
    this.#viewer.goTo(skips ? leap(trace, step.index, 1) : step.index + 1);
    if (this.#isAtEnd()) this.pause();
  }
}
