// The moves of the game, with its variations and a review's comments, to step through.

import { actionButton, byId, enable, make, onPress, setChildren, terseButton } from "../dom.js";
import { judge } from "../game/review.js";
import { capital, moveName } from "../words/names.js";
import { judgementWords } from "../words/review.js";

/** @import { Ply } from "../game/game.js" */
/** @import { Controller } from "../game/controller.js" */

/**
 * @typedef {object} Entry
 * @property {Ply["values"]} values Those that it was judged by.
 * @property {HTMLElement} button
 * @property {HTMLElement[]} items The move, and the comment on it if it is a mistake.
 */

/** @param {Controller} controller */
export function mountMoveList(controller) {
  const list = new MoveList(controller);
  const jump = (/** @type {Ply | null | undefined} */ ply) => ply && controller.goTo(ply);
  onPress("leave-variation", () => jump(controller.game.departure?.parent?.children[0]));
  onPress("delete-variation", () => {
    controller.settings.paused = true;
    jump(controller.game.prune());
  });
  onPress("promote-variation", () => {
    controller.game.promote();
    controller.changed();
  });

  controller.watch(() => {
    for (const id of ["leave-variation", "promote-variation", "delete-variation"]) {
      enable(id, controller.game.departure !== null);
    }
    list.draw();
  });
}

/** Only the entries that changed are made again, which keeps the focus and a long game quick. */
class MoveList {
  #controller;
  #list = byId("moves");
  /** @type {WeakMap<Ply, Entry>} */
  #entries = new WeakMap();
  /** @type {WeakMap<Ply, {item: HTMLElement, list: HTMLElement}>} By a variation's first move. */
  #variations = new WeakMap();
  /** @type {HTMLElement | undefined} */
  #current;

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
  }

  draw() {
    const { root, ply } = this.#controller.game;
    setChildren(this.#list, this.#itemsAfter(root));
    const { retrying, studied } = this.#controller;
    this.#list.classList.toggle("hides-answers", studied !== null && retrying === ply);
    const current = this.#entries.get(ply)?.button;
    if (current === this.#current) return;
    this.#current?.removeAttribute("aria-current");
    this.#current = current;
    if (!current) return;
    current.ariaCurrent = "step";
    // A move that was just pressed is in sight, and stays under the pointer.
    const { scrollTop, clientHeight } = this.#list;
    const top = current.offsetTop - scrollTop;
    if (top + current.offsetHeight / 2 < 0 || top + current.offsetHeight / 2 > clientHeight) {
      this.#list.scrollTop = current.offsetTop - clientHeight / 2;
    }
  }

  /**
   * @param {Ply} start
   * @returns {HTMLElement[]}
   */
  #itemsAfter(start) {
    const items = [];
    for (let ply = start; ply.children.length > 0; ply = ply.children[0]) {
      const [next, ...others] = ply.children;
      items.push(...this.#entry(next).items, ...others.map((other) => this.#variation(other)));
    }
    return items;
  }

  /** @param {Ply} first */
  #variation(first) {
    let parts = this.#variations.get(first);
    if (!parts) {
      const list = make("ol");
      list.ariaLabel = "Variation";
      this.#variations.set(first, (parts = { list, item: make("li", "variation", list) }));
    }
    setChildren(parts.list, [...this.#entry(first).items, ...this.#itemsAfter(first)]);
    return parts.item;
  }

  /** @param {Ply} ply */
  #entry(ply) {
    const known = this.#entries.get(ply);
    const entry =
      known && known.values === ply.parent?.values ? known : makeEntry(this.#controller, ply);
    this.#entries.set(ply, entry);
    return entry;
  }
}

/**
 * @param {Controller} controller
 * @param {Ply} ply Not the start.
 * @returns {Entry}
 */
function makeEntry(controller, ply) {
  const { move, number } = ply;
  const { board: before, values } = ply.parent ?? ply;
  const { mover } = before;
  const gain = move === "swap" ? 0 : ply.board.stores[mover] - before.stores[mover];
  const playok = before.playok?.[before.choices.indexOf(move)];
  const judgement = judge(ply);
  const grade = judgement?.grade;
  const words = [
    `Move ${number}, ${capital(mover)}: ${moveName(before, move)}`,
    gain > 0 && `gains ${gain}`,
    grade?.name,
  ];
  const button = terseButton(
    `${mover} ${grade?.name ?? ""}`,
    words.filter(Boolean).join(", "),
    make("small", "", String(number)),
    make("b", "", `${capital(mover)[0]} ${playok ?? move.replace(/:.*/, "…")}`),
    grade
      ? make("b", "glyph", grade.glyph)
      : make("small", "", gain > 0 && !playok ? `+${gain}` : ""),
  );
  button.addEventListener("click", () => controller.goTo(ply));
  const items = [make("li", "", button)];
  if (judgement && grade) {
    const comment = make("span", "", judgementWords(before, move, judgement));
    const again = actionButton("Try again", () => {
      controller.retry(ply);
      byId("screen").scrollIntoView({ block: "nearest" });
    });
    again.ariaLabel = `Try again at move ${number}`;
    items.push(make("li", `comment ${grade.name}`, comment, again));
  }
  return { values, button, items };
}
