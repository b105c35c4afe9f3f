// Where the effort went: tables of the rules, the learnt clauses and the runs.

import { byId, html } from "./dom.js";
import { counted, grouped, shortened } from "./format.js";
import { firstFrom } from "./trace.js";

/** @import { Trace } from "./trace.js" */

/** @typedef {{ failures: number, removals: number }} Work */
/** @typedef {Work & { name: string, isRule: boolean, inferences: number[] }} Culprit */

const MOST_TABLE_ROWS = 200;
const MOST_IMPROVEMENTS = 1000;

/** The rows for what no rule did. */
const NO_RULE = {
  clause: "learnt clauses",
  given: "the givens",
  choice: "the values that a run keeps or tries",
  objective: "the need for a better solution",
};

/** @type {(a: Work, b: Work) => number} */
const busiestFirst = (a, b) => b.failures - a.failures || b.removals - a.removals;

export class EffortView {
  #trace;
  /** @type {Culprit[]} The rows of the table of rules. */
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
    return this.#trace.nextBy(new Set(this.#rules[Number(row)].inferences), column === "failures", index);
  }

  /** @type {(id: string, key: string, content: () => HTMLElement[]) => boolean} Tells whether it drew. */
  #fill = (id, key, content) => {
    if (byId(id).hidden || this.#drawnFor.get(id) === key) return false;
    this.#drawnFor.set(id, key);
    byId(id).replaceChildren(...content());
    return true;
  };

  #ruleTable() {
    const { model, totals, failures } = this.#trace;
    this.#rules = culprits(this.#trace);
    const most = Math.max(1, this.#rules[0]?.failures ?? 0);
    const rows = this.#rules.map((rule, row) => {
      /** @param {keyof Work} column */
      const count = (column) => {
        const attributes = { "data-count": `${row} ${column}`, title: `Go to the next of its ${column}` };
        return rule[column] === 0 ? "0" : html("button", attributes, grouped(rule[column]));
      };
      const cells = [count("failures"), model.hasRemovals ? count("removals") : "?", rule.isRule ? rule.name : html("i", {}, rule.name)];
      return tableRow(cells, { style: `--share: ${Math.round((100 * rule.failures) / most)}%` });
    });
    if (totals[1] > failures.length) {
      rows.push(tableRow([grouped(totals[1] - failures.length), "?", html("i", {}, "the part of the search that the page lacks")]));
    }
    return effortTable(["failures", "removals", "rule"], rows, rows.length);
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

  /**
   * The runs near the current one, and all that improved on the objective.
   * @param {number} current
   */
  #runTable(current) {
    const trace = this.#trace;
    const improvements = trace.found.filter(({ objective }) => objective !== null);
    const firstListed = improvements.at(-MOST_IMPROVEMENTS)?.node ?? 0;
    const start = Math.max(0, current - MOST_TABLE_ROWS / 4);
    const rows = trace.roots.flatMap((root, run) => {
      const span = (/** @type {number[]} */ nodes) => [root, root + trace.sizes[root]].map((end) => firstFrom(nodes, end));
      const [failures, found] = [span(trace.failures), trace.found.slice(...span(trace.solutions))];
      const results = found.filter(({ node, objective }) => objective !== null && node >= firstListed).map(({ node, objective }) =>
        html("button", { class: "result", "data-step": trace.lastStep(node), title: `Go to #${node}` }, `◆ ${objective}`),
      );
      if (results.length === 0 && (run < start || run >= start + MOST_TABLE_ROWS / 2)) return [];
      if (results.length === 0 && found.length > 0) results.push(html("b", { class: "result" }, `◆ ${counted(found.length, "solution")}`));
      const link = html("button", { "data-step": trace.lastStep(root) }, `#${root}`);
      const words = html("span", {}, link, ` ${trace.label(root)}`, ...results.flatMap((result) => [" ", result]));
      const cells = [grouped(trace.sizes[root]), grouped(failures[1] - failures[0]), words];
      return [tableRow(cells, run === current ? { "aria-current": "true" } : {})];
    });
    const early = improvements.length - MOST_IMPROVEMENTS;
    const remarks = early > 0 ? [html("p", { class: "remark" }, `The list starts after ${counted(early, "improvement")}.`)] : [];
    return [...effortTable(["nodes", "failures", "run"], rows, trace.roots.length), ...remarks];
  }
}

/** @type {(name: string, isRule: boolean) => Culprit} */
const culprit = (name, isRule) => ({ name, isRule, inferences: [], failures: 0, removals: 0 });

/**
 * Who made the failures and removals, the busiest first. Each counts once, for the first of its rules.
 * Rules of one name count as one, and so do those that the table has no room for.
 * @param {Trace} trace
 */
function culprits(trace) {
  const { rules } = trace.model;
  const byName = new Map(rules.map(({ name }) => [name, culprit(name, true)]));
  const others = new Map(Object.entries(NO_RULE).map(([cause, name]) => [cause, culprit(name, false)]));
  trace.effort().forEach((work, inference) => {
    const own = work.rules.length > 0 ? byName.get(rules[work.rules[0]].name) : others.get(work.source ?? "clause");
    own?.inferences.push(inference);
    add(own, work);
  });
  const all = [...byName.values(), ...[...others.values()].filter(({ inferences }) => inferences.length > 0)].sort(busiestFirst);
  const unlisted = all.splice(MOST_TABLE_ROWS);
  if (unlisted.length === 0) return all;
  const rest = { ...culprit(counted(unlisted.length, "other"), false), inferences: unlisted.flatMap(({ inferences }) => inferences) };
  for (const one of unlisted) add(rest, one);
  return [...all, rest];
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
