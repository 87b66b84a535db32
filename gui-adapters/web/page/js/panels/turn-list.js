// The explorer's rows. Each has one height, so that what arrives later moves nothing.

import { byId, make, terseButton } from "../dom.js";
import { lineText, repliesText, turnName, turnWords, valueText } from "../words/explorer.js";

/** @import { Board, ListedTurn } from "../types.js" */

export class TurnList {
  #list = byId("turns");
  /** @type {ListedTurn[] | null} */
  #turns = null;
  /** @type {Row[]} */
  #rows = [];
  #onPick;
  #sight;

  /**
   * @param {(turn: ListedTurn) => void} onPick
   * @param {(turn: ListedTurn, isInSight: boolean) => void} onSight
   */
  constructor(onPick, onSight) {
    this.#onPick = onPick;
    const tell = (/** @type {IntersectionObserverEntry} */ { target, isIntersecting }) => {
      const row = this.#rows.find(({ button }) => button === target);
      if (row) onSight(row.turn, isIntersecting);
    };
    const options = { root: this.#list, rootMargin: "50% 0px" };
    this.#sight = new IntersectionObserver((entries) => entries.forEach(tell), options);
    this.#list.addEventListener("keydown", (event) => this.#walk(event));
  }

  /**
   * @param {Board} board
   * @param {ListedTurn[] | null} turns
   * @param {string[]} played The moves that follow in the line that is shown.
   */
  show(board, turns, played) {
    if (turns !== this.#turns) this.#replace(turns);
    for (const row of this.#rows) {
      row.draw(
        board,
        row.turn.moves.every((move, index) => move === played[index]),
      );
    }
  }

  /** @param {ListedTurn[] | null} turns */
  #replace(turns) {
    const hadFocus = this.#list.contains(document.activeElement);
    this.#turns = turns;
    this.#rows = (turns ?? []).map((turn, rank) => new Row(turn, rank, () => this.#onPick(turn)));
    this.#sight.disconnect();
    this.#list.replaceChildren(...this.#rows.map(({ button }) => make("li", "", button)));
    this.#list.scrollTop = 0;
    for (const { button } of this.#rows) this.#sight.observe(button);
    if (hadFocus) (this.#rows[0]?.button ?? this.#list).focus({ preventScroll: true });
    this.#takeTab(this.#rows[0]);
  }

  /**
   * The list is one stop for Tab, however long it is.
   * @param {Row} chosen
   */
  #takeTab(chosen) {
    for (const row of this.#rows) row.button.tabIndex = row === chosen ? 0 : -1;
  }

  /** @param {KeyboardEvent} event */
  #walk(event) {
    const at = this.#rows.findIndex(({ button }) => button === event.target);
    const places = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: this.#rows.length - 1 };
    const row = this.#rows[/** @type {Record<string, number>} */ (places)[event.key]];
    if (event.key in places) event.preventDefault();
    if (!row) return;
    this.#takeTab(row);
    row.button.focus();
  }
}

class Row {
  #replies = make("span", "replies");
  #line = make("small", "line");

  /**
   * @param {ListedTurn} turn
   * @param {number} rank
   * @param {() => void} onPress
   */
  constructor(turn, rank, onPress) {
    this.turn = turn;
    const name = make("b", "name", turnName(turn));
    const value = make("span", `value ${turn.outcome ?? "estimate"}`, valueText(turn));
    const trap = turn.traps.length > 0 ? [make("span", "trap", "Trap")] : [];
    const below = make("span", "below", ...trap, this.#line);
    this.button = terseButton("", "", name, value, this.#replies, below);
    this.#line.id = `turn-line-${rank}`;
    this.button.setAttribute("aria-describedby", this.#line.id);
    this.button.addEventListener("click", onPress);
  }

  /**
   * @param {Board} board
   * @param {boolean} wasPlayed
   */
  draw(board, wasPlayed) {
    const { turn, button } = this;
    const { replies, line, outcome } = turn;
    const words = turnWords(board, turn, wasPlayed);
    if (button.title !== words) button.children[0].textContent = button.title = words;
    button.classList.toggle("played", wasPlayed);
    this.#line.textContent = line.length > 0 ? `then ${lineText(line)}` : "";
    const isDue = outcome && replies === undefined;
    this.#replies.textContent = replies ? repliesText(replies) : isDue ? "…" : "–";
    if (!replies) return;
    const share = (/** @type {number} */ count) =>
      `${(100 * count) / (replies.win + replies.draw + replies.loss)}%`;
    this.#replies.classList.add("counted");
    this.#replies.style.setProperty("--loss-end", share(replies.loss));
    this.#replies.style.setProperty("--draw-end", share(replies.loss + replies.draw));
  }
}
