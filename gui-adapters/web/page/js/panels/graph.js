// The score over the game: South's lead above the axis, North's below.

import { find, say, shape } from "../dom.js";
import { judge, outlook } from "../game/review.js";
import { standing } from "../words/names.js";
import { judgementWords } from "../words/review.js";

/** @import { Game, Ply } from "../game/game.js" */
/** @import { Controller } from "../game/controller.js" */

const [LEFT, WIDTH, MIDDLE, HALF_HEIGHT] = [6, 308, 50, 44];
/** The axes show at least this many moves and seeds, so that a young game looks small. */
const [LEAST_MOVES, LEAST_LEAD] = [20, 5];

/** @param {Controller} controller */
export function mountGraph(controller) {
  const graph = find("#graph", SVGSVGElement);
  graph.addEventListener("click", ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    const share = (((clientX - left) / width) * (WIDTH + 2 * LEFT) - LEFT) / WIDTH;
    const { line } = controller.game;
    const number = Math.round(share * Math.max(line.length - 1, LEAST_MOVES));
    controller.goTo(line[Math.min(line.length - 1, Math.max(0, number))]);
  });
  controller.watchSettled(
    () => [
      controller.game.record(),
      controller.game.ply.number,
      controller.game.line.map((ply) => [outlook(ply), ply.forecast]),
    ],
    () => draw(graph, controller.game),
  );
}

/**
 * @param {SVGSVGElement} graph
 * @param {Game} game
 */
function draw(graph, { line, ply: current }) {
  const isReviewed = line.some(({ values }) => values);
  const isRecorded = line.some(({ recordedScore }) => recordedScore !== null);
  const stored = points(line, storeLead);
  const expected = points(line, isReviewed ? outlook : forecast);
  const sizes = [...stored, ...expected].map(({ lead }) => Math.abs(lead));
  const scale = Math.ceil(Math.max(LEAST_LEAD, ...sizes));
  const x = (/** @type {Ply} */ { number }) =>
    LEFT + (number * WIDTH) / Math.max(line.length - 1, LEAST_MOVES);
  const y = (/** @type {number} */ lead) => MIDDLE - (lead * HALF_HEIGHT) / scale;
  const path = (/** @type {typeof stored} */ series) =>
    `M${series.map(({ ply, lead }) => `${x(ply)},${y(lead)}`).join("L")}`;
  const [main, other] = isReviewed ? [expected, stored] : [stored, expected];

  const mistakes = expected.flatMap(({ ply, lead }) => {
    const judgement = judge(ply);
    if (!ply.parent || !judgement?.grade) return [];
    const mark = shape("circle", { class: judgement.grade.name, cx: x(ply), cy: y(lead), r: 4.5 });
    const words = judgementWords(ply.parent.board, ply.move, judgement);
    mark.append(shape("title", {}, `Move ${ply.number}. ${words}`));
    return [mark];
  });
  const dots = other.map(({ ply, lead }) => `M${x(ply)},${y(lead)}h0`).join("");

  graph.ariaLabel = `Score graph. At move ${current.number}: ${standing(storeLead(current))}.`;
  graph.replaceChildren(
    shape("path", { class: "area", d: `${path(main)}V${MIDDLE}H${x(main[0].ply)}` }),
    shape("path", { class: "axis", d: `M${LEFT},${MIDDLE}h${WIDTH}` }),
    shape("path", { class: "cursor", d: `M${x(current)},0V${2 * MIDDLE}` }),
    shape(
      "path",
      isReviewed ? { class: "stores", d: path(other) } : { class: "forecasts", d: dots },
    ),
    shape("path", { class: "lead", d: path(main) }),
    ...mistakes,
    shape("text", { x: LEFT + 4, y: 14 }, `South +${scale}`),
    shape("text", { x: LEFT + 4, y: 2 * MIDDLE - 6 }, `North +${scale}`),
  );
  say(
    "graph-key",
    isReviewed
      ? "Line: the lead with best play. Dashes: the stores."
      : `Line: the stores. Dots: the ${isRecorded ? "players' own scores, as recorded" : "computer's forecasts"}.`,
  );
}

/**
 * @param {Ply[]} line
 * @param {(ply: Ply) => number | null} leadAt South's, in seeds.
 */
function points(line, leadAt) {
  return line.flatMap((ply) => {
    const lead = leadAt(ply);
    return lead === null ? [] : [{ ply, lead }];
  });
}

/** @param {Ply} ply */
function storeLead({ board: { stores } }) {
  return stores.south - stores.north;
}

/** @param {Ply} ply */
function forecast({ parent, forecast: centiseeds }) {
  return centiseeds && ((parent?.board.mover === "south" ? 1 : -1) * centiseeds) / 100;
}
