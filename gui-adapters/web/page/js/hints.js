// Help on request: advice with its reason, and the value of each pit.

import { byId, enable, onPress, say } from "./dom.js";
import { readMove } from "./places.js";
import { Latest } from "./latest.js";
import { ask } from "./server.js";
import { arrange } from "./setup.js";
import { rest } from "./sowing.js";
import { capital, moveName, signed } from "./words.js";

/** @import { Marks } from "./board-view.js" */
/** @import { Table } from "./table.js" */
/** @import { Board, Value } from "./types.js" */

/** How long the computer lets advice on its own move be read before it plays. */
const READING_MS = 3000;

export class Hints {
  #table;
  #advising = new Latest();
  #valuing = new Latest();
  /** @type {string | null} */
  #advised = null;
  /** @type {Value[]} */
  #values = [];

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    onPress("ask-advice", () => this.advise());
    onPress("show-values", () => table.choose({ values: !table.settings.values }));
    onPress("follow-advice", () => {
      const { from, into } = readMove(table.game.board, this.#advised ?? "");
      if (from) arrange(table, [from, ...into]);
    });
    let [position, visits] = ["", 0];
    table.watch(() => {
      const now = JSON.stringify(table.game.position);
      if (now !== position) {
        this.#forget();
        visits++;
      }
      position = now;
      const { phase } = table.game.board;
      enable("ask-advice", phase !== "over");
      byId("show-values").ariaPressed = String(table.settings.values);
      byId("follow-advice").hidden = !(this.#advised && table.awaitsPerson && phase === "setup");
    });
    table.watchSettled(
      () => [visits, table.settings.values],
      () => this.#weigh(),
    );
  }

  /** @returns {Marks} */
  get marks() {
    const { board } = this.#table.game;
    /** @type {NonNullable<Marks["tags"]>} */
    const tags = {};
    for (const { move, centiseeds, proven } of this.#values) {
      const { from } = readMove(board, move);
      const value = signed(centiseeds / 100, proven ? 0 : 1);
      const text = proven ? `${value} ✓` : value;
      if (from) tags[from] = { text, spoken: `worth ${proven ? "exactly" : "about"} ${value}` };
    }
    const { from, into } = readMove(board, this.#advised ?? "");
    for (const place of into) {
      const seeds = into.filter((other) => other === place).length;
      tags[place] = { text: `↓${seeds}`, spoken: `put ${seeds} here` };
    }
    return { tags, advised: from };
  }

  /** Asks for advice for the side to move, at that seat's level. */
  advise() {
    const signal = this.#advising.restart();
    this.#table.skip();
    this.#table.courtesy = this.#fetchAdvice(signal).then(() => rest(READING_MS, signal));
  }

  /** @param {AbortSignal} signal */
  async #fetchAdvice(signal) {
    const { board, position } = this.#table.game;
    const { level } = this.#table.seat;
    const heading = `${capital(level)} advice for ${capital(board.mover)}`;
    say("advice", `${heading}…`);
    try {
      const { move, reason } = await ask("advice", { position, level }, signal);
      this.#advised = move;
      say("advice", `★ ${heading}: ${explain(board, move, reason)}`);
      this.#table.changed();
    } catch (error) {
      if (!signal.aborted) say("advice", `No advice: ${/** @type {Error} */ (error).message}.`);
    }
  }

  async #weigh() {
    const signal = this.#valuing.restart();
    const table = this.#table;
    this.#values = [];
    if (!table.settings.values || table.game.board.phase === "over") return;
    try {
      this.#values = await ask("values", { position: table.game.position }, signal);
    } catch (error) {
      if (signal.aborted) return;
      table.problem = `No values: ${/** @type {Error} */ (error).message}.`;
    }
    table.changed();
  }

  #forget() {
    this.#advising.restart();
    this.#valuing.restart();
    this.#advised = null;
    this.#values = [];
    say("advice", "");
  }
}

/**
 * The move and the reason for it. Most reasons name the move themselves.
 * @param {Board} board
 * @param {string} move
 * @param {string} reason
 */
function explain(board, move, reason) {
  if (board.phase === "setup") return `${reason} Each ↓ shows where seeds go.`;
  const name = moveName(board, move);
  return new RegExp(`${name}\\b`, "i").test(reason) ? reason : `${capital(name)}. ${reason}`;
}
