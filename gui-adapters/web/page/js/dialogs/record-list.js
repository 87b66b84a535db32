// The games of a file, with a filter.

import { actionButton, byId, find, make, say, show } from "../dom.js";
import { counted } from "../words/names.js";

/** @import { RecordedGame } from "../types.js" */

const MOST_LISTED = 100;

/**
 * @param {RecordedGame[]} games
 * @param {(chosen: RecordedGame) => void} onChoose
 */
export function showRecords(games, onChoose) {
  const filter = find("#record-filter", HTMLInputElement);
  const entries = games.map((recorded) => ({ recorded, text: describe(recorded) }));
  function draw() {
    const wanted = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    const found = entries.filter(({ text }) => wanted.every((word) => has(text, word)));
    const buttons = found
      .slice(0, MOST_LISTED)
      .map(({ recorded, text }) => actionButton(text, () => onChoose(recorded)));
    byId("record-games").replaceChildren(...buttons.map((button) => make("li", "", button)));
    const all = counted(games.length, "game");
    const rest = found.length > MOST_LISTED ? ` The first ${MOST_LISTED} are listed.` : "";
    say("record-count", `${wanted.length > 0 ? `${found.length} of ${all}` : all}.${rest}`);
  }
  Object.assign(filter, { value: "", oninput: draw });
  show("record-choice", games.length > 0);
  draw();
}

/** @param {RecordedGame} recorded */
function describe({ title, game, result }) {
  const ending = { p1win: "South won", p2win: "North won", draw: "drawn", none: "" }[
    result ?? "none"
  ];
  return [title, ending, game.rules.variant].filter(Boolean).join(" · ");
}

/**
 * A number must be whole, so that `7` does not find game 17.
 * @param {string} text
 * @param {string} word
 */
function has(text, word) {
  if (!/^\d+\.?$/.test(word)) return text.toLowerCase().includes(word);
  return new RegExp(`(?<!\\d)${word.replace(".", "\\.")}(?!\\d)`).test(text);
}
