// The dialog that gives a link to the game, saves it as a record, and opens record files.

import { copyOnPress, find, make, onPress, say, show } from "../dom.js";
import { writeLink } from "../game/link.js";
import { SIDES } from "../game/places.js";
import { restore } from "../game/snapshot.js";
import { ask, readRecords } from "../server.js";
import { complaint } from "../words/errors.js";
import { counted } from "../words/names.js";
import { RecordList } from "./record-list.js";

/** @import { Ply } from "../game/game.js" */
/** @import { GameStorage } from "../game/storage.js" */
/** @import { Controller } from "../game/controller.js" */
/** @import { RecordedGame } from "../types.js" */

/**
 * @param {Controller} controller
 * @param {GameStorage} storage
 */
export function mountShare(controller, storage) {
  const dialog = find("#share", HTMLDialogElement);
  const link = find("#link", HTMLInputElement);
  const file = find("#record-file", HTMLInputElement);
  const list = new RecordList((chosen) => report(open(chosen)));

  /** @param {RecordedGame} chosen */
  async function open(chosen) {
    controller.begin(await openRecord(chosen), { paused: true, following: null });
    dialog.close();
  }

  /** @param {File} picked */
  async function offer(picked) {
    list.show([]);
    say("record-notice", "");
    const { games, tooLong } = await readRecords(picked);
    const [kept, cut] = [counted(games.length, "whole game"), games.at(-1)?.cut_off_at];
    if (tooLong)
      say("record-notice", `The file is too long to read to its end. It begins with ${kept}.`);
    else if (cut) say("record-notice", `The file is cut off in line ${cut}, after ${kept}.`);
    else if (games.length === 1) return open(games[0]);
    list.show(games);
  }

  onPress("show-share", () => {
    link.value = new URL(writeLink(controller.game, controller.settings), location.href).href;
    say("share-problem", "");
    show("save-variation", controller.game.departure !== null);
    show("previous-game", storage.previous !== null);
    dialog.showModal();
  });
  copyOnPress("copy-link", link);
  onPress("save-record", () => report(download(controller, controller.game.mainLine)));
  onPress("save-variation", () => report(download(controller, controller.game.line)));
  onPress("previous-game", () => report(storage.goBack().then(() => dialog.close())));
  file.addEventListener("change", async () => {
    const picked = file.files?.[0];
    if (picked) await report(offer(picked), `${picked.name} cannot be opened`);
    // Otherwise picking the same file again would be no change.
    file.value = "";
  });
}

/** @param {RecordedGame} recorded */
function openRecord({ game, forecasts, names: [south, north], result, termination, fault }) {
  const isForfeit = termination !== "normal" && termination !== "unfinished";
  const forfeit = isForfeit ? { result, termination, fault, moves: game.moves ?? [] } : null;
  return restore({ record: game, cursor: Infinity, forecasts, names: { south, north }, forfeit });
}

/**
 * @param {Controller} controller
 * @param {Ply[]} line
 */
async function download(controller, line) {
  const { game } = controller;
  const seats = SIDES.map((side) => controller.seatOf(side));
  const rated = seats.map(({ elo }) => (elo === undefined ? null : `Sower (${elo} Elo)`));
  const text = await ask("record", {
    game: game.record(line),
    seats: seats.map(({ player, level }) => ({ player, level })),
    names: SIDES.map((side, index) => game.names[side] ?? rated[index]),
    forecasts: line.slice(1).map(({ forecast }) => forecast),
    forfeit: game.forfeitOf(line),
  });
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
