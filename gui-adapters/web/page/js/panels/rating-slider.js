// The slider that sets how strongly Sower plays a seat.

import { make } from "../dom.js";
import { strengthAt } from "../game/players.js";
import { RATED_LEVELS } from "../game/settings.js";
import { capital } from "../words/names.js";

const STEP = 10;

export class RatingSlider {
  #slider = make("input");
  #figure = make("small");
  #ticks = make("div", "ticks");
  element = make("div", "rating", this.#slider, this.#figure, this.#ticks);
  #shown = "";

  /**
   * @param {string} label
   * @param {number[]} levelElos
   * @param {(strength: ReturnType<typeof strengthAt>) => void} onChoose
   */
  constructor(label, levelElos, onChoose) {
    const slider = this.#slider;
    const min = STEP * Math.floor(levelElos[0] / STEP);
    const max = STEP * Math.ceil(Math.max(...levelElos) / STEP);
    Object.assign(slider, { type: "range", min, max, step: STEP, ariaLabel: label });
    this.#figure.ariaHidden = this.#ticks.ariaHidden = "true";
    // A datalist would drop each level that lies between two steps.
    levelElos.forEach((elo, index) => {
      const tick = this.#ticks.appendChild(make("i"));
      tick.title = `${capital(RATED_LEVELS[index])}: ${elo} Elo`;
      tick.style.left = `${(100 * (elo - min)) / (max - min)}%`;
    });
    const chosen = () => strengthAt(slider.valueAsNumber, levelElos);
    // A choice restarts the computer's search, so it waits until the slider is let go.
    slider.addEventListener("input", () => this.#label(`${chosen().elo} Elo`));
    slider.addEventListener("change", () => onChoose(chosen()));
  }

  /**
   * An unchanged rating is left alone, since the slider may be being dragged.
   * @param {number} elo
   * @param {boolean} isBeyond Whether the seat is stronger than the scale's end.
   */
  show(elo, isBeyond) {
    const words = isBeyond ? `${elo}+` : `${elo} Elo`;
    if (words === this.#shown) return;
    this.#shown = words;
    this.#slider.value = String(elo);
    this.#label(words);
  }

  /** @param {string} words */
  #label(words) {
    this.#figure.textContent = this.#slider.ariaValueText = words;
  }
}
