// Draws a board. It knows where things are, and nothing of how the game is played.

import { make } from "../dom.js";
import { SIDES, locate, pitOf, seedsAt, storeOf, tuzdykOwner } from "../game/places.js";
import { Heap } from "./seeds.js";
import { capital, counted, placeName } from "../words/names.js";

/** @import { Board, Place, Side, Variant } from "../types.js" */

/**
 * @typedef {object} Marks
 * @property {Place[]} [playable]
 * @property {Place[]} [captured]
 * @property {Place | null} [origin] Where the last move began.
 * @property {Place | null} [landing] Where its last seed fell.
 * @property {Place | null} [advised]
 * @property {boolean} [isGuess] Whether the advice is a weak level's.
 * @property {Place | null} [selected]
 * @property {Record<Place, {text: string, spoken: string}>} [tags]
 */

/** @typedef {{element: HTMLElement, bowl: HTMLElement, tag: HTMLElement, heap: Heap}} Hollow */

export class BoardView {
  element = make("div", "board");
  /** @type {Map<Place, Hollow>} Pits and stores, in sowing order. */
  hollows = new Map();
  #shape = "";
  #onPick;

  /**
   * @param {HTMLElement} frame
   * @param {(place: Place) => void} [onPick] Without it the board is a picture.
   */
  constructor(frame, onPick) {
    frame.classList.add("board-frame");
    this.frame = frame;
    frame.append(this.element);
    this.element.role = "group";
    this.element.ariaLabel = "Board";
    this.#onPick = onPick;
  }

  /**
   * @param {Board} board
   * @param {Marks} [marks]
   * @param {Side} [near] The side at the bottom.
   */
  show(board, marks = {}, near = "south") {
    const shape = `${board.variant} ${board.rows.south.length} ${near}`;
    if (shape !== this.#shape) this.#build(board, near);
    this.#shape = shape;
    for (const [place, hollow] of this.hollows) {
      hollow.heap.resize(seedsAt(board, place), board.variant);
      this.#mark(place, hollow, board, marks);
    }
  }

  /** @param {boolean} upright Whether the board stands on end, as in the games on a phone. */
  stand(upright) {
    this.frame.classList.toggle("upright", upright);
  }

  /** @param {Place} place */
  at(place) {
    const hollow = this.hollows.get(place);
    if (!hollow) throw new Error(`the board has no ${place}`);
    return hollow;
  }

  /**
   * @param {Place} place
   * @param {Hollow} hollow
   * @param {Board} board
   * @param {Marks} marks
   */
  #mark(place, { element, bowl, tag, heap }, board, marks) {
    const [nki, winner] = [board.nki.includes(place), tuzdykOwner(board, place)];
    const states = {
      nki,
      tuzdyk: Boolean(winner),
      playable: marks.playable?.includes(place) ?? false,
      captured: marks.captured?.includes(place) ?? false,
      origin: marks.origin === place,
      landing: marks.landing === place,
      advised: marks.advised === place,
      guess: marks.isGuess ?? false,
      selected: marks.selected === place,
    };
    for (const [state, on] of Object.entries(states)) element.classList.toggle(state, on);
    const label = marks.tags?.[place];
    tag.textContent = label?.text ?? "";
    const facts = [
      winner ? `${capital(winner)}'s tuzdyk` : counted(heap.size, "seed"),
      nki && "nki",
      states.landing && "the last seed fell here",
      states.advised && "advised",
    ];
    bowl.ariaLabel = [placeName(place), ...facts, label?.spoken].filter(Boolean).join(", ");
    if (!this.#onPick) return;
    bowl.ariaDisabled = String(!states.playable);
    // One store always takes the focus, so that the arrow keys can read the board at any time.
    bowl.tabIndex = states.playable || place === "S" ? 0 : -1;
  }

  /**
   * @param {Board} board
   * @param {Side} near
   */
  #build({ variant, rows }, near) {
    const width = rows.south.length;
    this.element.className = `board ${variant}`;
    this.frame.style.setProperty("--pits", String(width));
    this.element.replaceChildren();
    this.hollows.clear();
    for (const side of SIDES) {
      const places = [...rows[side].map((_, index) => pitOf(side, index + 1)), storeOf(side)];
      places.forEach((place, index) => {
        const hollow = this.#hollow(place, variant);
        const { style, classList } = hollow.element;
        classList.add(side, side === near ? "near" : "far");
        style.setProperty("--slot", String(side === near ? index + 2 : width + 1 - index));
        style.setProperty("--lane", side === near ? "2" : "1");
        this.hollows.set(place, hollow);
        this.element.append(hollow.element);
      });
    }
  }

  /**
   * @param {Place} place
   * @param {Variant} variant
   * @returns {Hollow}
   */
  #hollow(place, variant) {
    const { side, number } = locate(place);
    const bowl = make(this.#onPick ? "button" : "div", "bowl");
    if (this.#onPick) bowl.addEventListener("click", () => this.#onPick?.(place));
    else bowl.role = "img";
    // Togyzkumalak's heaps are large, so its seeds are small.
    const room = (number ? 9 : 24) * (variant === "togyzkumalak" ? 2 : 1);
    const heap = new Heap(bowl, room, this.hollows.size);
    const tag = make("span", "tag");
    const labels = [heap.badge, tag];
    labels.push(make("span", number ? "number" : "owner", String(number || capital(side))));
    labels.push(...["shield", "flag", "star", "pin"].map((sign) => make("span", sign)));
    for (const label of labels) label.ariaHidden = "true";
    const element = make("div", number ? "hollow" : "hollow store", bowl, ...labels);
    element.dataset.place = place;
    return { element, bowl, tag, heap };
  }
}
