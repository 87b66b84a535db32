// The dialog that gives a link to the game, saves it as a record, and opens record files and stored
// games.

import { actionButton, byId, copyOnPress, find, make, onPress, say, show } from "../dom.js";
import { Game } from "../game/game.js";
import { writeLink } from "../game/link.js";
import { SIDES } from "../game/places.js";
import { seatOfPlayer } from "../game/players.js";
import { writeRecord } from "../game/record.js";
import { readRecords } from "../server.js";
import { complaint } from "../words/errors.js";
import { counted } from "../words/names.js";
import { showRecords } from "./record-list.js";

/** @import { Ply } from "../game/game.js" */
/** @import { GameStorage } from "../game/storage.js" */
/** @import { Controller } from "../game/controller.js" */
/** @import { RecordedGame, Welcome } from "../types.js" */

/**
 * @param {Controller} controller
 * @param {GameStorage} storage
 * @param {Welcome} welcome
 */
export function mountShare(controller, storage, welcome) {
  const dialog = find("#share", HTMLDialogElement);
  const link = find("#link", HTMLInputElement);
  const file = find("#record-file", HTMLInputElement);

  /** @param {RecordedGame} chosen */
  async function open(chosen) {
    const [south, north] = SIDES.map((side, index) =>
      seatOfPlayer(chosen.names[index], controller.settings.seats[side], welcome),
    );
    const choices = { seats: { south, north }, paused: true, following: null };
    controller.begin(await openRecord(chosen), choices);
    dialog.close();
  }

  /** @param {GameStorage["previous"]} earlier */
  function goBack(earlier) {
    report(storage.goBack(earlier).then(() => dialog.close()));
  }

  /** @param {File} picked */
  async function offer(picked) {
    showRecords([], open);
    say("record-notice", "");
    const { games, tooLong } = await readRecords(picked);
    const [kept, cut] = [counted(games.length, "whole game"), games.at(-1)?.cut_off_at];
    if (tooLong)
      say("record-notice", `The file is too long to read to its end. It begins with ${kept}.`);
    else if (cut) say("record-notice", `The file is cut off in line ${cut}, after ${kept}.`);
    else if (games.length === 1) return open(games[0]);
    showRecords(games, (chosen) => report(open(chosen)));
  }

  onPress("show-share", () => {
    link.value = new URL(writeLink(controller.game, controller.settings), location.href).href;
    say("share-problem", "");
    show("save-variation", controller.game.departure !== null);
    show("previous-game", storage.previous !== null);
    const stored = storage.otherGames().map(({ snapshot, title, time }) => {
      const date = new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      return make(
        "li",
        "",
        actionButton(`${date} · ${title}`, () => goBack(snapshot)),
      );
    });
    byId("stored-games").replaceChildren(...stored);
    show("stored-choice", stored.length > 0);
    dialog.showModal();
  });
  copyOnPress("copy-link", link);
  onPress("save-record", () => report(download(controller, controller.game.mainLine, welcome)));
  onPress("save-variation", () => report(download(controller, controller.game.line, welcome)));
  onPress("previous-game", () => goBack(storage.previous));
  file.addEventListener("change", async () => {
    const picked = file.files?.[0];
    if (picked) await report(offer(picked), `${picked.name} cannot be opened`);
    // Otherwise picking the same file again would be no change.
    file.value = "";
  });
}

/** @param {RecordedGame} recorded */
async function openRecord(recorded) {
  const { game: record, forecasts, names } = recorded;
  const game = await Game.open(record);
  game.names = { south: names[0], north: names[1] };
  game.source = recorded;
  game.line.slice(1).forEach((ply, index) => {
    ply.forecast = ply.recordedScore = forecasts[index] ?? null;
  });
  return game;
}

/**
 * @param {Controller} controller
 * @param {Ply[]} line
 * @param {Welcome} welcome
 */
async function download(controller, line, { guest }) {
  const { game } = controller;
  const text = await writeRecord(controller, line, guest);
  const anchor = make("a");
  anchor.href = URL.createObjectURL(new Blob([text], { type: "application/jsonl" }));
  anchor.download = `${game.rules.variant}.jsonl`;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/**
 * @param {Promise<void>} work
 * @param {string} [heading]
 */
async function report(work, heading) {
  say("share-problem", "");
  await work.catch((error) => say("share-problem", complaint(error, heading)));
}
