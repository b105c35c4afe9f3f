// The steps pane: the steps around the current one, which stays in the middle.

import { byId, html, withAttributes } from "./dom.js";
import { sentence } from "./sentence.js";

/** @import { Step, Trace } from "./trace.js" */

const STEPS_EACH_WAY = 30;

export class StepList {
  #list = byId("steps");
  #trace;
  /** @type {Map<number, HTMLElement>} Rows stay while they are near, since laying one out is slow. */
  #rows = new Map();

  /** @param {Trace} trace */
  constructor(trace) {
    this.#trace = trace;
  }

  /** @param {Step} step The current one. */
  show({ index: current, node }) {
    if (this.#list.hidden) return;
    for (const [index, row] of this.#rows) {
      if (Math.abs(index - current) <= STEPS_EACH_WAY) continue;
      row.remove();
      this.#rows.delete(index);
    }
    const last = Math.min(this.#trace.stepCount - 1, current + STEPS_EACH_WAY);
    for (let index = last; index >= Math.max(0, current - STEPS_EACH_WAY); index -= 1) {
      const row = this.#rows.get(index) ?? this.#insert(index);
      row.classList.toggle("ahead", index > current);
      row.classList.toggle("undone", index < current && !this.#trace.isUnder(node, Number(row.dataset.node)));
      withAttributes(row, { "aria-current": index === current ? "step" : "false" });
    }
    const { offsetTop = 0, offsetHeight = 0 } = this.#rows.get(current) ?? {};
    this.#list.scrollTop = offsetTop - (this.#list.clientHeight - offsetHeight) / 2;
  }

  /** @param {number} index The row after it, if it is to have one, is there already. */
  #insert(index) {
    const step = this.#trace.step(index);
    const row = html("li", { class: step.kind, "data-step": index, "data-node": step.node }, sentence(this.#trace, step));
    if (index === this.#trace.firstStep(step.node)) row.append(html("small", {}, `#${step.node}`));
    this.#rows.set(index, row);
    return this.#list.insertBefore(row, this.#rows.get(index + 1) ?? null);
  }
}
