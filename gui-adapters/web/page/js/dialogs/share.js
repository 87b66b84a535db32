// The dialog that gives a link to the game, saves it, and opens games: from a file, from pasted text
// or from the browser's storage.

import { actionButton, byId, copyOnPress, find, make, onPress, say, show } from "../dom.js";
import { Game } from "../game/game.js";
import { writeLink } from "../game/link.js";
import { SIDES } from "../game/places.js";
import { seatOfPlayer } from "../game/players.js";
import { exportGame, writeRecord } from "../game/record.js";
import { readRecords } from "../server.js";
import { complaint } from "../words/errors.js";
import { capital, counted } from "../words/names.js";
import { showRecords } from "./record-list.js";

/** @import { Ply } from "../game/game.js" */
/** @import { GameStorage } from "../game/storage.js" */
/** @import { Controller } from "../game/controller.js" */
/** @import { RecordedGame, Welcome } from "../types.js" */

const MOST_REFUSALS = 5;
/** A link to a game, on this board or another. */
const LINK = /^\s*(?:https?:[^\s#]*)?(#\w+=\S*)\s*$/;

/**
 * @param {Controller} controller
 * @param {GameStorage} storage
 * @param {Welcome} welcome
 */
export function mountShare(controller, storage, welcome) {
  const dialog = find("#share", HTMLDialogElement);
  const link = find("#link", HTMLInputElement);
  const file = find("#record-file", HTMLInputElement);
  const pasted = find("#game-text", HTMLTextAreaElement);

  /** @param {RecordedGame} chosen */
  async function open(chosen) {
    const [south, north] = SIDES.map((side, index) =>
      seatOfPlayer(chosen.names[index], controller.settings.seats[side], welcome),
    );
    const choices = { seats: { south, north }, paused: true, following: null };
    if (!(await controller.begin(openRecord(chosen), choices))) return;
    dialog.close();
    if (chosen.notes.length > 0) {
      controller.problem = chosen.notes.map((note) => `${capital(note)}.`).join(" ");
      controller.changed();
    }
  }

  /** @param {GameStorage["previous"]} earlier */
  function goBack(earlier) {
    report(storage.goBack(earlier).then(() => dialog.close()));
  }

  /** @param {Blob} source */
  async function offer(source) {
    showRecords([], open);
    showNotices([]);
    const { entries, tooLong } = await readRecords(source, controller.game.rules);
    // Where reading stopped, a game that is not a record may be cut short and still be legal.
    const isCut =
      tooLong && entries.length > 1 && !(await source.slice(0, 64).text()).includes("{");
    const whole = isCut ? entries.slice(0, -1) : entries;
    const games = whole.filter((entry) => "game" in entry);
    const notices = refusals(whole.flatMap((entry) => ("error" in entry ? [entry.error] : [])));
    const [kept, cut] = [counted(games.length, "whole game"), entries.at(-1)?.cut_off_at];
    if (tooLong) notices.push(`The file is too long to read to its end. It begins with ${kept}.`);
    else if (cut) notices.push(`The file is cut off in line ${cut}, after ${kept}.`);
    if (games.length === 1 && notices.length === 0) return open(games[0]);
    showNotices(notices);
    showRecords(games, (chosen) => report(open(chosen)));
  }

  /**
   * @param {typeof writeRecord} write
   * @param {Ply[]} line
   * @param {string} extension
   */
  function save(write, line, extension) {
    const name = `${controller.game.rules.variant}.${extension}`;
    report(write(controller, line, welcome.guest).then((text) => download(text, name)));
  }

  onPress("show-share", () => {
    link.value = new URL(writeLink(controller.game, controller.settings), location.href).href;
    say("share-problem", "");
    show("save-variation", controller.game.departure !== null);
    show("save-ogn", controller.game.rules.variant === "oware");
    show("save-pgn", controller.game.rules.variant === "togyzkumalak");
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
  onPress("save-record", () => save(writeRecord, controller.game.mainLine, "jsonl"));
  onPress("save-variation", () => save(writeRecord, controller.game.line, "jsonl"));
  for (const format of /** @type {const} */ (["ogn", "pgn"])) {
    const write = exportGame.bind(null, format);
    onPress(`save-${format}`, () => save(write, controller.game.mainLine, format));
  }
  onPress("open-text", () => {
    const hash = LINK.exec(pasted.value)?.[1];
    if (!hash) return report(offer(new Blob([pasted.value])), "The text cannot be opened");
    location.hash = hash;
    return dialog.close();
  });
  pasted.addEventListener("focus", () => pasted.select());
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
  // A game that names no players has the sides in their place.
  const [south, north] = names.map((name, at) => (name === capital(SIDES[at]) ? null : name));
  game.names = { south, north };
  game.source = recorded;
  game.line.slice(1).forEach((ply, index) => {
    ply.forecast = ply.recordedScore = forecasts[index] ?? null;
  });
  return game;
}

/** @param {string[]} causes Why each of a file's games was left out. */
function refusals(causes) {
  const shown = causes.slice(0, MOST_REFUSALS).map((cause) => complaint(cause, "Left out"));
  const rest = causes.length - shown.length;
  return rest > 0 ? [...shown, `So ${rest === 1 ? "is" : "are"} ${rest} more.`] : shown;
}

/** @param {string[]} notices */
function showNotices(notices) {
  byId("record-notice").replaceChildren(...notices.map((notice) => make("div", "", notice)));
  show("record-notice", notices.length > 0);
}

/**
 * @param {string} text
 * @param {string} name
 */
function download(text, name) {
  const anchor = make("a");
  anchor.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  anchor.download = name;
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
