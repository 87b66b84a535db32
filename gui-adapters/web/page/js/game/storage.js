// Keeps the controller across a reload, the address in step with the game, and the game before it.

import { complaint } from "../words/errors.js";
import { Game } from "./game.js";
import { writeLink } from "./link.js";
import { openLink } from "./open-link.js";
import { DEFAULT_SETTINGS } from "./settings.js";
import { load, restore, save, snapshot } from "./snapshot.js";
import { Controller } from "./controller.js";

/** @import { Welcome } from "../types.js" */
/** @import { Snapshot } from "./snapshot.js" */

/** Browsers refuse to change the address too often. */
const ADDRESS_DELAY_MS = 400;

export class GameStorage {
  /** @type {Snapshot | null} The last game that was replaced, unless nothing had been done in it. */
  previous = null;
  /** What was said of the link that replaced it, if that was damaged. */
  linkProblem = "";
  linksOpened = 0;
  /** The game and the settings before the latest change. */
  #seen;
  #welcome;
  #timer = 0;

  /**
   * @param {Controller} controller
   * @param {Welcome} welcome
   */
  constructor(controller, welcome) {
    this.controller = controller;
    this.#welcome = welcome;
    this.#seen = { game: controller.game, settings: { ...controller.settings } };
  }

  /**
   * The controller as it was left, or as the address describes it, or else a new game.
   * @param {Welcome} welcome
   */
  static async recall(welcome) {
    const { rules, guest } = welcome;
    const stored = load();
    const settings = structuredClone(DEFAULT_SETTINGS);
    if (guest !== null) settings.seats.north.player = "guest";
    let problem = "";
    const restoring = stored && restore(stored);
    const game = await restoring?.catch(
      (error) => void (problem = complaint(error, "The stored game cannot be opened")),
    );
    const controller = new Controller(game ?? (await Game.open({ rules })), {
      ...settings,
      ...stored?.settings,
    });
    controller.setup = (game && stored?.setup) ?? [];
    controller.problem = problem;

    const storage = new GameStorage(controller, welcome);
    storage.previous = stored?.previous ?? null;
    // A reload may ask for the address as it was just before its last change.
    if (!(game && (location.hash === stored?.hash || isReload()))) await storage.#follow();
    storage.#unseatMissingGuest();
    return storage;
  }

  mount() {
    const { controller } = this;
    controller.watch(() => {
      const { game, settings } = this.#seen;
      // A new game gets an entry of its own in the history, so that Back returns to the old one.
      // The two must differ at once, or a quick Back would change nothing.
      if (controller.game !== game) {
        history.replaceState(null, "", writeLink(game, settings));
        history.pushState(null, "", writeLink(controller.game, controller.settings));
      }
      this.#observe();
      this.#timer ||= setTimeout(() => this.#write(), ADDRESS_DELAY_MS);
    });
    // A phone may drop a hidden tab without another word.
    document.addEventListener("visibilitychange", () => this.#store());
    addEventListener("pagehide", () => this.#store());
    // A write that is still due must not land on the entry that Back has returned to.
    addEventListener("popstate", () => {
      clearTimeout(this.#timer);
      this.#timer = 0;
    });
    addEventListener("hashchange", async () => {
      const isNew = await this.#follow();
      const { problem } = controller;
      this.#unseatMissingGuest();
      if (isNew) controller.goTo(controller.game.ply);
      controller.problem = problem;
      controller.changed();
    });
  }

  /** Exchanges the game for the one before it. */
  async goBack() {
    if (!this.previous) return;
    const { seats, following } = this.previous.settings;
    this.controller.begin(await restore(this.previous), { seats, following, paused: true });
  }

  /** Takes up the game in the address, if there is one, without drawing it. */
  async #follow() {
    const { controller } = this;
    if (!location.hash) return false;
    const { game, settings, problem } = await openLink(
      location.hash,
      controller.settings,
      this.#welcome,
    );
    controller.problem = problem;
    if (!game) return false;
    const isPrevious =
      this.previous && isSameGame(this.previous, snapshot(game, controller.settings));
    // Only the snapshot has the players' names and the review.
    controller.game =
      isPrevious && this.previous
        ? await restore({ ...this.previous, cursor: game.ply.number })
        : game;
    controller.setup = [];
    Object.assign(controller.settings, settings);
    this.#observe();
    this.linkProblem = problem;
    this.linksOpened++;
    return true;
  }

  #observe() {
    const { game, settings } = this.#seen;
    const isWorthKeeping = game.root.children.length > 0 || game.fen !== null;
    if (this.controller.game !== game && isWorthKeeping) this.previous = snapshot(game, settings);
    this.#seen = { game: this.controller.game, settings: { ...this.controller.settings } };
  }

  #unseatMissingGuest() {
    for (const seat of Object.values(this.controller.settings.seats)) {
      if (seat.player === "guest" && this.#welcome.guest === null) seat.player = "sower";
    }
  }

  #write() {
    this.#timer = 0;
    history.replaceState(null, "", writeLink(this.controller.game, this.controller.settings));
    this.#store();
  }

  #store() {
    const { game, settings, setup } = this.controller;
    save({ ...snapshot(game, settings), hash: location.hash, setup, previous: this.previous });
  }
}

/** @param {Snapshot[]} snapshots */
function isSameGame(...snapshots) {
  const [one, other] = snapshots.map(({ record, movetext }) => JSON.stringify([record, movetext]));
  return one === other;
}

function isReload() {
  const [navigation] = performance.getEntriesByType("navigation");
  return navigation instanceof PerformanceNavigationTiming && navigation.type === "reload";
}
