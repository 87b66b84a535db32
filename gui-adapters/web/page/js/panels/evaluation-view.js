// Two ways to judge a position without looking ahead: the store difference, and the network.

import { BoardView } from "../board/board-view.js";
import { byId, make } from "../dom.js";
import { SIDES, pitOf } from "../game/places.js";
import { signed } from "../words/names.js";

/** @import { Marks } from "../board/board-view.js" */
/** @import { Board, Evaluation } from "../types.js" */

export class EvaluationView {
  #frame = make("div");
  #view = new BoardView(this.#frame);

  /**
   * @param {Evaluation} evaluation
   * @param {Board} board
   */
  show({ stores, estimate, pits }, board) {
    /** @type {NonNullable<Marks["tags"]>} */
    const tags = {};
    for (const side of SIDES) {
      pits[side].forEach((worth, index) => {
        if (worth === null) return;
        const text = signed(worth / 100, 1);
        tags[pitOf(side, index + 1)] = { text, spoken: `one seed is worth ${text}` };
      });
    }
    this.#view.stand(byId("evaluation").clientWidth < 34 * (pits.south.length + 2));
    this.#view.show(board, { tags });
    const sum = `South's ${board.stores.south} less North's ${board.stores.north}.`;
    byId("evaluation").replaceChildren(
      make(
        "div",
        "judges",
        judge("Store difference", signed(stores), `${sum} The tree above sees only this.`),
        judge(
          "Network",
          signed(estimate / 100, 1),
          "The final difference that it has learned to expect.",
        ),
      ),
      make("p", "note", "What one seed in each pit adds to the network's estimate for South:"),
      this.#frame,
    );
  }
}

/**
 * @param {string} name
 * @param {string} value
 * @param {string} meaning
 */
function judge(name, value, meaning) {
  return make("div", "", make("h3", "", name), make("b", "", value), make("p", "note", meaning));
}
