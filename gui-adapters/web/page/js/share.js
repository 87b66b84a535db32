// The dialog that gives a link to the game, saves it as a record, and opens record files.

import { byId, copyOnPress, find, make, onPress, say } from "./dom.js";
import { Game } from "./game.js";
import { writeLink } from "./link.js";
import { SIDES } from "./places.js";
import { ask, readRecords } from "./server.js";
import { capital } from "./words.js";

/** @import { Table } from "./table.js" */
/** @import { RecordedGame } from "./types.js" */

/** @param {Table} table */
export function mountShare(table) {
  const dialog = find("#share", HTMLDialogElement);
  const link = find("#link", HTMLInputElement);
  const file = find("#record-file", HTMLInputElement);
  const choice = find("#record-games", HTMLSelectElement);
  /** @type {RecordedGame[]} */
  let recorded = [];

  /** @param {RecordedGame} chosen */
  async function open({ game, forecasts }) {
    table.begin(await Game.open(game, forecasts), true);
    dialog.close();
  }

  /** @param {File} picked */
  async function offer(picked) {
    byId("record-choice").hidden = true;
    const { games, tooLong } = await readRecords(picked);
    recorded = games;
    if (recorded.length === 1) return open(recorded[0]);
    const extent = tooLong ? "The first" : "Its";
    say("record-count", `${extent} ${recorded.length} games`);
    choice.replaceChildren(...recorded.map(({ title }) => new Option(title)));
    byId("record-choice").hidden = false;
  }

  onPress("show-share", () => {
    link.value = new URL(writeLink(table.game, table.settings), location.href).href;
    say("share-problem", "");
    dialog.showModal();
  });
  copyOnPress("copy-link", link);
  onPress("save-record", () => report(download(table)));
  onPress("open-record", () => report(open(recorded[choice.selectedIndex])));
  file.addEventListener("change", async () => {
    if (file.files?.[0]) await report(offer(file.files[0]));
    // Otherwise picking the same file again would be no change.
    file.value = "";
  });
}

/** @param {Table} table */
async function download({ game, settings }) {
  const seats = SIDES.map((side) => settings.seats[side]);
  const text = await ask("record", { game: game.score(), seats, forecasts: game.forecasts });
  const anchor = make("a");
  anchor.href = URL.createObjectURL(new Blob([text], { type: "application/jsonl" }));
  anchor.download = `${game.rules.variant}.jsonl`;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/** @param {Promise<void>} work */
async function report(work) {
  say("share-problem", "");
  await work.catch(({ message }) => say("share-problem", `${capital(message)}.`));
}
