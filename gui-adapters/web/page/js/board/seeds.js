// A heap of seeds in a bowl or in the hand. A seed keeps its colour wherever it goes.

import { make } from "../dom.js";

/** @import { Variant } from "../types.js" */

const GLASS = ["#2fb4d6", "#f2c23e", "#e5533f", "#58bf62", "#f1ece0", "#9d78e0"];
const PODS = ["#dfe0d2", "#b4c0ae", "#efe2c0", "#9fb1b3", "#d8c498", "#c9cfc9"];
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export class Heap {
  /** @type {string[]} */
  #tints = [];
  #holder;
  #room;
  #pattern;
  badge = make("span", "count", "0");

  /**
   * @param {HTMLElement} holder Takes the seeds, and nothing else.
   * @param {number} room The seeds in one layer. At most four layers are drawn.
   * @param {number} pattern A whole number that varies the layout, so that no two heaps look alike.
   */
  constructor(holder, room, pattern) {
    this.#holder = holder;
    this.#room = room;
    this.#pattern = pattern;
    this.badge.ariaHidden = "true";
  }

  get size() {
    return this.#tints.length;
  }

  /**
   * @param {string} tint
   * @param {boolean} [falling]
   */
  add(tint, falling = false) {
    const index = this.#tints.push(tint) - 1;
    this.badge.textContent = String(this.size);
    if (index >= 4 * this.#room) return;
    // A sunflower's spiral packs evenly, and a new seed never moves the others.
    const layer = Math.floor(index / this.#room);
    const radius = Math.sqrt(((index % this.#room) + 0.6) / this.#room) * 0.88 ** layer;
    const angle = index * GOLDEN_ANGLE + this.#pattern * 2.1 + layer;
    const seed = make("span", falling ? "seed falling" : "seed");
    seed.style.setProperty("--x", (radius * Math.cos(angle)).toFixed(3));
    seed.style.setProperty("--y", (radius * Math.sin(angle)).toFixed(3));
    seed.style.setProperty("--tint", tint);
    this.#holder.append(seed);
  }

  /** Removes the top seed, and gives its colour. */
  take() {
    const tint = this.#tints.pop() ?? GLASS[0];
    this.#holder.children[this.size]?.remove();
    this.badge.textContent = String(this.size);
    return tint;
  }

  /**
   * Adds or removes seeds until there are this many.
   * @param {number} size
   * @param {Variant} variant
   */
  resize(size, variant) {
    const tints = variant === "kiothi" ? PODS : GLASS;
    while (this.size > size) this.take();
    while (this.size < size) this.add(tints[(this.#pattern * 5 + this.size) % tints.length]);
  }

  /**
   * @param {Heap} other
   * @param {boolean} [falling]
   */
  pourInto(other, falling = false) {
    while (this.size > 0) other.add(this.take(), falling);
  }
}

/** The seeds that a player is holding. */
export function makeHand() {
  const palm = make("div");
  const heap = new Heap(palm, 9, 0);
  const element = make("div", "hand", palm, heap.badge);
  element.ariaHidden = "true";
  return { element, heap };
}
