// The position that one of the lesson's links opens, drawn to be printed and written on.

import { make } from "../dom.js";

/**
 * @param {string} name
 * @param {string} fen As the lesson writes it: in full, with single spaces.
 */
export function diagram(name, fen) {
  const [rows, southStore, northStore, mover] = fen.split(" ");
  const [south, north] = rows.split("/").map((row) => row.split(","));
  const board = make(
    "div",
    "diagram",
    store("North", northStore),
    make("div", "", row(north, "north"), row(south, "south")),
    store("South", southStore),
  );
  board.role = "img";
  board.ariaLabel = `South's pits ${south.join(", ")}, store ${southStore}. North's pits ${north.join(", ")}, store ${northStore}.`;
  const nki = rows.includes("n") ? " A double ring is nki." : "";
  const caption = `${name}, with ${mover === "s" ? "South" : "North"} to move.${nki}`;
  return make("figure", "", board, make("figcaption", "", caption));
}

/**
 * @param {string[]} pits
 * @param {string} side
 */
function row(pits, side) {
  const drawn = pits.map((seeds, index) => {
    const bowl = make("b", seeds.endsWith("n") ? "nki" : "", String(parseInt(seeds)));
    return make("span", "", bowl, make("small", "", String(index + 1)));
  });
  return make("div", `row ${side}`, ...drawn);
}

/**
 * @param {string} owner
 * @param {string} seeds
 */
function store(owner, seeds) {
  return make("span", "store", make("b", "", seeds), make("small", "", owner));
}
