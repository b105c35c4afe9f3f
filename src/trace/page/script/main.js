// Reads the embedded trace, says what it is and what it lacks, and starts the viewer.

import { connect } from "./controls.js";
import { byId, html } from "./dom.js";
import { counted } from "./format.js";
import { Trace } from "./trace.js";
import { Viewer } from "./viewer.js";

/** A tree of so few nodes leaves more room for the board. */
const SMALL_TREE = 15;

/** @param {Trace} trace */
function introduce({ model, notice, nodeCount, failures, solutions }) {
  byId("summary").textContent = [
    ...model.options.map((option) => option.join(" ")),
    counted(nodeCount, "node"),
    counted(failures.length, "failure"),
    counted(solutions.length, "solution"),
  ].join(" · ");

  const notices = [
    notice && `${notice[0].toUpperCase()}${notice.slice(1)}.`,
    nodeCount === 0 && "The trace has no node to show.",
    !model.hasRemovals &&
      "The trace has decisions only, so the board shows no removals and no reasons. Record every removal to see them.",
  ];
  byId("notices").append(...notices.flatMap((text) => (text ? [html("p", {}, text)] : [])));
}

function start() {
  const trace = new Trace(JSON.parse(byId("data").textContent ?? ""));
  byId("data").remove();
  introduce(trace);
  if (trace.nodeCount === 0) return;
  for (const id of ["tools", "transport", "panes"]) byId(id).hidden = false;
  byId("panes").classList.toggle("small-tree", trace.nodeCount <= SMALL_TREE);
  connect(new Viewer(trace));
}

start();
