// Animates a move's trace: a hand lifts seeds, carries them and drops them one by one.

import { make } from "../dom.js";
import { capturesOf } from "../game/laps.js";
import { delay, reducedMotion } from "../timing.js";
import { makeHand } from "./seeds.js";

/** @import { BoardView } from "./board-view.js" */
/** @import { Place, Played, Step } from "../types.js" */

/** A move speeds up once this many seeds are sown, since a relay can have thousands. */
const UNHURRIED_SEEDS = 16;

/**
 * The view must show the board before the move. Aborting stops the animation where it is, and
 * the caller shows the result.
 * @param {BoardView} view
 * @param {Played} played
 * @param {number} beat Milliseconds that one seed takes.
 * @param {AbortSignal} signal
 */
export async function animateMove(view, played, beat, signal) {
  if (beat === 0 || reducedMotion.matches) return;
  view.element.style.setProperty("--beat", `${beat}ms`);
  const animation = new MoveAnimation(view, capturesOf(played));
  for (const beats of animation.run(played.steps)) {
    await delay(beats * beat, signal);
    if (signal.aborted) break;
  }
  animation.end();
}

/** Each generator changes the picture, then yields how many beats to wait. */
class MoveAnimation {
  #view;
  #captures;
  #hand;
  #held;
  #callout = make("div", "callout");
  #sown = 0;
  #laps = 0;

  /**
   * @param {BoardView} view
   * @param {ReturnType<typeof capturesOf>} captures
   */
  constructor(view, captures) {
    this.#view = view;
    this.#captures = captures;
    ({ element: this.#hand, heap: this.#held } = makeHand());
    this.#callout.ariaHidden = "true";
  }

  /** @param {Step[]} steps */
  *run(steps) {
    for (const [index, step] of steps.entries()) {
      const isLastOfKind = steps[index + 1]?.op !== step.op;
      if (step.op === "lift") yield* this.#lift(step.from);
      else if (step.op === "sow") yield* this.#sow(step.into);
      else if (step.op === "capture" || step.op === "collect" || step.op === "sweep") {
        yield* this.#gather(step.op, step.from);
        const next = steps[index + 1];
        if (isLastOfKind || ("into" in next && next.into !== step.into)) {
          yield* this.#bank(step.into);
        }
      } else if (step.op === "nki") yield* this.#protect(step.pits);
      else if (step.op === "tuzdyk") yield* this.#claim(step.pit);
      else if (step.op === "again") yield* this.#conclude("Extra turn!");
      else if (step.op === "swap") yield* this.#conclude("Sides swapped");
    }
  }

  end() {
    this.#hand.remove();
    this.#callout.remove();
  }

  /** @param {Place} from */
  *#lift(from) {
    const pace = this.#pace();
    if (this.#laps++ > 0) {
      this.#announce(`Relay ${this.#laps - 1}`);
      yield pace;
    }
    this.#pickUp(from);
    yield 1.2 * pace;
  }

  /** @param {Place[]} places */
  *#sow(places) {
    for (const place of places) {
      yield this.#reach(place, this.#pace());
      this.#view.at(place).heap.add(this.#held.take(), true);
      this.#sown++;
    }
    this.#hand.remove();
    yield this.#pace();
  }

  /**
   * @param {"capture" | "collect" | "sweep"} why
   * @param {Place} from
   */
  *#gather(why, from) {
    const { chain, seeds } = this.#captures;
    const capture = `${chain ? "Chain capture" : "Capture"} of ${seeds}!`;
    this.#announce({ capture, collect: "From the tuzdyk", sweep: "Final sweep" }[why]);
    if (why === "capture") this.#view.at(from).element.classList.add("captured");
    yield this.#reach(from, why === "capture" ? 2 : 1);
    this.#pickUp(from);
    yield 0.7;
  }

  /** @param {Place} store */
  *#bank(store) {
    yield this.#reach(store, 2);
    this.#held.pourInto(this.#view.at(store).heap, true);
    this.#hand.remove();
    yield 1.5;
  }

  /** @param {Place[]} pits */
  *#protect(pits) {
    for (const pit of pits) this.#view.at(pit).element.classList.add("nki");
    yield* this.#conclude("Nki: safe from capture");
  }

  /** @param {Place} pit */
  *#claim(pit) {
    this.#view.at(pit).element.classList.add("tuzdyk");
    yield* this.#conclude("Tuzdyk!");
  }

  /** @param {string} text */
  *#conclude(text) {
    this.#announce(text);
    yield 3;
  }

  #pace() {
    return Math.min(1, UNHURRIED_SEEDS / (this.#sown + 1)) ** 0.8;
  }

  /** @param {Place} from */
  #pickUp(from) {
    const { heap, element } = this.#view.at(from);
    this.#reach(from, 0);
    this.#view.element.append(this.#hand);
    heap.pourInto(this.#held);
    element.classList.remove("nki");
  }

  /**
   * Sends the hand to a place, and returns the beats that it takes.
   * @param {Place} place
   * @param {number} beats
   */
  #reach(place, beats) {
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = this.#view.at(place).element;
    const [x, y] = [offsetLeft + offsetWidth / 2, offsetTop + offsetHeight / 2];
    this.#hand.style.setProperty("--beats", beats.toFixed(3));
    this.#hand.style.transform = `translate(${x}px, ${y}px)`;
    return beats;
  }

  /** @param {string} text */
  #announce(text) {
    if (this.#callout.textContent === text) return;
    this.#callout.textContent = text;
    this.#view.element.append(this.#callout);
  }
}
