// How many positions minimax and alpha-beta each visit, depth by depth.

import { byId, make } from "../dom.js";
import { signed } from "../words/names.js";

/** @import { Counts } from "../types.js" */

/** @param {Counts} counts */
export function drawCounts({ setup_moves: setups, depths }) {
  const frame = byId("counts");
  if (setups !== null) {
    const many = make("b", "", BigInt(setups).toLocaleString("en"));
    frame.replaceChildren(make("p", "", "This one turn has ", many, " different setup moves."));
    return;
  }
  const headings = ["Depth", "Minimax", "Alpha-beta", "Best pit", "Value"];
  const head = make("tr", "", ...headings.map((heading) => make("th", "", heading)));
  const rows = depths.map(({ depth, minimax, alphabeta, best, value }) =>
    make(
      "tr",
      "",
      make("th", "", String(depth)),
      countCell(minimax, minimax),
      countCell(alphabeta, minimax),
      make("td", "", best ?? "–"),
      make("td", "", value === null ? "–" : signed(value)),
    ),
  );
  frame.replaceChildren(make("table", "", make("thead", "", head), make("tbody", "", ...rows)));
}

/**
 * A count, over a bar that shows its share of minimax's work.
 * @param {number | null} count
 * @param {number | null} whole
 */
function countCell(count, whole) {
  const cell = make("td", "bar", count?.toLocaleString("en") ?? "too many");
  if (count && whole) cell.style.setProperty("--share", `${(100 * count) / whole}%`);
  return cell;
}
