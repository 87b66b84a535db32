// A small line chart of a figure over time. Its points are evenly spaced, so that a busy day is
// not squeezed into one spot.

import { shape } from "../dom.js";

const [LEFT, WIDTH, TOP, HEIGHT] = [40, 272, 10, 58];
/** With more points than this, dots would run together. */
const MOST_DOTS = 40;

/** @param {number} time */
export function dateWords(time) {
  return new Date(time).toLocaleDateString([], { dateStyle: "medium" });
}

/**
 * @param {SVGSVGElement} chart Its view box is 320 by 90.
 * @param {{time: number, value: number}[]} points In order of time.
 * @param {{name: string, step: number, unit: string}} figure The axis ends on multiples of `step`.
 */
export function drawChart(chart, points, { name, step, unit }) {
  chart.toggleAttribute("hidden", points.length === 0);
  if (points.length === 0) return;
  const sorted = points.map(({ value }) => value).sort((a, b) => a - b);
  const high = Math.max(Math.ceil(sorted[sorted.length - 1] / step), 1) * step;
  const low = Math.min(Math.floor(sorted[0] / step) * step, high - step);
  const places = points.map(({ value }, index) => [
    LEFT + WIDTH * (points.length > 1 ? index / (points.length - 1) : 0.5),
    TOP + (HEIGHT * (high - value)) / (high - low),
  ]);
  const ends = [points[0], points[points.length - 1]];
  const [from, to] = ends.map(
    ({ time, value }) => `${Math.round(value)}${unit} on ${dateWords(time)}`,
  );
  chart.ariaLabel = `${name}: from ${from} to ${to}.`;
  const dots = places.length > MOST_DOTS ? [] : places;
  chart.replaceChildren(
    shape("path", { class: "grid", d: `M${LEFT},${TOP}h${WIDTH}m0,${HEIGHT}h-${WIDTH}` }),
    shape("path", { class: "figure", d: `M${places.join("L")}` }),
    ...dots.map(([cx, cy]) => shape("circle", { cx, cy, r: 2.5 })),
    shape("text", { class: "end", x: LEFT - 6, y: TOP + 4 }, `${high}${unit}`),
    shape("text", { class: "end", x: LEFT - 6, y: TOP + HEIGHT + 4 }, `${low}${unit}`),
    shape("text", { x: LEFT, y: 85 }, dateWords(ends[0].time)),
    shape("text", { class: "end", x: LEFT + WIDTH, y: 85 }, dateWords(ends[1].time)),
  );
}
