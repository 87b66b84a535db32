// A game as a line of a record file. One that was opened from a record keeps all that is still true.

import { ask } from "../server.js";
import { SIDES } from "./places.js";
import { isSeatName, lastPlayer, seatName } from "./players.js";

/** @import { Controller } from "./controller.js" */
/** @import { Ply } from "./game.js" */

/**
 * A game as a file for another program.
 * @param {"ogn" | "pgn"} format
 * @param {Controller} controller
 * @param {Ply[]} line
 * @param {string | null} guest
 */
export async function exportGame(format, controller, line, guest) {
  const { players, result, termination } = JSON.parse(await writeRecord(controller, line, guest));
  const names = players.map((/** @type {{name: string}} */ { name }) => name);
  const ending = result === "none" ? null : [result, termination];
  return ask("export", { format, game: controller.game.record(line), names, ending });
}

/**
 * @param {Controller} controller
 * @param {Ply[]} line
 * @param {string | null} guest
 */
export async function writeRecord(controller, line, guest) {
  const { source } = controller.game;
  const game = controller.game.record(line);
  const recorded = source?.game.moves ?? [];
  if (source && recorded.join(" ") === game.moves.join(" ")) return `${source.line}\n`;
  const plies = line.slice(1);
  const names = SIDES.map((side) => seatName(controller.seatOf(side), guest));
  const text = await ask("record", { game, names, forecasts: plies.map((ply) => ply.forecast) });
  if (!source) return text;

  const [record, fresh] = [JSON.parse(source.line), JSON.parse(text)];
  let shared = 0;
  while (shared < recorded.length && recorded[shared] === game.moves[shared]) shared++;
  // In Oware the page's game begins with the part of the opening that could be repeated.
  const leadIn = recorded.length - record.moves.length;
  const kept = Math.max(shared - leadIn, 0);
  if (shared < leadIn) Object.assign(record, { opening: undefined, fen: fresh.fen });
  for (const field of ["result", "termination", "end_reason", "stores", "fault", "match"]) {
    record[field] = fresh[field];
  }
  record.moves = game.moves.slice(shared - kept);
  record.scores = plies
    .slice(shared - kept)
    .map(({ forecast }, at) => (at < kept ? (record.scores?.[at] ?? null) : forecast));
  record.noiseless_from = Math.min(record.noiseless_from ?? kept, kept);
  record.times_ms = record.times_ms?.slice(0, kept);
  SIDES.forEach((side, index) => {
    const player = record.players[index];
    const own = plies.filter(({ parent }) => parent?.board.mover === side);
    for (const { seat, number } of own) {
      if (!seat || number <= shared) continue;
      const [last, name] = [lastPlayer(player.name), seatName(seat, guest)];
      // A person with a name of their own plays on under it.
      if (name === last || (name === "Person" && !player.command && !isSeatName(last))) continue;
      const hasNotMoved = isSeatName(player.name) && !player.command && number === own[0].number;
      player.name = hasNotMoved ? name : `${player.name}, then ${name}`;
    }
  });
  return `${JSON.stringify(record)}\n`;
}
