// Opens as much of a link's game as can be played, and says what became of the rest.

import { ask } from "../server.js";
import { complaint } from "../words/errors.js";
import { counted } from "../words/names.js";
import { Game } from "./game.js";
import { readLink } from "./link.js";
import { finishedPart, readMovetext } from "./movetext.js";

/** @import { GameRecord, Welcome } from "../types.js" */
/** @import { Settings } from "./settings.js" */

const MOST_NOTES = 4;

/**
 * @param {string} hash
 * @param {Settings} current
 * @param {Welcome} welcome
 * @returns {Promise<{game: Game | null, settings: Partial<Settings>, problem: string}>}
 */
export async function openLink(hash, current, welcome) {
  const { record, deal, movetext, at, settings, notes, isEmpty } = readLink(hash, current, welcome);
  let game = null;
  try {
    // The page's own links carry the FEN too: a fair deal is slow, and may change with the engine.
    if (deal && !record.fen) record.fen = (await ask("deal", { rules: record.rules, ...deal })).fen;
    if (!isEmpty) game = await openGame(record, movetext, notes);
    if (game) game.deal = deal;
    game?.seek(at ?? Infinity);
    if (game && at && at > game.ply.number) notes.push(`“at=${at}” is past the last move.`);
  } catch (error) {
    notes.unshift(complaint(error));
  }
  const heading = game ? "That link is damaged." : "That link cannot be opened.";
  const told = notes.length > MOST_NOTES ? [...notes.slice(0, MOST_NOTES), "…"] : notes;
  return { game, settings, problem: notes.length > 0 ? [heading, ...told].join(" ") : "" };
}

/**
 * @param {Required<GameRecord>} record
 * @param {string} movetext
 * @param {string[]} notes Gains a note for each part that is left out.
 */
async function openGame(record, movetext, notes) {
  try {
    return await Game.open(record, movetext);
  } catch {
    // The parts are tried one at a time, to find which is at fault.
  }
  const { rules } = record;
  const finished = finishedPart(movetext);
  if (finished !== movetext) notes.push("It breaks off, so unfinished variations were left out.");
  const moves = record.moves.length > 0 ? record.moves : readMovetext(finished).moves;
  const { fen, note } = record.fen ? await ask("read", { text: record.fen, rules }) : { fen: null };
  if (note) notes.push(`Its position was ${note}.`);
  const upTo = (/** @type {number} */ length) => ({ rules, fen, moves: moves.slice(0, length) });

  let game = await Game.open(upTo(0));
  let [good, bad, fault] = [0, moves.length + 1, ""];
  while (bad - good > 1) {
    const length = (good + bad) >> 1;
    try {
      game = await Game.open(upTo(length));
      good = length;
    } catch (error) {
      [bad, fault] = [length, complaint(error)];
    }
  }
  if (fault) notes.push(`${fault} The game stops after ${counted(good, "move")}.`);
  return Game.open(upTo(good), finished).catch(() => {
    notes.push("Its variations were left out, since they cannot be played.");
    return game;
  });
}
