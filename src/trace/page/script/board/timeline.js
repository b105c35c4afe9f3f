// Draws tasks as a Gantt chart: a thin bar for where each may still lie, and a block for where it must.

import { svg } from "../dom.js";
import { boundsOf } from "../domain.js";
import { clamp, counted, grouped, longest, shortened, textWidth, ticks } from "../format.js";
import { declaredDomain } from "../model.js";
import { centred, framed, numbering, tint } from "./parts.js";

/** @import { Domain } from "../domain.js" */
/** @import { Model, Task, Time } from "../model.js" */
/** @import { Look, View } from "./view.js" */
/** @import { Box, Section, Slot } from "./parts.js" */

const MOST_TASKS = 600;
const [CHART, AXIS, LANE_GAP] = [560, 22, 8];
const TASK_ROW = 18;
/** How far past the axis the arrowhead of a task reaches that may end later. */
const TIP = 16;
const LONGEST_LANE_NAME = 22;

/**
 * @param {Model} model
 * @param {number | null} horizon When the last task ends in the solution that is in view.
 * @returns {Section | null}
 */
export function planTimeline(model, horizon) {
  const figures = model.picture.figures.flatMap((figure) => (figure.kind === "tasks" ? [figure] : []));
  let room = MOST_TASKS;
  const lanes = figures.flatMap((figure) => {
    const tasks = figure.tasks.slice(0, room);
    room -= tasks.length;
    return tasks.length > 0 ? [{ ...figure, tasks }] : [];
  });
  if (lanes.length === 0) return null;

  const all = lanes.flatMap(({ tasks }) => tasks);
  const missing = figures.reduce((count, { tasks, omitted = 0 }) => count + tasks.length + omitted, 0) - all.length;
  const declared = (/** @type {number} */ variable) => declaredDomain(model.variables[variable]);
  const windows = all.map((task) => extentOf(task, declared).window);
  const earliest = Math.min(...windows.map(([start]) => start));
  const latest = Math.max(earliest + 1, horizon ?? Math.max(...windows.map(([, end]) => end)));
  /** @param {number} time */
  const pixel = (time) => clamp(((time - earliest) / (latest - earliest)) * CHART, 0, CHART);
  // The steps of one job, such as s[3,1] and s[3,2], share a colour.
  const family = (/** @type {Task} */ { name }) => name.split(",")[0];
  const colours = numbering(all.map(family).sort((a, b) => a.localeCompare(b, "en", { numeric: true })));

  const backdrop = svg("g", { class: "lines" });
  /** @type {Slot[][]} The bars, and above them the blocks. */
  const slots = [[], []];
  let top = 0;
  for (const lane of lanes) {
    const { name, exclusive, tasks } = lane;
    const height = exclusive ? clamp(10 * tasks.length, 44, 120) : TASK_ROW * tasks.length;
    if (!exclusive) top += TASK_ROW;
    backdrop.append(svg("rect", { class: "lane", x: 0, y: top, width: CHART, height }));
    backdrop.append(exclusive ? laneName(name, top + height / 2) : svg("text", { class: "range", y: top - 5 }, shortened(name, 70)));
    tasks.forEach((task, at) => {
      const row = { y: top + (at * height) / tasks.length, height: height / tasks.length };
      const rows = { row, block: exclusive ? { y: top, height } : row, pixel, latest, colour: colours.get(family(task)) ?? 0 };
      if (!exclusive) backdrop.append(laneName(task.name, row.y + row.height / 2));
      const variable = task.start[0] ?? task.duration[0] ?? task.presence ?? null;
      if (variable === null) return backdrop.append(...bars(task, declared, rows).block);
      slots.forEach((tier, isTop) => {
        /** @type {(look: Look, scene: View) => SVGElement[]} */
        const draw = (look, scene) => {
          if (task.presence !== undefined && boundsOf(scene.domain(task.presence))[1] === 0n) return [];
          const { box, bar, block } = bars(task, (one) => scene.domain(one), rows);
          const isFramed = Boolean(isTop) === (bar.length === 0);
          return isFramed ? framed(look, box, isTop ? block : bar) : isTop ? block : [];
        };
        tier.push({ variable, partners: [task.duration[0] ?? [], task.presence ?? []].flat(), x: 0, y: 0, draw });
      });
    });
    top += height + LANE_GAP;
  }
  for (const time of ticks(earliest, latest, 8)) {
    const label = centred(grouped(time), { x: pixel(time) - 35, y: -AXIS, width: 70, height: AXIS }, 12, "ruler");
    backdrop.append(svg("path", { class: "thin", d: `M${pixel(time)} -3V${top - LANE_GAP}` }), label);
  }
  const names = lanes.flatMap((lane) => (lane.exclusive ? [lane] : lane.tasks).map(({ name }) => name));
  const left = textWidth(Math.min(longest(names), LONGEST_LANE_NAME), 13) + 14;
  const notes = [
    missing > 0 ? svg("text", { class: "note", y: -AXIS - 4 }, `${counted(missing, "task")} not drawn`) : "",
    svg("text", { class: "note axis-end", x: CHART + TIP, y: -AXIS - 4 }, `▸ may end after ${grouped(latest)}, where the axis stops`),
  ];
  backdrop.append(...notes);
  const above = AXIS + TASK_ROW;
  return { classes: "timeline", width: left + CHART + 30, height: above + top, origin: [left, above], tiers: [backdrop, ...slots] };
}

/** @type {(name: string, middle: number) => SVGElement} */
const laneName = (name, middle) => svg("text", { class: "lane-name", x: -8, y: middle + 4 }, shortened(name, LONGEST_LANE_NAME));

/**
 * The times within which a task runs, and those at which it certainly does.
 * @param {Task} task
 * @param {(variable: number) => Domain} domainOf
 */
function extentOf({ start, duration, presence }, domainOf) {
  /** @param {Time} time */
  const bounds = ([variable, offset]) =>
    (variable === null ? [0n, 0n] : boundsOf(domainOf(variable))).map((bound) => Number(bound) + offset);
  const [[first, last], [shortest, longest]] = [bounds(start), bounds(duration)];
  const runs = presence === undefined || boundsOf(domainOf(presence))[0] === 1n;
  return { window: [first, last + longest], certain: [last, runs ? first + shortest : last], isFixed: runs && first === last && shortest === longest };
}

/**
 * @param {Task} task
 * @param {(variable: number) => Domain} domainOf
 * @param {object} rows
 * @param {{ y: number, height: number }} rows.row Where its bar goes.
 * @param {{ y: number, height: number }} rows.block
 * @param {(time: number) => number} rows.pixel
 * @param {number} rows.latest Where the axis stops.
 * @param {number} rows.colour
 */
function bars(task, domainOf, { row, block, pixel, latest, colour }) {
  const { window, certain, isFixed } = extentOf(task, domainOf);
  /** @type {(times: number[], rows: { y: number, height: number }) => Box} */
  const boxOf = ([from, to], rows) => ({ ...rows, x: pixel(from), width: Math.max(4, pixel(to) - pixel(from)) });
  const [open, solid] = [boxOf(window, row), boxOf(certain, block)];
  const bar = svg("rect", { ...open, y: row.y + row.height * 0.35, height: row.height * 0.3, class: "window", ...tint(colour) });
  const parts = [];
  if (window[1] > latest) {
    const [middle, half] = [row.y + row.height / 2, Math.min(row.height / 2, 6)];
    parts.push(svg("path", { class: "beyond", d: `M${CHART + 5} ${middle - half}L${CHART + TIP} ${middle}L${CHART + 5} ${middle + half}z`, ...tint(colour) }));
  }
  if (isFixed || certain[0] < certain[1]) {
    parts.push(svg("rect", { ...solid, class: "tinted block", ...tint(colour) }));
    if (certain[0] === certain[1]) parts.push(svg("text", { class: "range", x: solid.x + 7, y: block.y + 14 }, grouped(certain[0])));
    else if (block !== row && textWidth(task.name.length, 8) < solid.width) parts.push(centred(task.name, solid, 14));
  }
  return { box: isFixed ? solid : { ...open, y: row.y - 1.5, height: row.height + 3 }, bar: isFixed ? [] : [bar], block: parts };
}
