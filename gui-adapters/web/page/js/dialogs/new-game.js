// The dialog that chooses a game, its size, its rules and its start.

import { find, onPress, say, showPartsFor } from "../dom.js";
import { Game } from "../game/game.js";
import { Latest } from "../latest.js";
import { ask } from "../server.js";
import { complaint } from "../words/errors.js";
import { StartChoice } from "./start-choice.js";

/** @import { Controller } from "../game/controller.js" */
/** @import { Deal, Rules, GameRecord } from "../types.js" */

/** Kiothi's no-capture limit in a game that a class can finish, and the engine's own. */
const [SHORT_LIMIT, FULL_LIMIT] = [40, 300];

/** @param {Controller} controller */
export function mountNewGame(controller) {
  const dialog = find("#new-game", HTMLDialogElement);
  const form = find("#new-game form", HTMLFormElement);
  const inputs = [...form.querySelectorAll("input")].filter(
    ({ name }) => name && name !== "duration",
  );
  const startChoice = new StartChoice();
  const dealing = new Latest();

  /**
   * @param {GameRecord} record
   * @param {Deal | null} deal
   */
  async function start(record, deal, following = controller.settings.following) {
    try {
      const opening = Game.open(record).then((game) => Object.assign(game, { deal }));
      await controller.begin(opening, { paused: false, exploring: false, following });
    } catch (error) {
      controller.problem = complaint(error, "No new game");
      controller.changed();
    }
  }

  /** Gives up any deal that is being looked for. */
  function restartDealing() {
    for (const id of ["dealing", "new-game-problem"]) say(id, "");
    return dealing.restart();
  }

  /**
   * The dialog stays open meanwhile, since a fair deal takes a while and may be refused.
   * @param {Partial<Rules>} rules
   * @param {Deal} deal
   */
  async function startDealt(rules, deal) {
    const signal = restartDealing();
    say("dealing", "Dealing…");
    try {
      const { fen } = await ask("deal", { rules, ...deal }, signal);
      dialog.close();
      start({ rules, fen }, deal, null);
    } catch (error) {
      if (signal.aborted) return;
      say("dealing", "");
      say("new-game-problem", complaint(error));
    }
  }

  function showOptions() {
    restartDealing();
    showPartsFor(dialog, form.variant.value);
    startChoice.draw();
    for (const input of inputs) input.disabled = input.closest("[hidden]") !== null;
    for (const preset of form.duration)
      preset.checked = preset.value === form.no_capture_limit.value;
  }

  dialog.addEventListener("close", restartDealing);
  onPress("play-again", () => {
    const { rules, fen, deal } = controller.game;
    start({ rules, fen: deal && fen }, deal);
  });
  onPress("show-new-game", () => {
    const rules = { ...controller.game.rules };
    if (rules.no_capture_limit === FULL_LIMIT) rules.no_capture_limit = SHORT_LIMIT;
    for (const input of inputs) {
      const value = rules[/** @type {keyof Rules} */ (input.name)];
      if (input.type === "number") input.value = String(value);
      else input.checked = value === true || value === input.value;
    }
    startChoice.load(controller.game.deal);
    showOptions();
    dialog.showModal();
  });
  form.addEventListener("input", ({ target }) => {
    const isPreset = target instanceof HTMLInputElement && target.name === "duration";
    if (isPreset) form.no_capture_limit.value = target.value;
    showOptions();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const options = inputs
      .filter(({ type, disabled }) => type !== "radio" && !disabled)
      .map((input) => [input.name, input.type === "number" ? input.valueAsNumber : input.checked]);
    const rules = { variant: form.variant.value, ...Object.fromEntries(options) };
    const { deal } = startChoice;
    if (deal) return startDealt(rules, deal);
    dialog.close();
    start({ rules }, null, null);
  });
}
