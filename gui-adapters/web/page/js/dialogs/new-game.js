// The dialog that chooses a game, its size and its rules.

import { find, onPress, showPartsFor } from "../dom.js";
import { Game } from "../game/game.js";
import { complaint } from "../words/errors.js";

/** @import { Table } from "../game/table.js" */
/** @import { Rules } from "../types.js" */

/** Kiothi's no-capture limit in a game that a class can finish, and the engine's own. */
const [SHORT_LIMIT, FULL_LIMIT] = [40, 300];

/** @param {Table} table */
export function mountNewGame(table) {
  const dialog = find("#new-game", HTMLDialogElement);
  const form = find("#new-game form", HTMLFormElement);
  const inputs = [...form.querySelectorAll("input")].filter(({ name }) => name !== "duration");

  /** @param {Partial<Rules>} rules */
  async function start(rules, following = table.settings.following) {
    try {
      table.begin(await Game.open({ rules }), { paused: false, following });
    } catch (error) {
      table.problem = complaint(error, "No new game");
      table.changed();
    }
  }

  function showOptions() {
    showPartsFor(dialog, form.variant.value);
    for (const input of inputs) input.disabled = input.closest("[hidden]") !== null;
    for (const preset of form.duration)
      preset.checked = preset.value === form.no_capture_limit.value;
  }

  onPress("play-again", () => start(table.game.rules));
  onPress("show-new-game", () => {
    const rules = { ...table.game.rules };
    if (rules.no_capture_limit === FULL_LIMIT) rules.no_capture_limit = SHORT_LIMIT;
    for (const input of inputs) {
      const value = rules[/** @type {keyof Rules} */ (input.name)];
      if (input.type === "number") input.value = String(value);
      else input.checked = value === true || value === input.value;
    }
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
    dialog.close();
    start({ variant: form.variant.value, ...Object.fromEntries(options) }, null);
  });
}
