// The page around two searches: one plot of both objectives, and links to where the two part.

import { byId, clicked, html } from "./dom.js";
import { counted, grouped } from "./format.js";
import { Plot } from "./plot.js";
import { restoreTheme } from "./theme.js";

/** @import { Viewer } from "./viewer.js" */

/** @typedef {{ place: string, nodes: (number | null)[], sizes: number[] }} Divergence As diff.rs has it. */

/** @param {Viewer[]} viewers */
function plotBoth(viewers) {
  const plot = new Plot(viewers.map(({ trace }) => trace));
  const follow = () => viewers.forEach(({ step }, side) => plot.show(side, step.node));
  for (const viewer of viewers) viewer.onMove = follow;
  follow();
  addEventListener("resize", () => {
    plot.refit();
    follow();
  });
  byId("plot").addEventListener("click", (event) => {
    const step = clicked(event, "step");
    if (step) viewers[Number(clicked(event, "side"))].goTo(Number(step));
  });
}

/**
 * @param {Divergence} divergence
 * @param {(Viewer | undefined)[]} viewers
 */
function divergenceLink({ place, nodes, sizes }, viewers) {
  const link = html("button", { title: "Go there in both searches" }, place);
  link.addEventListener("click", () =>
    viewers.forEach((viewer, side) => {
      const node = nodes[side] ?? Infinity;
      if (viewer && node < viewer.trace.nodeCount) viewer.goTo(viewer.trace.lastStep(node));
    }),
  );
  return html("li", {}, link, " ", html("small", {}, `${counted(sizes[0], "node")} in A, ${grouped(sizes[1])} in B`));
}

restoreTheme();
addEventListener("storage", restoreTheme);
// By then each frame has started its viewer, unless its trace has no node.
addEventListener("load", () => {
  const viewers = [...document.querySelectorAll("iframe")].map((frame) => /** @type {{ viewer?: Viewer }} */ (frame.contentWindow).viewer);
  /** @type {Divergence[]} */
  const divergences = JSON.parse(byId("data").textContent ?? "");
  byId("divergences").append(...divergences.map((divergence) => divergenceLink(divergence, viewers)));
  plotBoth(viewers.filter((viewer) => viewer !== undefined));
});
