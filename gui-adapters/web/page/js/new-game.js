// The dialog that chooses a game and its options.

import { find, onPress, showPartsFor } from "./dom.js";
import { Game } from "./game.js";

/** @import { Table } from "./table.js" */
/** @import { Rules } from "./types.js" */

/** @param {Table} table */
export function mountNewGame(table) {
  const dialog = find("#new-game", HTMLDialogElement);
  const form = find("#new-game form", HTMLFormElement);
  const inputs = [...form.querySelectorAll("input")];

  /** @param {Partial<Rules>} rules */
  async function start(rules) {
    try {
      table.begin(await Game.open({ rules }), false);
    } catch (error) {
      table.problem = `No new game: ${/** @type {Error} */ (error).message}.`;
      table.changed();
    }
  }

  function showOptions() {
    showPartsFor(dialog, form.variant.value);
    for (const input of inputs) input.disabled = input.closest("[hidden]") !== null;
  }

  onPress("play-again", () => start(table.game.rules));
  onPress("show-new-game", () => {
    for (const input of inputs) {
      const value = table.game.rules[/** @type {keyof Rules} */ (input.name)];
      if (input.type === "number") input.value = String(value);
      else input.checked = value === true || value === input.value;
    }
    showOptions();
    dialog.showModal();
  });
  form.addEventListener("change", showOptions);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const options = inputs
      .filter(({ type, disabled }) => type !== "radio" && !disabled)
      .map((input) => [input.name, input.type === "number" ? input.valueAsNumber : input.checked]);
    dialog.close();
    start({ variant: form.variant.value, ...Object.fromEntries(options) });
  });
}
