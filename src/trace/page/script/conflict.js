// The conflict pane: the implication graph of a failure, and the cut that gives its learnt clause.

import { byId, html, svg, withAttributes } from "./dom.js";
import { counted } from "./format.js";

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
const SOURCES = { given: "given", choice: "chosen for this run", objective: "only a better solution will do" };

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
    const premise = before.length > 0 ? "The facts left of the cut cannot all hold" : "This failure rests on no choice";
    const lesson = clause ? [`${premise}, so the search learns `, html("b", {}, clause), "."] : [`${premise}. No clause was learnt here.`];
    const hidden = Math.max(0, before.length - MOST_VERTICES) + Math.max(0, after.length - MOST_VERTICES);
    const sides = [before, after].filter((side) => side.length > 0).map((side) => side.slice(-MOST_VERTICES));
    const boxes = new Map(sides.flat().map((vertex) => [vertex, vertexBox(vertex)]));
    const columns = sides.map((side) => html("div", {}, ...side.flatMap((vertex) => boxes.get(vertex) ?? [])));
    if (columns.length > 1) columns.splice(1, 0, html("p", { class: "cut" }, html("span", {}, "the cut")));
    const wires = svg("path", { class: "wire" });
    this.#pane.replaceChildren(
      html("p", { id: "lesson", class: "remark" }, ...lesson, hidden > 0 ? ` The graph leaves out ${counted(hidden, "earlier fact")}.` : ""),
      html("div", { class: "implications", role: "group", "aria-label": "The implication graph" }, svg("svg", {}, wires), ...columns),
    );
    // The boxes are as tall as their words need, so the arrows are drawn once they have been laid out.
    withAttributes(wires, { d: arrows(boxes) });
    this.#pane.scrollTop = 0;
  }

  /**
   * The facts before the cut, and the steps from there to the failure, each in order of time.
   * @param {Step} failure
   */
  #sides(failure) {
    const [trace, cursor] = [this.#trace, this.#cursor];
    const facts = trace.nogood(failure.node).map(({ atom, shown }, place) => {
      const support = shown.flatMap((own) => cursor.support(own, failure.index)).sort((a, b) => a.index - b.index);
      const { index, node } = support.at(-1) ?? { index: 0, node: 0 };
      const detail = place === 0 ? `#${node}, the first UIP` : `#${node}`;
      return { index, title: atom.words, detail, classes: place === 0 ? "cited uip" : "cited", causes: [], atom, support };
    });
    const cut = facts[0]?.index ?? trace.firstStep(failure.node);
    // What the search asked for and could not have is no step, but it is one of the facts that clash.
    const demand = facts.length === 0 && failure.source !== null ? failure.atom : null;
    const author = this.#author(failure);
    const demands = demand ? [{ index: failure.index, title: demand.words, detail: author, classes: "cited", causes: [] }] : [];
    /** @type {Vertex} */
    const conflict = { index: failure.index, title: "conflict", detail: demand ? "no value is left" : author, classes: "failed", causes: [...demands] };
    /** It grows as it is gone through. */
    const reached = new Map([[failure.index, conflict]]);
    for (const vertex of reached.values()) {
      if (vertex.index <= cut) continue;
      for (const entry of cursor.grounds(vertex.index === failure.index ? failure : trace.step(vertex.index))) {
        const { index, node, atom } = entry;
        if (index <= cut && facts.length > 0) {
          // The clause leaves out what holds at the root, and what its other facts imply.
          const about = facts.find((fact) => fact.atom.variable === atom.variable);
          vertex.causes.push(...[facts.find(({ support }) => support.includes(entry)) ?? about ?? []].flat());
          continue;
        }
        const step = trace.step(index, node);
        const isFact = index <= cut || (facts.length === 0 && step.source !== null);
        const detail = index <= cut ? `#${node}` : this.#author(step);
        const cause = reached.get(index) ?? { index, title: atom.words, detail, classes: isFact ? "cited" : "", causes: [] };
        vertex.causes.push(cause);
        reached.set(index, cause);
      }
    }
    const all = [...facts, ...demands, ...reached.values()].sort((a, b) => a.index - b.index);
    return [true, false].map((isBefore) => all.filter(({ classes }) => classes.startsWith("cited") === isBefore));
  }

  /**
   * Who inferred a step. The arrows give its reason.
   * @param {Step} step
   */
  #author({ rules, clause, source, words }) {
    if (clause !== null) return `the clause of #${clause}`;
    if (rules.length > 0) return [...new Set(rules.map((rule) => this.#trace.model.rules[rule].name))].join(", ");
    return source === null ? words : SOURCES[source];
  }
}

/** @param {Vertex} vertex */
const vertexBox = ({ index, title, detail, classes }) =>
  html("button", { class: `vertex ${classes}`, "data-why": index }, html("span", { class: "what" }, title), html("small", {}, detail));

/**
 * A path with an arrow to each vertex from each of its causes.
 * @param {Map<Vertex, HTMLElement>} boxes
 */
function arrows(boxes) {
  /** @param {HTMLElement} box */
  const placeOf = (box) => ({ left: box.offsetLeft, right: box.offsetLeft + box.offsetWidth, y: box.offsetTop + box.offsetHeight / 2 });
  const paths = [...boxes].flatMap(([{ causes }, box]) =>
    [...new Set(causes)].flatMap((cause) => boxes.get(cause) ?? []).map((source) => {
      const [{ right: x, y }, { left, y: end }] = [placeOf(source), placeOf(box)];
      if (x < left) return `M${x} ${y}C${left - 12} ${y} ${x + 12} ${end} ${left - 5} ${end}h5m-6 -3l6 3 -6 3`;
      const bulge = x + Math.min(30, 14 + (end - y) / 10);
      return `M${x} ${y + 5}C${bulge} ${y + 5} ${bulge} ${end - 5} ${x} ${end - 5}m6 -4l-6 4 7 2`;
    }),
  );
  return paths.join("");
}
