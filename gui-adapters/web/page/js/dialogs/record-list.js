// The games of a record file, with a filter.

import { actionButton, byId, find, make, say, show } from "../dom.js";
import { counted } from "../words/names.js";

/** @import { RecordedGame } from "../types.js" */

const MOST_LISTED = 100;

export class RecordList {
  /** @type {{recorded: RecordedGame, text: string}[]} */
  #games = [];
  #filter = find("#record-filter", HTMLInputElement);
  #onChoose;

  /** @param {(chosen: RecordedGame) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
    this.#filter.addEventListener("input", () => this.#draw());
  }

  /** @param {RecordedGame[]} games */
  show(games) {
    this.#games = games.map((recorded) => ({ recorded, text: describe(recorded) }));
    this.#filter.value = "";
    show("record-choice", games.length > 0);
    this.#draw();
  }

  #draw() {
    const wanted = this.#filter.value.toLowerCase().split(/\s+/).filter(Boolean);
    const found = this.#games.filter(({ text }) => wanted.every((word) => has(text, word)));
    const items = found.slice(0, MOST_LISTED).map(({ recorded, text }) => {
      return make(
        "li",
        "",
        actionButton(text, () => this.#onChoose(recorded)),
      );
    });
    byId("record-games").replaceChildren(...items);
    const all = counted(this.#games.length, "game");
    const rest = found.length > MOST_LISTED ? ` The first ${MOST_LISTED} are listed.` : "";
    say("record-count", `${wanted.length > 0 ? `${found.length} of ${all}` : all}.${rest}`);
  }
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
