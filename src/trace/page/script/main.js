// Reads the embedded trace, says what it is and what it lacks, and starts the viewer.

import { connect } from "./controls.js";
import { byId, html } from "./dom.js";
import { counted } from "./format.js";
import { wantsRawSteps } from "./fragment.js";
import { restoreTheme } from "./theme.js";
import { Trace } from "./trace.js";
import { Viewer } from "./viewer.js";

/** A tree of so few nodes leaves more room for the board. */
const SMALL_TREE = 15;

/** @param {Trace} trace */
function introduce({ model, notice, nodeCount, totals, ending, side }) {
  const title = [side?.name, model.picture.title ?? "backtrail"].filter(Boolean).join(": ");
  byId("title").textContent = title;
  if (model.picture.title) document.title = `${title} · backtrail`;
  byId("ending").textContent = ending ?? "its end was not recorded";
  byId("ending").classList.toggle("finished", /^(proved|no solution|searched|answered)/.test(ending ?? ""));
  const counts = ["node", "failure", "solution"].map((noun, at) => counted(totals[at], noun));
  byId("summary").textContent = [...model.options.map((option) => option.join(" ")), ...counts].join(" · ");

  const notices = [
    notice && `${notice[0].toUpperCase()}${notice.slice(1)}.`,
    nodeCount === 0 && "The trace has no node to show.",
    !model.hasRemovals &&
      "The trace has decisions only, so the board shows no removals and no reasons. Record every removal to see them.",
  ];
  byId("notices").append(...notices.flatMap((text) => (text ? [html("p", {}, text)] : [])));
}

function start() {
  const trace = new Trace(JSON.parse(byId("data").textContent ?? ""), wantsRawSteps());
  byId("data").remove();
  restoreTheme();
  addEventListener("storage", restoreTheme);
  introduce(trace);
  if (trace.nodeCount === 0) return;
  for (const id of ["tools", "transport", "panes"]) byId(id).hidden = false;
  byId("conflict-tab").hidden = !trace.model.hasRemovals || trace.failures.length === 0;
  byId("clauses-tab").hidden = !trace.hasClauses;
  byId("runs-tab").hidden = trace.roots.length === 1 && trace.model.maximises === null;
  byId("raw").hidden = !trace.hasRawSteps;
  byId("raw").setAttribute("aria-pressed", `${trace.isRaw}`);
  byId("parting").hidden = (trace.side?.parting ?? null) === null;
  byId("panes").classList.toggle("small-tree", trace.nodeCount <= SMALL_TREE && trace.failures.length === 0);
  document.body.classList.toggle("side", trace.side !== null);
  const viewer = new Viewer(trace);
  connect(viewer);
  // For comparison.js, in the page that frames this one.
  if (trace.side) Object.assign(window, { viewer });
}

start();
