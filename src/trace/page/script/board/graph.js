// Draws a graph, with its nodes placed by springs.

import { svg } from "../dom.js";
import { shortened } from "../format.js";
import { domainWords } from "../model.js";
import { polyline } from "./geometry.js";
import { centred, framed, tint } from "./parts.js";
import { clickTarget, strands } from "./strokes.js";

/** @import { Graph } from "../model.js" */
/** @import { Look } from "./view.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Section } from "./parts.js" */

const MOST_NODES = 400;
const [SPRING, ROUNDS] = [110, 250];
const NODE = { x: -26, y: -26, width: 52, height: 52 };
const NODE_MARGIN = 56;

/**
 * @param {Graph} figure
 * @returns {Section | null} Nothing, if it would be empty or too large.
 */
export function planGraph({ nodes, edges }) {
  if (nodes.length === 0 || nodes.length > MOST_NODES) return null;
  const points = arranged(nodes.length, edges);
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const fixedEdges = edges.flatMap(([variable, a, b]) => (variable === null ? [polyline([points[a], points[b]])] : []));
  const fixedNodes = nodes.flatMap(([variable, name], at) => {
    const disc = [svg("circle", { class: "disc plain-disc", r: NODE.width / 2 }), nodeName(name)];
    return variable === null ? [svg("g", { transform: `translate(${points[at].join(" ")})` }, ...disc)] : [];
  });
  return {
    classes: "graph",
    width: Math.max(...xs) - Math.min(...xs) + 2 * NODE_MARGIN,
    height: Math.max(...ys) - Math.min(...ys) + 2 * NODE_MARGIN,
    origin: [NODE_MARGIN - Math.min(...xs), NODE_MARGIN - Math.min(...ys)],
    tiers: [
      svg("path", { class: "wire", d: fixedEdges.join("") }),
      edges.flatMap(([variable, a, b]) => {
        const draw = (/** @type {Look} */ look) => [...strands(look, points[a], points[b], true), clickTarget(points[a], points[b], false)];
        return variable === null ? [] : [{ variable, x: 0, y: 0, draw }];
      }),
      svg("g", {}, ...fixedNodes),
      nodes.flatMap(([variable, name], at) =>
        variable === null ? [] : [{ variable, x: points[at][0], y: points[at][1], draw: (look) => node(look, name) }],
      ),
    ],
  };
}

/** @param {string} name */
const nodeName = (name, box = NODE) => centred(shortened(name, 10), box, 18);

/**
 * @param {Look} look
 * @param {string} name
 */
function node(look, name) {
  const { variable, value, domain } = look;
  const r = NODE.width / 2;
  const isColoured = value !== null && !(variable.isBoolean && value === 0n);
  const fill = isColoured ? [svg("circle", { r, class: "tinted", ...tint(Number(value)) })] : [];
  const values = centred(shortened(domainWords(variable, domain, 4), 22), { x: -55, y: r + 1, width: 110, height: 16 }, 12, "haloed");
  const rim = svg("circle", { r, class: look.origin === "decision" ? "ring" : "disc" });
  return framed(look, NODE, [...fill, rim, nodeName(name), values], r);
}

/**
 * Starts from a circle. All nodes repel each other, and edges pull.
 * @param {number} count
 * @param {Graph["edges"]} edges
 * @returns {Point[]}
 */
function arranged(count, edges) {
  const radius = (SPRING * Math.sqrt(count)) / 2;
  /** @type {Point[]} */
  const points = Array.from({ length: count }, (_, at) => {
    const angle = (2 * Math.PI * at) / count;
    return [1.5 * radius * Math.cos(angle), radius * Math.sin(angle)];
  });
  for (let round = ROUNDS; round > 0; round -= 1) {
    // A pull to the middle keeps parts together that no edge joins, and favours a wide shape.
    const forces = points.map(([x, y]) => [-0.45 * x, -1.4 * y]);
    /** @type {(a: number, b: number, push: (distance: number) => number) => void} */
    const act = (a, b, push) => {
      const [x, y] = [points[a][0] - points[b][0], points[a][1] - points[b][1]];
      const distance = Math.max(1, Math.sqrt(x * x + y * y));
      const share = push(distance) / distance;
      forces[a][0] += x * share;
      forces[a][1] += y * share;
      forces[b][0] -= x * share;
      forces[b][1] -= y * share;
    };
    const repel = (/** @type {number} */ distance) => SPRING ** 2 / distance;
    for (let a = 0; a < count; a += 1) for (let b = 0; b < a; b += 1) act(a, b, repel);
    for (const [, a, b] of edges) act(a, b, (distance) => -(distance ** 2) / SPRING);
    forces.forEach(([x, y], at) => {
      const share = Math.min(1, (SPRING * round) / ROUNDS / (Math.hypot(x, y) || 1));
      points[at] = [points[at][0] + x * share, points[at][1] + y * share];
    });
  }
  return points.map(([x, y]) => [Math.round(x), Math.round(y)]);
}
