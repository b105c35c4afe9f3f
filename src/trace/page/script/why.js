// The why pane: the earlier steps that one step rests on, and the story of the selected variable.

import { byId, html } from "./dom.js";
import { counted, grouped } from "./format.js";
import { domainWords } from "./model.js";
import { sentence, wording } from "./sentence.js";

/** @import { Cursor, Entry } from "./cursor.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Step, Trace } from "./trace.js" */

const MOST_LISTED = 50;

const WITHOUT_REASON = {
  given: "It is part of the problem as it was set.",
  choice: "Nothing forces this. It marks out the part that this run searches.",
  objective: "It follows from the best solution and the bound so far.",
  rule: "It rests on no earlier step.",
};

/** @param {(Node | string)[]} children */
const remark = (...children) => html("p", { class: "remark" }, ...children);

export class WhyView {
  #pane = byId("why");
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

  /** @param {Scene} scene */
  show({ focus, selected }) {
    const hadFocus = this.#pane.contains(document.activeElement);
    this.#pane.replaceChildren(
      html("div", { id: "grounds" }, ...this.#grounds(focus), ...this.#clauses(focus)),
      selected === null ? "" : html("div", { id: "story", tabindex: -1 }, ...this.#story(selected)),
    );
    this.#pane.scrollTop = 0;
    if (!hadFocus) return;
    this.#pane.focus({ preventScroll: true });
    this.#pane.scrollIntoView({ block: "nearest" });
  }

  /** Has the next Tab reach the removals of the selected variable. */
  focusStory() {
    document.getElementById("story")?.focus({ preventScroll: true });
  }

  /** @param {Step} step */
  #grounds(step) {
    const trace = this.#trace;
    if (step.kind === "root") return [remark("The search begins here, with nothing decided.")];
    if (step.kind === "given") return [remark(WITHOUT_REASON.given)];
    if (step.kind === "decision") return [remark("Nothing forces this. The search is trying it.")];
    if (step.kind === "solution") return [remark("Every variable has a value, and every rule holds.")];
    if (step.kind === "backtrack") {
      const left = trace.childToward(step.node, trace.step(step.index - 1).node);
      return [remark("The search takes back ", html("b", {}, trace.label(left)), ", and all that followed.")];
    }
    if (step.kind === "refutation") return this.#otherBranch(step.node);
    if (step.kind === "leftover") return this.#links(this.#cursor.support(step.reason[0], Infinity));
    if (!trace.model.hasRemovals) return [remark("A trace of decisions only has no reasons.")];
    if (step.reason.length === 0 && step.clause !== null) return [];
    if (step.reason.length === 0) return [remark(WITHOUT_REASON[step.source ?? "rule"])];

    const facts = step.reason.slice(0, MOST_LISTED).map((atom) => {
      const support = this.#cursor.support(atom, step.index);
      if (support.length === 1 && support[0].atom.words === atom.words) return this.#links(support);
      const how = support.length === 0 ? ", as it was declared" : ", because";
      const fact = html("p", {}, html("b", {}, atom.words), how);
      return [html("div", { class: "fact" }, fact, ...this.#links(support))];
    });
    const heading = html("h3", {}, `${wording(trace, step)[0]}, because`);
    return [heading, ...facts.flat(), ...leftOut(step.reason.length)];
  }

  /**
   * The learnt clause behind a step, with the failure that it came from, and one learnt from the step.
   * @param {Step} step
   */
  #clauses({ kind, node, clause }) {
    const trace = this.#trace;
    const parts = [];
    if (clause !== null) {
      const failure = trace.step(trace.lastStep(clause));
      parts.push(
        remark(`The clause of #${clause} is `, html("b", {}, trace.learnt(clause) ?? ""), ". It was learnt when"),
        html("button", { "data-step": failure.index }, sentence(trace, failure), html("small", {}, `#${clause}`)),
      );
    }
    const learnt = kind === "failure" ? trace.learnt(node) : null;
    if (learnt !== null) parts.push(remark("From this the search learns ", html("b", {}, learnt), "."));
    return parts;
  }

  /**
   * What became of the branch that a refutation follows.
   * @param {number} node
   */
  #otherBranch(node) {
    const trace = this.#trace;
    if (trace.parents[node] === node - 1) return [remark("The opposite was searched before.")];
    const other = trace.childToward(trace.parents[node], node - 1);
    const last = trace.step(trace.lastStep(other + trace.sizes[other] - 1));
    const solutions = trace.solutions.filter((solved) => trace.isUnder(solved, other)).length;
    const found = `${counted(trace.sizes[other], "node")} and ${counted(solutions, "solution")}`;
    return [
      remark(html("b", {}, trace.label(other)), ` has been searched: ${found}. It ended with`),
      html("button", { "data-step": last.index }, sentence(trace, last)),
    ];
  }

  /** @param {number} selected */
  #story(selected) {
    const variable = this.#trace.model.variables[selected];
    const values = domainWords(variable, this.#cursor.domain(selected), 9);
    const history = this.#cursor.history(selected);
    const heading = html("h3", {}, `${variable.name} can be ${values}`);
    return [heading, ...(history.length > 0 ? this.#links(history) : [remark("Nothing has narrowed it.")])];
  }

  /**
   * Buttons that ask why, in their turn, of the latest of these steps.
   * @param {Entry[]} entries
   */
  #links(entries) {
    const links = entries.slice(-MOST_LISTED).map(({ index, node }) => {
      const words = sentence(this.#trace, this.#trace.step(index, node));
      return html("button", { "data-why": index }, words, html("small", {}, `#${node}`));
    });
    return [...leftOut(entries.length), ...links];
  }
}

/** @param {number} count */
const leftOut = (count) =>
  count > MOST_LISTED ? [remark(`${grouped(count - MOST_LISTED)} more are not listed.`)] : [];
