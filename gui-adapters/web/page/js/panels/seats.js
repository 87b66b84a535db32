// The two seats: who plays each side, and at what level.

import { actionButton, byId, make } from "../dom.js";
import { SIDES } from "../game/places.js";
import { LEVELS } from "../game/settings.js";
import { capital } from "../words/names.js";

/** @import { Table } from "../game/table.js" */
/** @import { Seat, Side } from "../types.js" */

/**
 * @param {Table} table
 * @param {string | null} guest The name of the engine given with `--engine`.
 */
export function mountSeats(table, guest) {
  for (const side of SIDES) mountSeat(table, side, guest);
}

/**
 * @param {Table} table
 * @param {Side} side
 * @param {string | null} guest
 */
function mountSeat(table, side, guest) {
  const name = capital(side);
  const player = make(
    "select",
    "",
    new Option("Person", "person"),
    new Option("Computer", "sower"),
  );
  if (guest !== null) player.append(new Option(guest, "guest"));
  player.ariaLabel = `${name}'s player`;
  const level = make("select", "", ...LEVELS.map((each) => new Option(capital(each), each)));
  level.ariaLabel = `${name}'s level`;
  level.title = "How well the computer plays, or advises, for this side";

  const card = byId(`seat-${side}`);
  const [recorded, role] = [make("span", "name"), make("span", "role")];
  const stop = actionButton("Stop following", () =>
    table.choose({ following: null, paused: true }),
  );
  card.append(make("h2", "", name), recorded, role, player, level, stop);
  card.addEventListener("change", () => {
    const seat = /** @type {Seat} */ ({ player: player.value, level: level.value });
    if (side === table.game.board.mover && seat.player !== "person") table.setup = [];
    table.choose({ seats: { ...table.settings.seats, [side]: seat } });
  });
  table.watch(() => {
    const { game, last, activity, settings } = table;
    const { mover, phase } = activity === "sowing" && last ? last.before : game.board;
    ({ player: player.value, level: level.value } = settings.seats[side]);
    const { following } = settings;
    player.hidden = level.hidden = following !== null;
    stop.hidden = following !== side;
    role.textContent = following && (following === side ? "You" : "Your opponent");
    recorded.textContent = recorded.title = game.names[side] ?? "";
    card.classList.toggle("near", settings.near === side);
    card.classList.toggle("to-move", mover === side && phase !== "over");
    card.classList.toggle("thinking", mover === side && activity === "thinking");
  });
}
