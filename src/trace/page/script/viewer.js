// What is being looked at, and the panes that show it.

import { Board } from "./board/board.js";
import { ConflictView } from "./conflict.js";
import { Cursor } from "./cursor.js";
import { byId } from "./dom.js";
import { accepts, onlyValue } from "./domain.js";
import { EffortView } from "./effort.js";
import { clamp, counted, grouped } from "./format.js";
import { writeFragment } from "./fragment.js";
import { failureHeat } from "./heat.js";
import { valueName } from "./model.js";
import { Plot } from "./plot.js";
import { Scene } from "./scene.js";
import { sentence } from "./sentence.js";
import { StepList } from "./steps.js";
import { TreeView } from "./tree.js";
import { WhyView } from "./why.js";

/** @import { Entry } from "./cursor.js" */
/** @import { Atom } from "./domain.js" */
/** @import { Heat } from "./heat.js" */
/** @import { Step, Trace } from "./trace.js" */

export class Viewer {
  #cursor;
  #whyView;
  #stepList;
  #conflictView;
  #plot;
  /** @type {Entry[]} What the current step undid. */
  #undone = [];
  /** @type {Step | null} An earlier step that is explained in place of the current one. */
  #asked = null;
  /** @type {number | null} */
  #selected = null;
  /** @type {Heat | null} */
  #heat = null;
  #folds = true;
  /** For a page that frames this one. */
  onMove = () => {};

  /** @param {Trace} trace It has at least one node. */
  constructor(trace) {
    this.trace = trace;
    this.step = trace.step(0);
    this.#cursor = new Cursor(trace);
    this.#whyView = new WhyView(trace, this.#cursor);
    this.#stepList = new StepList(trace);
    this.#conflictView = new ConflictView(trace, this.#cursor);
    this.#plot = new Plot(trace.side ? [] : [trace]);
    this.effort = new EffortView(trace);
    this.board = new Board(trace.model);
    this.tree = new TreeView(trace, (node) => this.goTo(trace.lastStep(node)));
  }

  /** @param {number} index */
  goTo(index) {
    const step = this.trace.step(clamp(index, 0, this.trace.stepCount - 1));
    const undoes = step.index > 0 && (step.kind === "backtrack" || step.kind === "root");
    if (undoes) this.#cursor.goTo(this.trace.step(step.index - 1));
    const undone = this.#cursor.goTo(step);
    [this.step, this.#undone, this.#asked] = [step, undoes ? undone : [], null];
    this.#showAll();
  }

  /**
   * Explains a step that is in force, or else the current one again.
   * @param {number | null} index
   */
  ask(index) {
    const step = index === null ? null : this.trace.step(index);
    this.#asked = step && this.#cursor.isInForce(step) ? step : null;
    this.#explain();
  }

  /**
   * Selects a variable, and explains why it lacks `value`, or else how it came to be fixed.
   * @param {number | null} variable
   * @param {bigint | null} value
   */
  select(variable, value = null) {
    const history = variable === null ? [] : this.#cursor.history(variable);
    const removal = history.find(({ atom }) => value !== null && !accepts(atom, value));
    this.#selected = variable;
    if (removal || variable === null) return this.ask(removal?.index ?? null);
    this.#asked = this.#fixing(variable);
    this.#explain();
  }

  /**
   * The step that gave a variable its value, or one that sums up the removal of all its others.
   * @param {number} variable
   * @returns {Step | null}
   */
  #fixing(variable) {
    const [info, value] = [this.trace.model.variables[variable], onlyValue(this.#cursor.domain(variable))];
    if (value === null) return null;
    /** @type {Atom} */
    const atom = { variable, relation: "=", value, words: info.sentences[Number(value)] ?? `${info.name} = ${valueName(info, value)}` };
    const last = this.#cursor.support(atom, Infinity).at(-1);
    if (!last) return null;
    const step = this.trace.step(last.index, last.node);
    if (last.atom.words === atom.words) return step;
    return { ...step, kind: "leftover", source: null, atom, words: "no other value is left", rules: [], scopes: 0, reason: [atom], clause: null };
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  moveSelection(right, down) {
    this.select(this.board.neighbour(this.#selected, right, down));
    this.#whyView.focusStory();
  }

  toggleHeat() {
    this.#heat = this.#heat ? null : failureHeat(this.trace);
    byId("heat").setAttribute("aria-pressed", `${this.#heat !== null}`);
    byId("heat-legend").hidden = this.#heat === null;
    byId("heat-total").textContent = `${counted(this.trace.failures.length, "failure")}, ${counted(this.#heat?.total ?? 0, "count")}`;
    this.board.refit();
    this.#explain();
  }

  /** @param {number | null} place Without one, the next layer. */
  switchLayer(place) {
    this.board.switchLayer(place);
    this.#explain();
  }

  toggleFolding() {
    this.#folds = !this.#folds;
    byId("fold").setAttribute("aria-pressed", `${this.#folds}`);
    this.tree.show(this.step, this.#folds);
  }

  /** @param {number} factor */
  zoomBoard(factor) {
    this.board.zoomBy(factor);
    this.#explain();
  }

  refit() {
    this.board.refit();
    this.#plot.refit();
    this.#showAll();
  }

  #showAll() {
    this.tree.show(this.step, this.#folds);
    /** @type {HTMLInputElement} */ (byId("position")).valueAsNumber = this.step.index;
    this.#explain();
    this.#stepList.show(this.step);
    this.#conflictView.show(this.step);
    this.#plot.show(0, this.step.node);
    this.effort.show(this.step.node);
    this.onMove();
  }

  #explain() {
    const [trace, focus] = [this.trace, this.#asked ?? this.step];
    const undone = this.#asked ? [] : this.#undone;
    const view = { focus, node: this.step.node, undone, selected: this.#selected, heat: this.#heat };
    const scene = new Scene(trace, this.#cursor, view);
    this.board.show(scene);
    this.#whyView.show(scene);

    const place = `node #${focus.node}, depth ${grouped(trace.depths[focus.node])}`;
    byId("moment").textContent = this.#asked
      ? `Why? From step ${grouped(focus.index)} · ${place}`
      : `Step ${grouped(focus.index)} of ${grouped(trace.stepCount - 1)} · ${place}`;
    byId("caption").replaceChildren(sentence(trace, focus));
    byId("clear").hidden = this.#asked === null && this.#selected === null;
    if (!trace.side) writeFragment(this.step.index, this.#asked, trace.isRaw);
  }
}
