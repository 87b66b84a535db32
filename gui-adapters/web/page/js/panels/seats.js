// The two seats: who plays each side, and how strongly.

import { byId, make, onPress, show } from "../dom.js";
import { SIDES } from "../game/places.js";
import { playingElo, ratingOf, seatFor } from "../game/players.js";
import { LEVELS } from "../game/settings.js";
import { capital } from "../words/names.js";
import { RatingSlider } from "./rating-slider.js";

/** @import { Controller } from "../game/controller.js" */
/** @import { Seat, Side, Welcome } from "../types.js" */

/**
 * @param {Controller} controller
 * @param {Welcome} welcome
 */
export function mountSeats(controller, welcome) {
  for (const side of SIDES) mountSeat(controller, side, welcome);
  onPress("stop-following", () => controller.choose({ following: null, paused: true }));
  controller.watch(() => show("stop-following", controller.settings.following !== null));
}

/**
 * @param {Controller} controller
 * @param {Side} side
 * @param {Welcome} welcome
 */
function mountSeat(controller, side, { guest, level_elos: levelElos }) {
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
  // It stands for a rating, so that every level can be chosen again.
  const rated = new Option("By rating", "rated");

  /** @param {Omit<Seat, "player">} strength */
  function choose(strength) {
    const seat = seatFor(player.value, strength);
    if (side === controller.game.board.mover && seat.player !== "person") controller.setup = [];
    controller.choose({ seats: { ...controller.settings.seats, [side]: seat } });
  }
  const slider = new RatingSlider(`${name}'s rating`, levelElos, choose);
  player.addEventListener("change", () => choose(controller.settings.seats[side]));
  level.addEventListener("change", () => choose({ level: LEVELS[level.selectedIndex] }));

  const card = byId(`seat-${side}`);
  const [recorded, role] = [make("span", "name"), make("span", "role")];
  card.append(make("h2", "", name), player, level, slider.element, role, recorded);
  controller.watch(() => {
    const { game, last, activity, settings } = controller;
    const { mover, phase } = activity === "sowing" && last ? last.before : game.board;
    const seat = settings.seats[side];
    const isRated = playingElo(seat) !== undefined;
    if (!isRated) rated.remove();
    else if (!rated.isConnected) level.append(rated);
    player.value = seat.player;
    level.value = isRated ? rated.value : seat.level;
    slider.show(ratingOf(seat, levelElos), seat.level === "perfect");
    const { following } = settings;
    player.hidden = level.hidden = following !== null;
    slider.element.hidden = following !== null || seat.player !== "sower";
    role.textContent = following && (following === side ? "You" : "Your opponent");
    recorded.textContent = recorded.title = game.names[side] ?? "";
    card.classList.toggle("near", settings.near === side);
    card.classList.toggle("to-move", mover === side && phase !== "over");
    card.classList.toggle("thinking", mover === side && activity === "thinking");
  });
}
