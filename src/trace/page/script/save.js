// Saves a figure as an SVG file that looks the same without the page.

import { html, svg, withAttributes } from "./dom.js";

/** These become attributes, since programs for slides know little CSS. */
const PAINT = ["fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray", "opacity"];
const LINE = ["stroke-linecap", "stroke-linejoin"];
const TYPE = ["font-family", "font-size", "font-weight", "text-anchor", "paint-order"];

/**
 * @param {SVGElement} figure
 * @param {string} fileName
 */
export function saveFigure(figure, fileName) {
  const copy = /** @type {SVGElement} */ (figure.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  figure.querySelectorAll("*").forEach((original, at) => {
    if (original.tagName === "title") return;
    const style = getComputedStyle(original);
    const shape = [...PAINT, ...(["text", "tspan"].includes(original.tagName) ? TYPE : LINE)];
    const names = original.tagName === "g" ? ["opacity"] : shape;
    // A corner's rounding may come from a style.
    if (original.tagName === "rect" && style.rx !== "auto") copies[at].setAttribute("rx", `${parseFloat(style.rx) || 0}`);
    withAttributes(copies[at], Object.fromEntries(names.map((name) => [name, style.getPropertyValue(name)])));
  });
  const fill = getComputedStyle(figure).backgroundColor;
  copy.prepend(svg("rect", { width: "100%", height: "100%", fill }));

  const text = new XMLSerializer().serializeToString(copy);
  const href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  html("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
