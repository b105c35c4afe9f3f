// The objective of each solution, and the bound on it, against the nodes searched.

import { byId, svg, withAttributes } from "./dom.js";
import { grouped, textWidth, ticks } from "./format.js";

/** @import { Trace } from "./trace.js" */

const PLOT_MARGINS = { top: 20, right: 18, bottom: 22 };
const PLOT_FONT = 11;

export class Plot {
  #pane = byId("plot");
  #trace;
  #now = svg("path", { class: "now" });
  #x = (/** @type {number} */ node) => node;

  /** @param {Trace} trace */
  constructor(trace) {
    this.#trace = trace;
    this.#pane.hidden = trace.model.maximises === null || trace.found.length === 0;
    this.refit();
  }

  /** @param {number} node */
  show(node) {
    if (!this.#pane.hidden) withAttributes(this.#now, { transform: `translate(${this.#x(node)} 0)` });
  }

  refit() {
    if (this.#pane.hidden) return;
    const trace = this.#trace;
    const { clientWidth: width, clientHeight: height } = this.#pane;
    const last = trace.nodeCount - 1;
    const solutions = trace.found.map(({ node, objective }) => [node, Number(objective)]);
    const lastAtEachNode = [...new Map(trace.bounds)];
    const bounds = lastAtEachNode.map(([node, bound]) => [node, Number(bound)]);
    const [first, best] = [solutions[0][1], solutions[solutions.length - 1][1]];
    if (trace.ending?.startsWith("proved optimal") && trace.notice === null) bounds.push([last, best]);

    // Early bounds can be so weak that they would flatten all else. The legend names the last of those.
    const reach = Math.max(4 * Math.abs(first - best), Math.abs(best) / 4, 1);
    const drawn = bounds.filter(([, bound]) => Math.abs(bound - best) <= reach);
    const weak = lastAtEachNode[bounds.length - drawn.length - 1];
    const values = [first, best, drawn[0]?.[1] ?? best];
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const marks = ticks(low, high, 4);
    const left = textWidth(Math.max(2, ...marks.map((value) => grouped(value).length)), PLOT_FONT) + 18;
    const [top, bottom, right] = [PLOT_MARGINS.top, height - PLOT_MARGINS.bottom, width - PLOT_MARGINS.right];
    const x = (this.#x = (node) => left + ((right - left) * node) / Math.max(1, last));
    const y = (/** @type {number} */ value) => bottom - ((bottom - top) * (value - low)) / (high - low || 1);
    /** @param {number[][]} points */
    const staircase = (points) => `${points.map(([node, value], at) => (at ? `H${x(node)}V${y(value)}` : `M${x(node)} ${y(value)}`)).join("")}H${right}`;

    withAttributes(this.#now, { d: `M0 ${top}V${bottom}` });
    this.#pane.replaceChildren(svg(
      "svg",
      { class: "figure plot", role: "img", "aria-label": "The objective and its bound", width, height },
      svg("path", { class: "thin", d: marks.map((value) => `M${left} ${y(value)}H${right}`).join("") }),
      ...marks.map((value) => svg("text", { class: "tick", x: left - 7, y: y(value) + 4, "text-anchor": "end" }, grouped(value))),
      ...ticks(0, last, 3).filter((node) => x(node) < right - 55).map((node) => svg("text", { class: "tick centred", x: x(node), y: height - 6 }, grouped(node))),
      svg("text", { class: "tick", x: right, y: height - 6, "text-anchor": "end" }, "nodes"),
      svg("text", { class: "tick", x: right, y: 11, "text-anchor": "end" }, svg("tspan", { class: "best-name" }, "◆ objective"), `  ╌ bound${weak ? ` (off the axis at ${weak[1]})` : ""}`),
      ...(drawn.length > 0 ? [svg("path", { class: "bound", d: staircase(drawn) })] : []),
      svg("path", { class: "best", d: staircase(solutions) }),
      this.#now,
      ...this.#points(y, right),
    ));
  }

  /**
   * The solutions that stand apart, and their values where there is room. The best has the first claim.
   * @param {(value: number) => number} y
   * @param {number} right
   */
  #points(y, right) {
    let [drawn, labelled] = [[Infinity, 0], [Infinity, 0]];
    return this.#trace.found.toReversed().flatMap(({ node, objective }) => {
      const [text, [cx, cy]] = [`${objective}`, [this.#x(node), y(Number(objective))]];
      if (Math.hypot(cx - drawn[0], cy - drawn[1]) < 4) return [];
      const length = textWidth(text.length, PLOT_FONT);
      const hasRoom = labelled[0] - cx > length + 8 || Math.abs(labelled[1] - cy) > PLOT_FONT + 1;
      [drawn, labelled] = [[cx, cy], hasRoom ? [cx, cy] : labelled];
      const label = svg("text", { class: "haloed", x: Math.min(cx + 5, right - length), y: cy - 5, "font-size": PLOT_FONT }, text);
      const diamond = svg("path", { d: `M${cx} ${cy - 5}l5 5 -5 5 -5 -5z` });
      const title = svg("title", {}, `${text}, at #${node}`);
      return [svg("g", { class: "point", "data-step": this.#trace.lastStep(node) }, title, diamond, hasRoom ? label : "")];
    });
  }
}
