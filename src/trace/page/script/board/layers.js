// Layers: further views of the board, which the reader switches on.

import { svg } from "../dom.js";
import { centreOf, cornerOf, outline, polyline } from "./geometry.js";
import { laneSpan } from "./lanes.js";

/** @import { Cell, Figure, Model, Picture } from "../model.js" */
/** @import { Slot } from "./parts.js" */

/** @param {Figure} figure */
const fillsCells = (figure) => "cells" in figure || "vars" in figure || "pieces" in figure;

/**
 * What is drawn while `layer` is on, and the figures that are not. Its cells take the place of the board's.
 * @param {Picture} picture
 * @param {Picture | null} layer
 */
export function withLayer({ title, figures, marks, layers = [] }, layer) {
  const kept = layer?.figures.some(fillsCells) ? figures.filter((figure) => !fillsCells(figure)) : figures;
  const shown = new Set([...kept, ...(layer?.figures ?? [])]);
  return {
    picture: { title, figures: [...shown], marks: [...marks, ...(layer?.marks ?? [])] },
    hidden: [...figures, ...layers.flatMap((one) => one.figures)].filter((figure) => !shown.has(figure)),
  };
}

/**
 * For each variable of a hidden figure, an outline of its place while the step is about it.
 * @param {Model} model
 * @param {Figure} figure
 * @returns {Slot[]}
 */
export function beaconSlots(model, figure) {
  return outlines(model, figure).map(([variable, d]) => ({
    variable,
    x: 0,
    y: 0,
    draw: ({ role, isSelected, variable: { name } }) => {
      if (!isSelected && !["target", "failed", "reason"].includes(role)) return [];
      return [svg("title", {}, name), svg("path", { class: role === "plain" || role === "scope" ? "selection" : "frame beacon", d })];
    },
  }));
}

/**
 * They lie inside the frame of the variable that is drawn there, since a step is often about both.
 * @param {Model} model
 * @param {Figure} figure
 * @returns {[variable: number, path: string][]}
 */
function outlines(model, figure) {
  const around = (/** @type {Cell[]} */ cells) => outline(cells, 7);
  if ("cells" in figure) return figure.cells.map(([variable, cell]) => [variable, around([cell])]);
  if ("pieces" in figure) return figure.pieces.map(([variable, , cells]) => [variable, around(cells)]);
  if ("lines" in figure) {
    return figure.lines.map(([variable, ...ends]) => [variable, polyline(ends.map(figure.kind === "sides" ? cornerOf : centreOf))]);
  }
  if (!("vars" in figure)) return [];
  const { length } = laneSpan(model, figure);
  return figure.vars.map((variable, lane) => [variable, around(Array.from({ length }, (_, at) => (figure.kind === "rows" ? [lane, at] : [at, lane])))]);
}
