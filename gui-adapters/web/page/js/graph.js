// The score over the game: South's lead above the axis, North's below.

import { find } from "./dom.js";
import { standing } from "./words.js";

/** @import { Game } from "./game.js" */
/** @import { Table } from "./table.js" */

const [LEFT, WIDTH, MIDDLE, HALF_HEIGHT] = [6, 308, 65, 58];
/** The axes show at least this many moves and seeds, so that a young game looks small. */
const [LEAST_MOVES, LEAST_LEAD] = [20, 5];

/** @param {Table} table */
export function mountGraph(table) {
  const graph = find("#graph", SVGSVGElement);
  graph.addEventListener("click", ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    const share = (((clientX - left) / width) * (WIDTH + 2 * LEFT) - LEFT) / WIDTH;
    const { length } = table.game.moves;
    table.goTo(Math.min(length, Math.max(0, Math.round(share * Math.max(length, LEAST_MOVES)))));
  });
  table.watchSettled(
    () => [table.game.score(), table.game.cursor],
    () => draw(graph, table.game),
  );
}

/**
 * @param {SVGSVGElement} graph
 * @param {Game} game
 */
function draw(graph, { boards, moves, forecasts, cursor }) {
  const leads = boards.map(({ stores }) => stores.south - stores.north);
  const expected = forecasts.flatMap((centiseeds, ply) => {
    const sign = boards[ply].mover === "south" ? 1 : -1;
    return centiseeds === null ? [] : [{ ply: ply + 1, lead: (sign * centiseeds) / 100 }];
  });
  const sizes = [...leads, ...expected.map(({ lead }) => lead)].map(Math.abs);
  const scale = Math.ceil(Math.max(LEAST_LEAD, ...sizes));
  const x = (/** @type {number} */ ply) =>
    LEFT + (ply * WIDTH) / Math.max(moves.length, LEAST_MOVES);
  const y = (/** @type {number} */ lead) => MIDDLE - (lead * HALF_HEIGHT) / scale;
  const line = `M${leads.map((lead, ply) => `${x(ply)},${y(lead)}`).join("L")}`;

  graph.ariaLabel = `Score graph. At move ${cursor}: ${standing(leads[cursor])}.`;
  graph.replaceChildren(
    shape("path", { class: "area", d: `${line}V${MIDDLE}H${LEFT}` }),
    shape("path", { class: "axis", d: `M${LEFT},${MIDDLE}h${WIDTH}M${x(cursor)},0V${2 * MIDDLE}` }),
    shape("path", {
      class: "forecasts",
      d: expected.map(({ ply, lead }) => `M${x(ply)},${y(lead)}h0`).join(""),
    }),
    shape("path", { class: "lead", d: line }),
    shape("circle", { cx: x(cursor), cy: y(leads[cursor]), r: 4 }),
    shape("text", { x: LEFT + 4, y: 14 }, `South +${scale}`),
    shape("text", { x: LEFT + 4, y: 2 * MIDDLE - 6 }, `North +${scale}`),
  );
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}
