// A board whose counts are entered: by tapping a pit, on a keypad, or by typing in each pit's field.

import { BoardView } from "../board/board-view.js";
import { actionButton, byId, make } from "../dom.js";
import { locate, opponent, seedsAt, setSeeds } from "../game/places.js";
import { placeName } from "../words/names.js";
import { markOn } from "./draft.js";

/** @import { Board, Place, Side } from "../types.js" */

const MOST_TYPED = 999;
/** A touch screen's own keyboard would cover the board. */
const touchScreen = matchMedia("(pointer: coarse)");

export class BoardEntry {
  view = new BoardView(byId("editor-board"), (place) => this.#tap(place));
  /** @type {Map<Place, HTMLInputElement>} In sowing order. */
  #fields = new Map();
  /** @type {Map<Place, HTMLInputElement>} For the pits that can be marked. */
  #boxes = new Map();
  #selected = "s1";
  /** The selected place, if a tap chose it. */
  #tapped = "";
  /** Whether the keypad's next digit replaces the count, or is added to its end. */
  #isFresh = true;
  /** @type {Side} */
  #near = "south";
  #onEdit;
  #gameSeeds;

  /**
   * @param {Board} board
   * @param {() => void} onEdit Called after `board` has been changed.
   * @param {() => number} gameSeeds How many seeds the game has.
   */
  constructor(board, onEdit, gameSeeds) {
    this.board = board;
    this.#onEdit = onEdit;
    this.#gameSeeds = gameSeeds;
    const digits = [..."1234567890"].map((digit) => actionButton(digit, () => this.#press(digit)));
    const less = actionButton("−1", () => this.#set(this.#count - 1));
    byId("keypad").append(
      ...digits,
      less,
      actionButton("Next", () => this.#advance()),
    );
  }

  /** The first place whose field holds no count. */
  get unfinished() {
    return [...this.#fields].find(([, field]) => !field.validity.valid)?.[0];
  }

  /**
   * @param {Board} board
   * @param {Side} near
   */
  load(board, near) {
    [this.board, this.#near] = [board, near];
    this.view.show(board, {}, near);
    this.#fields.clear();
    this.#boxes.clear();
    for (const [place, { element }] of this.view.hollows) {
      for (const old of element.querySelectorAll("input, label")) old.remove();
      element.append(this.#countField(place));
      const { number } = locate(place);
      if (board.variant === "kiothi" && number) element.append(this.#markField(place, "nki"));
      if (board.tuzdyks && number && number < board.rows.south.length) {
        element.append(this.#markField(place, "tuzdyk"));
      }
    }
    this.#select("s1");
  }

  get #count() {
    return seedsAt(this.board, this.#selected);
  }

  /** @param {Place} place */
  #select(place) {
    [this.#selected, this.#tapped, this.#isFresh] = [place, "", true];
    this.#draw();
  }

  #draw() {
    this.view.show(this.board, { selected: this.#selected }, this.#near);
    for (const [place, box] of this.#boxes) {
      box.checked = markOn(this.board, place) !== "";
      // A tuzdyk is empty, and on any other pit the box would only be in the way of a tap.
      const isIdle = Boolean(this.board.tuzdyks) && !box.checked && seedsAt(this.board, place) > 0;
      box.parentElement?.toggleAttribute("hidden", isIdle);
    }
    // The fields serve the keyboard and screen readers, and the bowls only the finger.
    for (const { bowl } of this.view.hollows.values()) {
      Object.assign(bowl, { type: "button", tabIndex: -1, ariaDisabled: "false" });
    }
  }

  /** @param {Place} place The first tap chooses it, and each further one drops a seed in it. */
  #tap(place) {
    if (place === this.#tapped) this.#set(this.#count + 1);
    this.#select(place);
    this.#fields.get(place)?.focus({ preventScroll: true });
    this.#tapped = place;
    this.#fields.get(place)?.select();
  }

  /** @param {string} digit One that cannot be part of this count begins the next. */
  #press(digit) {
    const longer = Number(`${this.#count}${digit}`);
    const most = Math.min(this.#gameSeeds(), MOST_TYPED);
    if (!this.#isFresh && (this.#count === 0 || longer > most)) this.#advance();
    this.#set(this.#isFresh ? Number(digit) : longer);
    this.#isFresh = false;
  }

  #advance() {
    const places = [...this.#fields.keys()];
    this.#select(places[(places.indexOf(this.#selected) + 1) % places.length]);
    this.view.at(this.#selected).element.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} seeds */
  #set(seeds) {
    const field = this.#fields.get(this.#selected);
    if (!field) return;
    field.value = String(Math.min(Math.max(seeds, 0), MOST_TYPED));
    field.dispatchEvent(new Event("input"));
    this.#isFresh = true;
  }

  /** @param {Place} place */
  #countField(place) {
    const field = make("input");
    const inputMode = touchScreen.matches ? "none" : "numeric";
    Object.assign(field, { type: "number", min: 0, max: MOST_TYPED, required: true, inputMode });
    field.value = String(seedsAt(this.board, place));
    field.ariaLabel = placeName(place);
    field.addEventListener("focus", () => {
      field.select();
      this.#select(place);
    });
    field.addEventListener("input", () => {
      setSeeds(this.board, place, field.validity.valid ? field.valueAsNumber : 0);
      this.#draw();
      this.#onEdit();
    });
    field.addEventListener("keydown", ({ key }) => {
      if (key !== "Enter") return;
      this.#advance();
      this.#fields.get(this.#selected)?.focus();
    });
    this.#fields.set(place, field);
    return field;
  }

  /**
   * @param {Place} place
   * @param {"nki" | "tuzdyk"} mark
   */
  #markField(place, mark) {
    const box = make("input");
    box.type = "checkbox";
    box.ariaLabel = `${placeName(place)} is ${mark === "nki" ? mark : "a tuzdyk"}`;
    box.addEventListener("change", () => {
      this.#setMark(place, box.checked);
      this.#draw();
      this.#onEdit();
    });
    this.#boxes.set(place, box);
    return make("label", "", box, mark === "nki" ? mark : "tuz");
  }

  /**
   * @param {Place} place
   * @param {boolean} isOn
   */
  #setMark(place, isOn) {
    const { board } = this;
    if (board.tuzdyks) {
      board.tuzdyks[opponent(locate(place).side)] = isOn ? place : null;
      return;
    }
    const others = board.nki.filter((other) => other !== place);
    board.nki = isOn ? [...others, place] : others;
    // Nothing is nki until the setup is over.
    if (isOn) board.phase = "play";
  }
}
