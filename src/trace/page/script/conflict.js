// The conflict pane: the implication graph of a failure, and the cut that gives its learnt clause.

import { byId, html, svg } from "./dom.js";
import { counted, shortened, textWidth } from "./format.js";

/** @import { Cursor } from "./cursor.js" */
/** @import { Step, Trace } from "./trace.js" */

/**
 * @typedef {object} Vertex
 * @property {number} index The step that made it true.
 * @property {string} title
 * @property {string} detail
 * @property {string} classes
 * @property {Vertex[]} causes
 */

const MOST_VERTICES = 40;
const [VERTEX, VERTEX_GAP, HEADING] = [34, 10, 24];

export class ConflictView {
  #pane = byId("conflict");
  #trace;
  #cursor;

  /**
   * @param {Trace} trace
   * @param {Cursor} cursor
   */
  constructor(trace, cursor) {
    this.#trace = trace;
    this.#cursor = cursor;
  }

  /** @param {Step} step The current one. */
  show(step) {
    if (this.#pane.hidden) return;
    if (step.kind !== "failure") {
      return this.#pane.replaceChildren(html("p", { class: "remark" }, "Go to a failure (F) to see what led to it."));
    }
    const [before, after] = this.#sides(step);
    const clause = this.#trace.learnt(step.node);
    const lesson = clause === null
      ? ["No clause was learnt here. The facts left of the cut cannot all hold."]
      : ["The facts left of the cut cannot all hold, so the search learns ", html("b", {}, clause), "."];
    const hidden = Math.max(0, before.length - MOST_VERTICES) + Math.max(0, after.length - MOST_VERTICES);
    this.#pane.replaceChildren(
      graphFigure(before.slice(-MOST_VERTICES), after.slice(-MOST_VERTICES), this.#pane.clientWidth - 24),
      html("p", { class: "remark" }, ...lesson, hidden > 0 ? ` The graph leaves out ${counted(hidden, "earlier fact")}.` : ""),
    );
  }

  /**
   * The facts before the cut, and the steps from there to the failure, each in order of time.
   * @param {Step} failure
   */
  #sides(failure) {
    const [trace, cursor] = [this.#trace, this.#cursor];
    const facts = trace.nogood(failure.node).map((atom, place) => {
      const support = cursor.support(atom, failure.index);
      const { index, node } = support.at(-1) ?? { index: 0, node: 0 };
      const detail = place === 0 ? `#${node}, the first UIP` : `#${node}`;
      return { index, title: atom.words, detail, classes: place === 0 ? "cited uip" : "cited", causes: [], atom, support };
    });
    const cut = facts[0]?.index ?? trace.firstStep(failure.node);
    /** @type {Map<number, Vertex>} It grows as it is gone through. */
    const reached = new Map([[failure.index, { index: failure.index, title: "conflict", detail: failure.words, classes: "failed", causes: [] }]]);
    for (const vertex of reached.values()) {
      if (vertex.index <= cut) continue;
      for (const entry of cursor.grounds(vertex.index === failure.index ? failure : trace.step(vertex.index))) {
        const { index, node, atom } = entry;
        if (index <= cut && facts.length > 0) {
          // The clause leaves out what holds at the root, and what its other facts imply.
          const about = facts.filter((fact) => fact.atom.variable === atom.variable);
          vertex.causes.push(...[about.find(({ support }) => support.includes(entry)) ?? about[0] ?? []].flat());
          continue;
        }
        const detail = index <= cut ? `#${node}` : trace.step(index, node).words;
        const cause = reached.get(index) ?? { index, title: atom.words, detail, classes: index <= cut ? "cited" : "", causes: [] };
        vertex.causes.push(cause);
        reached.set(index, cause);
      }
    }
    const all = [...facts, ...reached.values()].sort((a, b) => a.index - b.index);
    return [true, false].map((isBefore) => all.filter(({ classes }) => classes.startsWith("cited") === isBefore));
  }
}

/**
 * @param {Vertex[]} before
 * @param {Vertex[]} after
 * @param {number} width
 */
function graphFigure(before, after, width) {
  const rows = Math.max(before.length, after.length);
  const height = HEADING + rows * (VERTEX + VERTEX_GAP);
  const columns = [{ x: 1, width: 0.33 * width }, { x: 0.47 * width, width: 0.53 * width - 30 }];
  const boxes = new Map([before, after].flatMap((side, column) =>
    side.map((vertex, at) => {
      const y = HEADING + ((at + 0.5) * rows * (VERTEX + VERTEX_GAP)) / side.length - VERTEX / 2;
      return [vertex, { ...columns[column], y, height: VERTEX }];
    }),
  ));
  const edges = [...boxes].flatMap(([{ causes }, to]) =>
    [...new Set(causes)].flatMap((cause) => {
      const from = boxes.get(cause);
      if (!from) return [];
      const [x, y, end] = [from.x + from.width, from.y + VERTEX / 2, to.y + VERTEX / 2];
      if (from.x < to.x) return [`M${x} ${y}C${to.x - 18} ${y} ${x + 18} ${end} ${to.x - 5} ${end}h5m-6 -3l6 3 -6 3`];
      const bulge = x + Math.min(38, 14 + (end - y) / 10);
      return [`M${x} ${y + 5}C${bulge} ${y + 5} ${bulge} ${end - 5} ${x} ${end - 5}m6 -4l-6 4 7 2`];
    }),
  );
  const vertices = [...boxes].map(([{ index, title, detail, classes }, box]) => {
    const fitted = (/** @type {string} */ text, size = 12) => shortened(text, Math.floor((box.width - 10) / textWidth(1, size)));
    return svg(
      "g",
      { class: `vertex ${classes}`, "data-why": index },
      svg("title", {}, `${title}: ${detail}`),
      svg("rect", { ...box, rx: 6 }),
      svg("text", { x: box.x + 6, y: box.y + 14, class: "what" }, fitted(title, 12.5)),
      svg("text", { x: box.x + 6, y: box.y + 28, class: "whence" }, fitted(detail, 10)),
    );
  });
  return svg(
    "svg",
    { class: "figure implications", role: "img", "aria-label": "The implication graph", width, height },
    svg("path", { class: "wire", d: edges.join("") }),
    svg("path", { class: "cut", d: `M${0.4 * width} 18V${height}` }),
    svg("text", { class: "centred cut-name", x: 0.4 * width, y: 13 }, "the cut"),
    ...vertices,
  );
}
