// The objective of each solution, and the bound on it, against the nodes searched: of one search, or of two on one scale.

import { byId, svg, withAttributes } from "./dom.js";
import { grouped, textWidth, ticks } from "./format.js";

/** @import { Trace } from "./trace.js" */

const PLOT_MARGINS = { top: 30, right: 18, bottom: 22 };
const PLOT_FONT = 11;
/** For each search, the shape of a solution: in the legend, and as a path from its top. */
const POINT_SHAPES = [["◆", "l5 5 -5 5 -5 -5z"], ["▲", "l5 9h-10z"]];

export class Plot {
  #pane = byId("plot");
  /** The searches that have something to plot. */
  #series;
  #x = (/** @type {number} */ node) => node;

  /** @param {Trace[]} traces */
  constructor(traces) {
    const all = traces.map((trace, side) => ({ trace, side, now: svg("path", { class: "now" }) }));
    this.#series = all.filter(({ trace }) => trace.model.maximises !== null && trace.found.length > 0);
    this.#pane.hidden = this.#series.length === 0;
    this.refit();
  }

  /**
   * @param {number} side
   * @param {number} node Where that search stands.
   */
  show(side, node) {
    const now = this.#series.find((series) => series.side === side)?.now;
    if (now) withAttributes(now, { transform: `translate(${this.#x(node)} 0)` });
  }

  refit() {
    if (this.#pane.hidden) return;
    const { clientWidth: width, clientHeight: height } = this.#pane;
    const curves = this.#series.map((series) => ({ ...series, ...curvesOf(series.trace) }));
    const last = Math.max(...curves.map(({ trace }) => trace.nodeCount - 1));
    const values = curves.flatMap(({ extremes }) => extremes);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const marks = ticks(low, high, 4);
    const left = textWidth(Math.max(2, ...marks.map((value) => grouped(value).length)), PLOT_FONT) + 18;
    const [top, bottom, right] = [PLOT_MARGINS.top, height - PLOT_MARGINS.bottom, width - PLOT_MARGINS.right];
    const x = (this.#x = (node) => left + ((right - left) * node) / Math.max(1, last));
    const y = (/** @type {number} */ value) => bottom - ((bottom - top) * (value - low)) / (high - low || 1);

    const legend = curves.map(({ trace, side }) =>
      svg("tspan", { class: "best-name", "data-side": side }, `${POINT_SHAPES[side][0]} ${trace.side?.name ?? "objective"} `),
    );
    const weak = [...new Set(curves.flatMap(({ offAxis }) => offAxis ?? []))].join(" and ");
    const groups = curves.map(({ trace, side, now, solutions, bounds }) => {
      /** @type {(classes: string, points: number[][]) => SVGElement} */
      const staircase = (classes, points) => {
        const steps = points.map(([node, value], at) => (at ? `H${x(node)}V${y(value)}` : `M${x(node)} ${y(value)}`));
        return svg("path", { class: classes, d: `${steps.join("")}H${x(trace.nodeCount - 1)}` });
      };
      const lines = [bounds.length > 0 ? staircase("bound", bounds) : "", staircase("best", solutions)];
      withAttributes(now, { d: `M0 ${top}V${bottom}` });
      return svg("g", { "data-side": side }, ...lines, now, ...this.#points(trace, side, y, right));
    });
    this.#pane.replaceChildren(svg(
      "svg",
      { class: "figure plot", role: "img", "aria-label": "The objective and its bound", width, height },
      svg("path", { class: "thin", d: marks.map((value) => `M${left} ${y(value)}H${right}`).join("") }),
      ...marks.map((value) => svg("text", { class: "tick", x: left - 7, y: y(value) + 4, "text-anchor": "end" }, grouped(value))),
      ...ticks(0, last, 3).filter((node) => x(node) < right - 55).map((node) => svg("text", { class: "tick centred", x: x(node), y: height - 6 }, grouped(node))),
      svg("text", { class: "tick", x: right, y: height - 6, "text-anchor": "end" }, "nodes"),
      svg("text", { class: "tick", x: right, y: 11, "text-anchor": "end" }, ...legend, `╌ bound${weak && ` (off the axis at ${weak})`}`),
      ...groups,
    ));
  }

  /**
   * The solutions that stand apart, and their values where there is room. The best has the first claim.
   * @param {Trace} trace
   * @param {number} side
   * @param {(value: number) => number} y
   * @param {number} right
   */
  #points(trace, side, y, right) {
    let drawn = [Infinity, 0];
    const points = trace.found.toReversed().flatMap(({ node, objective }) => {
      const [cx, cy] = [this.#x(node), y(Number(objective))];
      if (Math.hypot(cx - drawn[0], cy - drawn[1]) < 4) return [];
      drawn = [cx, cy];
      return [{ node, text: `${objective}`, cx, cy }];
    });
    const taken = points.map(({ cx, cy }) => ({ left: cx - 4, right: cx + 4, top: cy - 4, bottom: cy + 4 }));
    return points.map(({ node, text, cx, cy }) => {
      const length = textWidth(text.length, PLOT_FONT);
      const places = [Math.min(cx + 5, right - length), cx - 7 - length].flatMap((left) =>
        [cy - 5, cy + 4].map((bottom) => ({ left, right: left + length, top: bottom - PLOT_FONT, bottom })),
      );
      const place = places.find((own) => !taken.some((other) => overlap(own, other)));
      if (place) taken.push(place);
      const label = place ? svg("text", { class: "haloed", x: place.left, y: place.bottom, "font-size": PLOT_FONT }, text) : "";
      const shape = svg("path", { d: `M${cx} ${cy - 5}${POINT_SHAPES[side][1]}` });
      return svg("g", { class: "point", "data-step": trace.lastStep(node) }, svg("title", {}, `${text}, at #${node}`), shape, label);
    });
  }
}

/** @typedef {{ left: number, right: number, top: number, bottom: number }} Box */

/**
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/**
 * Its solutions and bounds as `[node, value]`, and the values that the axis must reach.
 * @param {Trace} trace
 */
function curvesOf(trace) {
  const solutions = trace.found.map(({ node, objective }) => [node, Number(objective)]);
  const lastAtEachNode = [...new Map(trace.bounds)];
  const proved = lastAtEachNode.map(([node, bound]) => [node, Number(bound)]);
  const [first, best] = [solutions[0][1], solutions[solutions.length - 1][1]];
  if (trace.ending?.startsWith("proved optimal") && trace.notice === null) proved.push([trace.nodeCount - 1, best]);

  // Early bounds can be so weak that they would flatten all else. The legend names the last of those.
  const reach = Math.max(4 * Math.abs(first - best), Math.abs(best) / 4, 1);
  const bounds = proved.filter(([, bound]) => Math.abs(bound - best) <= reach);
  const offAxis = lastAtEachNode[proved.length - bounds.length - 1]?.[1];
  return { solutions, bounds, offAxis, extremes: [first, best, bounds[0]?.[1] ?? best] };
}
