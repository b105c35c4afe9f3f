// The page of an explanation: a board, the step in words, and the ways to move among the steps.

import { Board } from "../board/board.js";
import { byId, clicked, html } from "../dom.js";
import { clamp, counted } from "../format.js";
import { restoreTheme, toggleTheme } from "../theme.js";
import { Slide } from "./slide.js";

/** @import { Atom } from "../domain.js" */
/** @import { Model } from "../model.js" */
/** @import { Deduction } from "./slide.js" */

/** @typedef {[variable: number, relation: Atom["relation"], value: string][]} Atoms */
/** @typedef {{ text: string, rules: number[], facts: Atoms, concludes: Atoms, leaves: Atoms, supposed: Atoms }} WrittenStep */

const ZOOM = 1.25;

/** A long supposition is easier to follow with a line for each of its parts. */
const CLAUSE_END = /(,(?= then | which breaks | given that )|\.(?= [A-Z])) /g;

/** @param {Atoms} written */
const atomsOf = (written) => written.map(([variable, relation, value]) => ({ variable, relation, value: BigInt(value), words: "" }));

class Explanation {
  #model;
  #given;
  /** @type {Deduction[]} */
  #steps;
  /** How many steps each slide has taken, and whether it shows the supposition of the last. */
  #slides;
  #slider = /** @type {HTMLInputElement} */ (byId("position"));
  at = 0;

  /** @param {{ model: Model, given: Atoms, steps: WrittenStep[] }} data */
  constructor({ model, given, steps }) {
    this.#model = model;
    this.#given = atomsOf(given);
    this.#steps = steps.map(({ text, rules, ...lists }) => {
      const [facts, concludes, leaves, supposed] = [lists.facts, lists.concludes, lists.leaves, lists.supposed].map(atomsOf);
      return { text, rules, facts, concludes, leaves, supposed };
    });
    this.#slides = [{ supposed: [] }, ...steps].flatMap(({ supposed }, taken) =>
      (supposed.length > 0 ? [true, false] : [false]).map((isSupposing) => ({ taken, isSupposing })),
    );
    this.board = new Board(model);
    this.#slider.max = `${this.#slides.length - 1}`;
    this.#slider.addEventListener("input", () => this.show(this.#slider.valueAsNumber));
    byId("steps").append(...steps.map(({ text }, at) => html("li", { "data-step": at + 1 }, html("small", {}, `${at + 1}`), html("span", { class: "words" }, text))));
    byId("summary").textContent = counted(steps.length, "step");
    if (model.picture.title) [byId("title").textContent, document.title] = [model.picture.title, `${model.picture.title} · backtrail`];
  }

  /** @param {number} step */
  showStep(step) {
    this.show(this.#slides.findIndex(({ taken }) => taken === step));
  }

  /** @param {number} slide */
  show(slide) {
    this.at = clamp(slide, 0, this.#slides.length - 1);
    const { taken, isSupposing } = this.#slides[this.at];
    this.board.show(new Slide(this.#model, this.#given, this.#steps.slice(0, taken), isSupposing));
    this.#slider.value = `${this.at}`;
    byId("moment").textContent = taken === 0 ? "The puzzle" : `Step ${taken}${isSupposing ? ": suppose" : ""}`;
    byId("why").textContent = this.#steps[taken - 1]?.text.replaceAll(CLAUSE_END, "$1\n") ?? "Press → or › for the first step.";
    // Later steps would give the answer away.
    [...byId("steps").children].forEach((item, at) => {
      item.toggleAttribute("hidden", at >= taken);
      item.setAttribute("aria-current", at === taken - 1 ? "step" : "false");
    });
    byId("steps").scrollTop = byId("steps").scrollHeight;
    location.replace(`#step=${taken}`);
  }
}

function startExplanation() {
  const page = new Explanation(JSON.parse(byId("data").textContent ?? ""));
  /** @param {number} factor */
  const zoom = (factor) => {
    page.board.zoomBy(factor);
    page.show(page.at);
  };
  /** @type {Record<string, () => void>} */
  const actions = {
    start: () => page.show(0),
    back: () => page.show(page.at - 1),
    forward: () => page.show(page.at + 1),
    end: () => page.show(Infinity),
    shrink: () => zoom(1 / ZOOM),
    enlarge: () => zoom(ZOOM),
    theme: toggleTheme,
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  addEventListener("keydown", (event) => {
    const id = Object.keys(actions).find((own) => byId(own).getAttribute("aria-keyshortcuts")?.toLowerCase() === event.key.toLowerCase());
    if (id === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    actions[id]();
  });
  byId("steps").addEventListener("click", (event) => {
    const step = clicked(event, "step");
    if (step !== null) page.showStep(Number(step));
  });
  addEventListener("resize", () => {
    page.board.refit();
    page.show(page.at);
  });
  restoreTheme();
  page.showStep(Number(new URLSearchParams(location.hash.slice(1)).get("step")));
}

startExplanation();
