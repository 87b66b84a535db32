// The rules dialog. Each game's picture is a real position, and its move is the engine's trace.

import { BoardView } from "../board/board-view.js";
import { animateMove } from "../board/sowing.js";
import { byId, find, onPress, say, showPartsFor } from "../dom.js";
import { Game } from "../game/game.js";
import { capturesOf, lapsOf } from "../game/laps.js";
import { readMove } from "../game/places.js";
import { BEATS } from "../game/settings.js";
import { Latest } from "../latest.js";
import { ask } from "../server.js";
import { complaint } from "../words/errors.js";
import { counted } from "../words/names.js";
import { story } from "../words/story.js";

/** @import { Controller } from "../game/controller.js" */
/** @import { Rules, Variant } from "../types.js" */

const EXAMPLES = {
  kalah: {
    fen: "2,3,1,4,0,5/3,6,2,0,4,3 8 7 s",
    move: "2",
    caption: "South's pit 2 has three seeds. The last will land in empty pit 5 and capture.",
  },
  avalanche: {
    fen: "3,2,0,3,1,4/0,5,2,4,3,1 11 9 s",
    move: "2",
    caption: "South's pit 2 reaches pit 4, and the relay from there ends on North's row.",
  },
  kiothi: {
    fen: "0,2,0,1,0,6n,0,7n,0,3/0,1,7,0,0,0,6n,2,3,1 10 11 s 0",
    move: "10",
    caption: "South's pit 10 relays round the board to pit 1, where a chain runs up to an nki pit.",
  },
  oware: {
    fen: "3,1,0,2,5,1/4,1,2,1,0,6 12 10 s",
    move: "5",
    caption: "South's pit 5 has five seeds. The last makes two in North's pit 4, and captures.",
  },
  togyzkumalak: {
    fen: "3,1,2,0,12,4,6,5,2/4,1,2,1,7,3,0,5,3 51 50 s 0",
    move: "8",
    caption: "South's pit 8 keeps one of its five seeds. The last makes three in North's pit 3.",
  },
  mangala: {
    fen: "3,0,2,1,5,2/2,3,1,4,0,3 12 10 s",
    move: "5",
    caption: "South's pit 5 keeps one of its five seeds. The last makes four in North's pit 2.",
  },
};
const WITHOUT_CAPTURES = {
  ...EXAMPLES.kalah,
  caption: "South's pit 2 has three seeds. The last will land in empty pit 5, and stay there.",
};

/** @param {Controller} controller */
export function mountRulesHelp(controller) {
  const dialog = find("#rules", HTMLDialogElement);
  const tabs = [...dialog.querySelectorAll("button")].filter(({ value }) => value in EXAMPLES);
  const view = new BoardView(byId("rules-board"));
  const showing = new Latest();
  /** @type {Variant} */
  let shown = "kalah";

  /**
   * @param {Variant} variant
   * @param {boolean} playMove
   */
  async function show(variant, playMove) {
    const signal = showing.restart();
    const { game } = controller;
    const isOwn = variant === game.rules.variant;
    const isPeaceful = isOwn && variant === "kalah" && game.rules.no_captures;
    const { fen, move, caption } = isPeaceful ? WITHOUT_CAPTURES : EXAMPLES[variant];
    shown = variant;
    showPartsFor(dialog, variant);
    for (const tab of tabs) tab.ariaPressed = String(tab.value === variant);
    say("rules-caption", caption);
    try {
      const own = isOwn ? game : await Game.open({ rules: { variant } });
      if (signal.aborted) return;
      showOptions(dialog, { ...own.rules, pie_rule: own.root.board.phase === "pie" });

      const rules = { ...own.rules, pie_rule: false };
      const [before] = (await ask("open", { game: { rules, fen } }, signal)).boards;
      const { trace, board } = await ask("play", { position: { rules, fen }, move }, signal);
      const played = { before, steps: trace.steps };
      const { from } = readMove(before, move);
      view.show(before, playMove ? { origin: from } : { advised: from });
      if (!playMove) return;
      await animateMove(view, played, BEATS.normal, signal);
      if (signal.aborted) return;
      const landing = lapsOf(played).at(-1)?.landing;
      view.show(board, { origin: from, landing, captured: capturesOf(played).pits });
      say("rules-caption", story(played, rules));
    } catch (error) {
      if (!signal.aborted) say("rules-caption", complaint(error));
    }
  }

  onPress("show-rules", () => {
    show(controller.game.rules.variant, false);
    dialog.showModal();
  });
  onPress("rules-play", () => show(shown, true));
  for (const tab of tabs) {
    tab.addEventListener("click", () => show(/** @type {Variant} */ (tab.value), false));
  }
}

/**
 * A part with `data-with` or `data-without` is shown only if that option is on, or off.
 * @param {HTMLElement} dialog
 * @param {Rules} rules
 */
function showOptions(dialog, rules) {
  const isOn = (/** @type {string} */ option) => rules[/** @type {keyof Rules} */ (option)];
  for (const part of dialog.querySelectorAll("[data-with], [data-without]")) {
    const [needs, bars] = [part.getAttribute("data-with"), part.getAttribute("data-without")];
    part.toggleAttribute("hidden", Boolean((needs && !isOn(needs)) || (bars && isOn(bars))));
  }
  for (const limit of dialog.querySelectorAll(".no-capture-limit")) {
    limit.textContent = counted(rules.no_capture_limit, "move");
  }
}
