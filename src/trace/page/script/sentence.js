// A step as a line of text. The words of inferences come ready made from the trace.

import { html } from "./dom.js";
import { shortened } from "./format.js";

/** @import { Step, Trace } from "./trace.js" */

/** More characters than two lines hold. */
const IN_SIGHT = 250;

/** @type {Record<Step["kind"], string>} */
const SIGNS = {
  root: "●",
  decision: "▸",
  refutation: "▹",
  assertion: "↷",
  given: "▪",
  change: "",
  leftover: "",
  failure: "✕",
  solution: "◆",
  backtrack: "↩",
};

/**
 * What happened, and why.
 * @param {Trace} trace
 * @param {Step} step
 */
export function wording(trace, { index, kind, node, atom, words }) {
  if (kind === "root") return [trace.label(node), ""];
  if (kind === "decision") return [trace.label(node), "decided"];
  if (kind === "refutation") return [trace.label(node), "the other branch"];
  if (kind === "assertion") return [trace.label(node), words || "a learnt clause"];
  if (kind === "backtrack") {
    return [`${trace.isAssertion(trace.nodeFrom(index)) ? "backjump" : "back"} to #${node}`, ""];
  }
  if (kind === "solution") {
    const { objective, isNew } = trace.solutionFrom(node) ?? {};
    return ["solved", objective ? `the objective is ${objective}` : isNew ? "" : "no new solution"];
  }
  return [kind === "failure" || !atom ? "failed" : atom.words, words];
}

/**
 * @param {Trace} trace
 * @param {Step} step
 */
export function sentence(trace, step) {
  const [what, why] = wording(trace, step);
  return html(
    "span",
    { class: `sentence ${step.kind}` },
    html("span", { class: "sign", "aria-hidden": "true" }, SIGNS[step.kind]),
    html("span", { class: "words", title: why }, html("b", {}, what), ...unbroken(why && `: ${why}`)),
  );
}

/**
 * Keeps a line from ending inside an atom.
 * @param {string} text
 */
function unbroken(text) {
  const parts = shortened(text, IN_SIGHT).split(/(?<= )(\S+ [=≠≤≥] \S+)/);
  return parts.map((part, at) => (at % 2 === 1 ? html("span", { class: "atom" }, part) : part));
}
