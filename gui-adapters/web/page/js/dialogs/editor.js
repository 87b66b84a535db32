// The position editor, where a game that is played elsewhere is entered.

import { isUpright, onTurn } from "../board/orientation.js";
import { byId, copyOnPress, find, onPress, say, showPartsFor } from "../dom.js";
import { Game } from "../game/game.js";
import { opponent } from "../game/places.js";
import { FIXED_BOARDS, hasSizes } from "../game/variants.js";
import { Latest } from "../latest.js";
import { ask } from "../server.js";
import { complaint } from "../words/errors.js";
import { capital, placeName } from "../words/names.js";
import { BoardEntry } from "./board-entry.js";
import { emptied, flaw, isEven, seedsOf, tally, totalOf, writeFen } from "./draft.js";
import { readBoard } from "./pasted.js";

/** @import { Controller } from "../game/controller.js" */
/** @import { Board, GameRecord, Rules, Variant } from "../types.js" */

const SWITCHES = /** @type {const} */ ([
  "empty_capture",
  "no_captures",
  "end_on_mover_empty",
  "sweep_to_empty",
  "sweep_to_mover",
  "play_on_while_empty",
]);

export class Editor {
  #controller;
  #rules;
  /** @type {BoardEntry} */
  #entry;
  #dialog = find("#editor", HTMLDialogElement);
  #form = find("#editor form", HTMLFormElement);
  #text = find("#editor [name=text]", HTMLTextAreaElement);
  #reading = new Latest();
  /** @type {Promise<string>} Ends once the text has been read, with its fault if it has one. */
  #fault = Promise.resolve("");
  /** Whether the side to advise was picked for this board, and not left from the last game. */
  #isSidePicked = false;
  /** The seeds that the board should have. */
  #fullSeeds = 0;
  /** @type {{game: GameRecord, fen: string, rules: Rules} | null} The moves that were last pasted. */
  #pasted = null;

  /** @param {Controller} controller */
  constructor(controller) {
    this.#controller = controller;
    this.#rules = controller.game.rules;
    this.#entry = new BoardEntry(
      controller.game.board,
      () => this.#edited(),
      () => this.#fullSeeds,
    );

    onPress("show-editor", () =>
      this.#open(controller.game.board, controller.game.rules, "Position"),
    );
    onPress("show-follow", () =>
      this.#open(controller.game.board, controller.game.rules, "Follow a game"),
    );
    onPress("editor-start", () => this.#restart());
    onPress("editor-clear", () => this.#load(emptied(this.#entry.board)));
    onPress("editor-flip", () => this.#turn({ near: opponent(controller.settings.near) }));
    onPress("editor-stand", () => this.#turn({ upright: !isUpright(controller.settings) }));
    onPress("editor-set", () => this.#apply(false));
    onPress("editor-advise", () => this.#apply(true));
    copyOnPress("copy-fen", this.#text);
    onTurn(() => this.#entry.view.stand(isUpright(controller.settings)));
    this.#listen();
    const { draft } = controller.settings;
    if (draft) this.#open(draft, draft.rules ?? controller.game.rules, "Position");
  }

  #listen() {
    const form = this.#form;
    this.#text.addEventListener("input", () => (this.#fault = this.#readText()));
    this.#text.addEventListener("focus", () => this.#text.select());
    form.advised.addEventListener("change", () => (this.#isSidePicked = true));
    for (const field of [
      form.variant,
      form.pits,
      form.seeds,
      ...SWITCHES.map((name) => form[name]),
    ]) {
      field.addEventListener("change", () => this.#changeRules(field.name));
    }
    for (const field of [form.mover, form.opening]) {
      field.addEventListener("change", () => {
        const { board } = this.#entry;
        const opening = board.variant === "kiothi" ? "setup" : "pie";
        const phase = form.opening.checked ? opening : "play";
        this.#load({
          ...board,
          mover: form.mover.value,
          phase,
          nki: phase === "play" ? board.nki : [],
        });
      });
    }
    // Enter goes on to the next pit. Only a button takes the board, which may be half typed.
    form.addEventListener("submit", (event) => event.preventDefault());
    this.#dialog.addEventListener("close", () => this.#controller.choose({ draft: null }));
  }

  /**
   * @param {Board} board
   * @param {Rules} rules
   * @param {string} title
   */
  #open(board, rules, title) {
    this.#rules = rules;
    this.#pasted = null;
    const { following } = this.#controller.settings;
    this.#form.advised.value = following && following !== board.mover ? following : "mover";
    this.#isSidePicked = false;
    say("editor-title", title);
    this.#load(board.phase === "over" ? emptied(board) : board);
    this.#dialog.showModal();
  }

  /** @param {Board} board */
  #load(board) {
    this.#show(board);
    this.#edited();
  }

  /** @param {Board} board */
  #show(board) {
    const [form, { game, settings }] = [this.#form, this.#controller];
    // A deal has its own number of seeds, which the rules do not tell.
    const isDealt =
      game.deal && hasSizes(board.variant) && totalOf(board) === totalOf(game.root.board);
    this.#fullSeeds = isDealt ? totalOf(board) : seedsOf(board, this.#rules);
    this.#entry.view.stand(isUpright(settings));
    this.#entry.load(structuredClone(board), settings.near);
    showPartsFor(this.#dialog, board.variant);
    say("editor-stand", isUpright(settings) ? "Lay flat" : "Stand upright");
    say("editor-opening", board.variant === "kiothi" ? "The setup is due" : "The pie rule is open");
    form.variant.value = board.variant;
    form.pits.value = board.rows.south.length;
    form.seeds.value = this.#rules.seeds;
    for (const name of SWITCHES) form[name].checked = Boolean(this.#rules[name]);
    form.mover.value = board.mover;
  }

  /** The board is now ahead of the text. */
  #edited() {
    this.#reading.restart();
    this.#fault = Promise.resolve("");
    this.#text.value = writeFen(this.#entry.board);
    this.#accept("");
  }

  /** @param {string} note How the text was read. */
  #accept(note) {
    const { board } = this.#entry;
    const { excess, text } = tally(board, this.#fullSeeds);
    say("editor-problem", "");
    say("editor-reading", note);
    say("editor-total", text);
    byId("editor-total").classList.toggle("full", excess === 0);
    this.#form.opening.checked = board.phase === "setup" || board.phase === "pie";
    this.#controller.settings.draft = { ...board, rules: this.#rules };
    this.#controller.changed();
  }

  /** @param {Partial<Controller["settings"]>} view */
  #turn(view) {
    this.#controller.choose(view);
    this.#load(this.#entry.board);
  }

  /** @param {string} field The name of the one that changed. Only a new shape replaces the board. */
  async #changeRules(field) {
    const { variant, pits, seeds } = this.#form;
    if (!pits.reportValidity() || !seeds.reportValidity()) return;
    const { board } = this.#entry;
    const isNewShape =
      field === "pits" || (field === "variant" && !carriesOver(board, variant.value));
    const size = hasOwnShape(board.variant) ? {} : { pits: pits.valueAsNumber };
    const chosen = {
      variant: variant.value,
      seeds: seeds.valueAsNumber,
      ...Object.fromEntries(SWITCHES.map((name) => [name, this.#form[name].checked])),
    };
    this.#rules = { ...this.#rules, ...chosen, ...size };
    if (isNewShape || (field === "seeds" && isEven(board))) await this.#restart();
    else if (hasSizes(variant.value)) this.#load({ ...board, variant: variant.value });
    else this.#load({ ...board, variant: variant.value, phase: "play" });
  }

  async #restart() {
    const signal = this.#reading.restart();
    try {
      const { rules, boards } = await ask("open", { game: { rules: this.#rules } }, signal);
      this.#rules = rules;
      this.#load(boards[0]);
    } catch (error) {
      if (!signal.aborted) say("editor-problem", complaint(error));
    }
  }

  async #readText() {
    const [signal, rules] = [this.#reading.restart(), this.#rules];
    say("editor-reading", "");
    if (!this.#text.value.trim()) return "Paste a position, or enter it on the board.";
    try {
      const { fen, note, game } = await readBoard(this.#text.value, rules, signal);
      this.#show((await ask("open", { game: { rules, fen } }, signal)).boards[0]);
      this.#pasted = game.moves?.length ? { game, fen: writeFen(this.#entry.board), rules } : null;
      if (!this.#isSidePicked) this.#form.advised.value = "mover";
      this.#accept(note ? `${capital(note)}.` : "");
      return "";
    } catch (error) {
      if (signal.aborted) return "";
      say("editor-problem", complaint(error));
      // On a phone the message takes the room that the text was in.
      this.#text.scrollIntoView({ block: "nearest" });
      return complaint(error);
    }
  }

  /** @param {boolean} follows Whether the game goes on elsewhere, and wants advice. */
  async #apply(follows) {
    const fault = await this.#fault;
    const { board, unfinished } = this.#entry;
    const problem = fault || (unfinished ? `${placeName(unfinished)} needs a count.` : flaw(board));
    if (problem) return say("editor-problem", problem);
    try {
      const [rules, fen, pasted] = [this.#rules, writeFen(board), this.#pasted];
      // A pasted game keeps its moves, so that it can be reviewed, unless its board was changed.
      const isPasted = pasted?.fen === fen && pasted.rules === rules;
      const opening = Game.open(isPasted ? pasted.game : { rules, fen });
      const advised = this.#form.advised.value;
      const following = advised === "mover" ? board.mover : advised;
      const choices = { paused: !follows, following: follows ? following : null };
      if (!(await this.#controller.begin(opening, choices))) return;
      const { excess, text } = tally(board, this.#fullSeeds);
      // A position that is made up may well use fewer seeds.
      if (follows ? excess !== 0 : excess > 0) {
        this.#controller.problem = `Check the seeds under Position. It has ${text}.`;
      }
      this.#dialog.close();
      this.#controller.changed();
    } catch (error) {
      say("editor-problem", complaint(error));
    }
  }
}

/**
 * Whether what has been entered is worth keeping in another game.
 * @param {Board} board
 * @param {Variant} variant
 */
function carriesOver(board, variant) {
  const games = [board.variant, variant];
  if (games.some(hasOwnShape)) return false;
  const [fixed] = games.flatMap((game) => FIXED_BOARDS[game] ?? []);
  return !fixed || (board.rows.south.length === fixed.pits && !isEven(board));
}

/**
 * Whether its board has marks, and so fits no other game.
 * @param {Variant} variant
 */
function hasOwnShape(variant) {
  return variant === "kiothi" || variant === "togyzkumalak";
}
