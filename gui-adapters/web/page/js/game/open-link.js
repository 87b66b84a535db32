// Opens as much of a link's game as can be played, and says what became of the rest.

import { ask } from "../server.js";
import { complaint } from "../words/errors.js";
import { counted } from "../words/names.js";
import { Game, openLegalPart } from "./game.js";
import { readLink } from "./link.js";
import { finishedPart } from "./movetext.js";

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
  const { fen, note } = record.fen ? await ask("read", { text: record.fen, rules }) : { fen: null };
  if (note) notes.push(`Its position was ${note}.`);
  const { opened, error } = await openLegalPart({ ...record, fen });
  const { moves } = opened;
  if (error)
    notes.push(`${complaint(error)} The game stops after ${counted(moves.length, "move")}.`);
  return Game.open({ rules, fen, moves }, finished, notes);
}
