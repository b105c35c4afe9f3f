// Connects buttons, keys and clicks to the viewer.

import { byId, clicked } from "./dom.js";
import { asLink, readFragment, reopenAt, wantsRawSteps } from "./fragment.js";
import { leap, nextOutcome } from "./landmarks.js";
import { Player } from "./player.js";
import { saveFigure } from "./save.js";
import { connectTabs } from "./tabs.js";
import { toggleTheme } from "./theme.js";

/** @import { Viewer } from "./viewer.js" */

/** @type {Record<string, [right: number, down: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * What each button does, by its id. Its key is its `aria-keyshortcuts`.
 * @param {Viewer} viewer
 * @param {Player} player
 * @returns {Record<string, () => void>}
 */
function actions(viewer, player) {
  const { trace, tree, board } = viewer;
  /** @param {(index: number) => number} destination */
  const move = (destination) => () => {
    player.pause();
    viewer.goTo(destination(viewer.step.index));
  };
  return {
    start: move(() => 0),
    "leap-back": move((index) => leap(trace, index, -1)),
    back: move((index) => index - 1),
    play: () => player.toggle(),
    forward: move((index) => index + 1),
    leap: move((index) => leap(trace, index, 1)),
    end: move(() => trace.stepCount - 1),
    failure: move((index) => nextOutcome(trace, trace.failures, index)),
    solution: move((index) => nextOutcome(trace, trace.solutions, index)),
    parting: move(() => trace.lastStep(trace.side?.parting ?? 0)),
    "zoom-out": () => tree.zoom(1 / 1.5),
    "zoom-in": () => tree.zoom(1.5),
    fit: () => tree.zoom(0),
    fold: () => viewer.toggleFolding(),
    shrink: () => viewer.zoomBoard(1 / 2),
    enlarge: () => viewer.zoomBoard(2),
    heat: () => viewer.toggleHeat(),
    "sheet-back": () => viewer.select(board.turn(-1)),
    "sheet-forward": () => viewer.select(board.turn(1)),
    clear: () => viewer.select(null),
    "save-tree": () => tree.whileWhole(() => saveFigure(tree.figure, `tree-${viewer.step.index}.svg`)),
    "save-board": () => saveFigure(board.figure, `board-${viewer.step.index}.svg`),
    raw: () => trace.hasRawSteps && reopenAt(viewer.step.node, !trace.isRaw),
    theme: toggleTheme,
    help: () => /** @type {HTMLDialogElement} */ (byId("keys")).showModal(),
  };
}

/**
 * @param {Viewer} viewer
 * @param {Player} player
 */
function connectButtonsAndKeys(viewer, player) {
  /** @type {Map<string | undefined, () => void>} */
  const byKey = new Map([["l", () => viewer.switchLayer(null)]]);
  byId("layers").addEventListener("click", (event) => {
    const layer = clicked(event, "layer");
    if (layer) viewer.switchLayer(Number(layer));
  });
  for (const [id, action] of Object.entries(actions(viewer, player))) {
    byId(id).addEventListener("click", action);
    for (const key of byId(id).getAttribute("aria-keyshortcuts")?.split(" ") ?? []) {
      byKey.set({ Space: " ", Plus: "+" }[key] ?? key.toLowerCase(), action);
    }
  }
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const ownsKey = key === " " ? "button, [type=checkbox], select" : "select";
    const isOwned = target instanceof Element && target.closest(`dialog[open], ${ownsKey}`);
    if (isOwned || event.ctrlKey || event.metaKey || event.altKey) return;
    const selects = event.shiftKey && key in ARROWS;
    const action = selects ? () => viewer.moveSelection(...ARROWS[key]) : byKey.get(key.toLowerCase());
    if (action) event.preventDefault();
    action?.();
  });
  // A control that was used with the pointer gives up the focus, so that Space plays and pauses.
  document.addEventListener("click", ({ target, detail }) => {
    if (target instanceof Element && detail > 0) target.closest("button")?.blur();
  });
  byId("skip").addEventListener("change", () => byId("skip").matches(":focus-visible") || byId("skip").blur());
  byId("speed").addEventListener("pointerdown", () => byId("speed").addEventListener("change", () => byId("speed").blur(), { once: true }));
}

/** @param {Viewer} viewer */
export function connect(viewer) {
  const player = new Player(viewer);
  connectButtonsAndKeys(viewer, player);

  const position = /** @type {HTMLInputElement} */ (byId("position"));
  position.max = `${viewer.trace.stepCount - 1}`;
  position.addEventListener("input", () => viewer.goTo(position.valueAsNumber));

  for (const pane of ["tree", "conflict", "plot", "board", "why", "steps", "rules", "clauses", "runs"].map(byId)) {
    pane.addEventListener("click", (event) => {
      const [step, count, why, variable, value] = ["step", "count", "why", "variable", "value"].map((name) =>
        clicked(event, name),
      );
      player.pause();
      asLink(() => {
        if (step) viewer.goTo(Number(step));
        if (count) viewer.goTo(viewer.effort.next(count, viewer.step.index));
        if (why) viewer.ask(Number(why));
        if (variable) viewer.select(Number(variable), value ? BigInt(value) : null);
      });
    });
  }
  connectTabs(() => viewer.refit());

  const followFragment = () => {
    if (viewer.trace.hasRawSteps && viewer.trace.isRaw !== wantsRawSteps()) return location.reload();
    const { step, why, variable } = readFragment(viewer.trace);
    viewer.goTo(step);
    if (why !== null) viewer.ask(why);
    if (variable !== null) viewer.select(variable);
  };
  addEventListener("hashchange", followFragment);
  addEventListener("resize", () => viewer.refit());
  followFragment();
}
