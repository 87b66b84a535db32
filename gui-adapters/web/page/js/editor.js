// The position editor: a number for each pit, kept in step with the FEN.

import { BoardView } from "./board-view.js";
import { byId, copyOnPress, find, make, onPress, say } from "./dom.js";
import { Game } from "./game.js";
import { SIDES, locate, pitOf, seedsAt } from "./places.js";
import { Latest } from "./latest.js";
import { ask } from "./server.js";
import { capital, placeName } from "./words.js";

/** @import { Hints } from "./hints.js" */
/** @import { Table } from "./table.js" */
/** @import { Board, Place, Side } from "./types.js" */

const MOST_TYPED = 999;

/** @param {Board} board */
function writeFen({ rows, stores, nki, mover, phase, moves_since_capture: quiet }) {
  const inSetup = phase === "setup";
  const row = (/** @type {Side} */ side) =>
    rows[side].map((seeds, index) => {
      return seeds && !inSetup && nki.includes(pitOf(side, index + 1)) ? `${seeds}n` : seeds;
    });
  const state = inSetup || phase === "pie" ? phase : (quiet ?? "");
  return `${SIDES.map(row).join("/")} ${stores.south} ${stores.north} ${mover[0]} ${state}`.trim();
}

export class Editor {
  #table;
  #draft;
  #dialog = find("#editor", HTMLDialogElement);
  #view = new BoardView(byId("editor-board"), { upright: true });
  #fen = find("#editor [name=fen]", HTMLInputElement);
  #mover = find("#editor [name=mover]", HTMLSelectElement);
  #opening = find("#editor [name=opening]", HTMLInputElement);
  #reading = new Latest();

  /**
   * @param {Table} table
   * @param {Hints} hints
   */
  constructor(table, hints) {
    this.#table = table;
    this.#draft = table.game.board;
    onPress("show-editor", () => this.#open(table.game.board));
    onPress("editor-clear", () => {
      const row = this.#draft.rows.south.map(() => 0);
      const empty = { rows: { south: row, north: [...row] }, stores: { south: 0, north: 0 } };
      this.#load({ ...this.#draft, ...empty, nki: [] });
      this.#edited();
    });
    copyOnPress("copy-fen", this.#fen);
    this.#fen.addEventListener("input", () => this.#readFen());
    for (const field of [this.#mover, this.#opening]) {
      field.addEventListener("change", () => {
        const opening = this.#draft.variant === "kiothi" ? "setup" : "pie";
        this.#draft.mover = /** @type {Side} */ (this.#mover.value);
        this.#draft.phase = this.#opening.checked ? opening : "play";
        this.#edited();
      });
    }
    this.#dialog.addEventListener("close", () => table.choose({ draft: null }));
    this.#dialog.addEventListener("submit", async (event) => {
      event.preventDefault();
      const wantsAdvice = event.submitter?.getAttribute("value") === "advice";
      if ((await this.#apply()) && wantsAdvice && table.game.board.phase !== "over") hints.advise();
    });
    if (table.settings.draft) this.#open(table.settings.draft);
  }

  /** @param {Board} board */
  #open(board) {
    this.#load(board);
    this.#edited();
    this.#dialog.showModal();
  }

  /** @param {Board} board */
  #load(board) {
    this.#draft = structuredClone(board);
    this.#view.show(board);
    this.#mover.value = board.mover;
    this.#opening.checked = board.phase === "setup" || board.phase === "pie";
    find("#editor-opening span", HTMLElement).textContent =
      board.variant === "kiothi" ? "The setup is due" : "The pie rule is open";
    for (const [place, { element }] of this.#view.hollows) {
      for (const old of element.querySelectorAll("input, label")) old.remove();
      element.append(this.#countField(place));
      if (board.variant === "kiothi" && locate(place).number) element.append(this.#nkiField(place));
    }
  }

  /** @param {Place} place */
  #countField(place) {
    const { side, number } = locate(place);
    const field = make("input");
    Object.assign(field, { type: "number", min: 0, max: MOST_TYPED, inputMode: "numeric" });
    field.value = String(seedsAt(this.#draft, place));
    field.ariaLabel = placeName(place);
    field.addEventListener("focus", () => field.select());
    field.addEventListener("input", () => {
      if (!field.validity.valid) return;
      if (number) this.#draft.rows[side][number - 1] = Number(field.value);
      else this.#draft.stores[side] = Number(field.value);
      this.#edited();
    });
    return field;
  }

  /** @param {Place} place */
  #nkiField(place) {
    const box = make("input");
    Object.assign(box, { type: "checkbox", checked: this.#draft.nki.includes(place) });
    box.ariaLabel = `${placeName(place)} is nki`;
    box.addEventListener("change", () => {
      const others = this.#draft.nki.filter((other) => other !== place);
      this.#draft.nki = box.checked ? [...others, place] : others;
      this.#edited();
    });
    return make("label", "", box, "nki");
  }

  #edited() {
    this.#reading.restart();
    this.#view.show(this.#draft);
    this.#fen.value = writeFen(this.#draft);
    this.#accept();
  }

  #accept() {
    say("editor-problem", "");
    this.#table.settings.draft = this.#draft;
    this.#table.changed();
  }

  #score() {
    return { rules: this.#table.game.rules, fen: this.#fen.value };
  }

  async #readFen() {
    const signal = this.#reading.restart();
    try {
      this.#load((await ask("open", { game: this.#score() }, signal)).boards[0]);
      this.#accept();
    } catch (error) {
      if (!signal.aborted) refuse(error);
    }
  }

  async #apply() {
    this.#reading.restart();
    try {
      this.#table.begin(await Game.open(this.#score()), true);
      this.#dialog.close();
      return true;
    } catch (error) {
      refuse(error);
      return false;
    }
  }
}

/** @param {unknown} error */
function refuse(error) {
  // The engine's advice to set an option means, on this page, to start that game first.
  const { message } = /** @type {Error} */ (error);
  const cause = message.replace(/set the Variant option( to)?/, (_, to) =>
    to ? "under New game, first choose" : "use New game first",
  );
  say("editor-problem", `${capital(cause)}.`);
}
