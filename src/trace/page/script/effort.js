// Where the effort went: tables of the rules, the learnt clauses and the runs.

import { byId, html } from "./dom.js";
import { counted, grouped, shortened } from "./format.js";
import { firstFrom } from "./trace.js";

/** @import { Trace } from "./trace.js" */

/** @typedef {{ failures: number, removals: number }} Work */

const MOST_TABLE_ROWS = 200;

/** @type {(a: Work, b: Work) => number} */
const busiestFirst = (a, b) => b.failures - a.failures || b.removals - a.removals;

export class EffortView {
  #trace;
  /** @type {(Work & { name: string, rules: Set<number> })[]} Rules of one name count as one. */
  #rules = [];
  /** @type {Map<string, string>} What each table was last drawn for. */
  #drawnFor = new Map();

  /** @param {Trace} trace */
  constructor(trace) {
    this.#trace = trace;
  }

  /** @param {number} node The current one. */
  show(node) {
    const run = firstFrom(this.#trace.roots, node + 1) - 1;
    this.#fill("rules", "", () => this.#ruleTable());
    this.#fill("clauses", "", () => this.#clauseTable());
    if (!this.#fill("runs", `${run}`, () => this.#runTable(run))) return;
    const [pane, row] = [byId("runs"), byId("runs").querySelector("[aria-current]")];
    if (row instanceof HTMLElement) pane.scrollTop = row.offsetTop - pane.clientHeight / 2;
  }

  /**
   * The next step after `index` that a count in the table of rules stands for.
   * @param {string} count Its row, and "failures" or "removals".
   * @param {number} index
   */
  next(count, index) {
    const [row, column] = count.split(" ");
    return this.#trace.nextBy(this.#rules[Number(row)].rules, column === "failures", index);
  }

  /** @type {(id: string, key: string, content: () => HTMLElement[]) => boolean} Tells whether it drew. */
  #fill = (id, key, content) => {
    if (byId(id).hidden || this.#drawnFor.get(id) === key) return false;
    this.#drawnFor.set(id, key);
    byId(id).replaceChildren(...content());
    return true;
  };

  #ruleTable() {
    const { rules, hasRemovals } = this.#trace.model;
    const byName = new Map(rules.map(({ name }) => [name, { name, rules: new Set(), failures: 0, removals: 0 }]));
    rules.forEach(({ name }, rule) => byName.get(name)?.rules.add(rule));
    for (const work of this.#trace.effort()) {
      for (const rule of work.rules) add(byName.get(rules[rule].name), work);
    }
    this.#rules = [...byName.values()].sort(busiestFirst);
    const most = Math.max(1, this.#rules[0]?.failures ?? 0);
    const rows = this.#rules.slice(0, MOST_TABLE_ROWS).map((rule, row) => {
      /** @param {keyof Work} column */
      const count = (column) => {
        const attributes = { "data-count": `${row} ${column}`, title: `Go to the next of its ${column}` };
        return rule[column] === 0 ? "0" : html("button", attributes, grouped(rule[column]));
      };
      const cells = [count("failures"), hasRemovals ? count("removals") : "?", rule.name];
      return tableRow(cells, { style: `--share: ${Math.round((100 * rule.failures) / most)}%` });
    });
    return effortTable(["failures", "removals", "rule"], rows, this.#rules.length);
  }

  #clauseTable() {
    const trace = this.#trace;
    const learnt = trace.failures.filter((node) => trace.learnt(node) !== null);
    const byNode = new Map(learnt.map((node) => [node, { node, failures: 0, removals: 0 }]));
    for (const work of trace.effort()) if (work.clause !== null) add(byNode.get(work.clause), work);
    const used = [...byNode.values()].sort((a, b) => b.failures + b.removals - a.failures - a.removals);
    const rows = used.slice(0, MOST_TABLE_ROWS).map(({ node, failures, removals }) => {
      const link = html("button", { "data-step": trace.lastStep(node), title: "Go to where it was learnt" }, `#${node}`);
      const words = html("span", {}, link, " ", shortened(trace.learnt(node) ?? "", 160));
      return tableRow([grouped(failures), trace.model.hasRemovals ? grouped(removals) : "?", words]);
    });
    return effortTable(["failures", "removals", "clause"], rows, used.length);
  }

  /** @param {number} current */
  #runTable(current) {
    const trace = this.#trace;
    const start = Math.max(0, current - MOST_TABLE_ROWS / 4);
    const rows = trace.roots.slice(start, start + MOST_TABLE_ROWS / 2).map((root, at) => {
      const span = (/** @type {number[]} */ nodes) => [root, root + trace.sizes[root]].map((end) => firstFrom(nodes, end));
      const [failures, found] = [span(trace.failures), trace.found.slice(...span(trace.solutions))];
      const result = found.length === 0 ? "" : `◆ ${found.at(-1)?.objective ?? counted(found.length, "solution")}`;
      const link = html("button", { "data-step": trace.lastStep(root) }, `#${root}`);
      const words = html("span", {}, link, ` ${trace.label(root)} `, html("b", { class: "result" }, result));
      const cells = [grouped(trace.sizes[root]), grouped(failures[1] - failures[0]), words];
      return tableRow(cells, start + at === current ? { "aria-current": "true" } : {});
    });
    return effortTable(["nodes", "failures", "run"], rows, trace.roots.length);
  }
}

/**
 * @param {Work | undefined} total
 * @param {Work} work
 */
function add(total, { failures, removals }) {
  if (!total) return;
  total.failures += failures;
  total.removals += removals;
}

/** @type {(cells: (Node | string)[], attributes?: Record<string, string>) => HTMLElement} */
const tableRow = (cells, attributes = {}) => html("tr", attributes, ...cells.map((cell) => html("td", {}, cell)));

/**
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 * @param {number} count How many rows there would be in all.
 */
function effortTable(headings, rows, count) {
  const head = html("thead", {}, html("tr", {}, ...headings.map((heading) => html("th", {}, heading))));
  const rest = count > rows.length ? [html("p", { class: "remark" }, `${grouped(count - rows.length)} more are not listed.`)] : [];
  return [html("table", {}, head, html("tbody", {}, ...rows)), ...rest];
}
