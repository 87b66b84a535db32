// Chooses the game that a page opens with, and keeps the address and the browser's storage in step
// with it.

import { complaint } from "../words/errors.js";
import { counted, gameName } from "../words/names.js";
import { Controller } from "./controller.js";
import { Game } from "./game.js";
import { writeLink } from "./link.js";
import { openLink } from "./open-link.js";
import { listGames, loadGame, loadTab, saveGame, saveTab } from "./saved-games.js";
import { DEFAULT_SETTINGS } from "./settings.js";
import { identity, restore, snapshot } from "./snapshot.js";

/** @import { Welcome } from "../types.js" */
/** @import { SavedGame } from "./saved-games.js" */
/** @import { Settings } from "./settings.js" */
/** @import { Snapshot } from "./snapshot.js" */

/** Browsers refuse to change the address too often. */
const ADDRESS_DELAY_MS = 400;

export class GameStorage {
  /** @type {Snapshot | null} The last game that was replaced, unless nothing had been done in it. */
  previous = null;
  /** The message about the link that replaced it, if that was damaged. */
  linkProblem = "";
  linksOpened = 0;
  /** @type {(isStored: boolean) => void} Is told whether the browser accepted the game. */
  onStore = () => {};
  /** The game, its position and the settings before the latest change. */
  #seen;
  /** The identity of the stored state that the next one replaces. */
  #outdated = "";
  #welcome;
  #server;
  /** Set while a change has yet to be written. */
  #timer = 0;

  /**
   * @param {Controller} controller
   * @param {Welcome} welcome
   */
  constructor(controller, welcome) {
    this.controller = controller;
    this.#welcome = welcome;
    this.#server = JSON.stringify([welcome.rules, welcome.guest]);
    this.#seen = stateOf(controller);
  }

  /**
   * Opens this tab's game after a reload, or else the one in the address, or else the latest game
   * of any tab, or else a new one.
   * @param {Welcome} welcome
   */
  static async open(welcome) {
    const settings = structuredClone(DEFAULT_SETTINGS);
    if (welcome.guest !== null) settings.seats.north.player = "guest";
    let problem = "";
    const first = await Game.open({ rules: welcome.rules }).catch((error) => {
      problem = complaint(error);
      return Game.open({ rules: { variant: "kalah" } });
    });
    const controller = Object.assign(new Controller(first, settings), { problem });
    const storage = new GameStorage(controller, welcome);

    const tab = loadTab();
    if (tab && (await storage.#resume(tab))) {
      storage.previous = tab.previous;
      // A reload may ask for the address as it was just before its last change.
      if (location.hash !== tab.hash && !isReload()) await storage.#followLink();
    } else {
      if (!(await storage.#followLink())) {
        const latest = listGames().find(({ saved }) => saved.server === storage.#server);
        if (latest) await storage.#resume(latest.saved);
      }
      storage.previous = storage.otherGames()[0]?.snapshot ?? null;
    }
    return storage;
  }

  mount() {
    const { controller } = this;
    controller.watch(() => {
      const { game, ply, settings } = this.#seen;
      // A new game gets an entry of its own in the history, so that Back returns to the old one.
      // The two must differ at once, or a quick Back would change nothing.
      if (controller.game !== game) {
        history.replaceState(null, "", writeLink(game, settings));
        history.pushState(null, "", writeLink(controller.game, controller.settings));
      }
      this.#observe();
      if (controller.game.ply !== ply) this.#store();
      this.#flushSoon();
    });
    // A phone may discard a hidden tab with no further event.
    document.addEventListener("visibilitychange", () => this.#timer && this.#store());
    addEventListener("pagehide", () => this.#timer && this.#store());
    // A write that is still due must not land on the entry that Back has returned to.
    addEventListener("popstate", () => {
      if (this.#timer) this.#store();
      clearTimeout(this.#timer);
      this.#timer = 0;
    });
    addEventListener("hashchange", async ({ newURL }) => {
      // The event comes late, so the address may have been written again since.
      const isNew = await this.#followLink(new URL(newURL).hash);
      const { problem } = controller;
      if (isNew) controller.goTo(controller.game.ply);
      controller.problem = problem;
      controller.changed();
    });
  }

  /** The stored games but the one on the board, the latest first. */
  otherGames() {
    const own = identity(this.controller.game);
    const others = listGames().filter((game) => game.identity !== own && game.saved.title);
    return others.map(({ saved }) => saved);
  }

  /** Exchanges the game for the one before it, or for another that was stored. */
  async goBack(earlier = this.previous) {
    if (!earlier) return;
    const { seats, following } = earlier.settings;
    const choices = this.#usable({ seats, following, paused: true });
    await this.controller.begin(restore(earlier), choices);
  }

  /**
   * Puts a stored game and its settings in the controller, and tells whether it could.
   * @param {SavedGame} saved
   */
  async #resume({ snapshot: taken, setup }) {
    const { controller } = this;
    try {
      controller.game = await restore(taken);
    } catch (error) {
      controller.problem = complaint(error, "The stored game cannot be opened");
      return false;
    }
    Object.assign(controller.settings, this.#usable(taken.settings));
    controller.setup = setup;
    this.#seen = stateOf(controller);
    this.#outdated = identity(controller.game);
    return true;
  }

  /** Puts a link's game in the controller, and tells whether there was one. */
  async #followLink(hash = location.hash) {
    const { controller } = this;
    if (!hash) return false;
    const opened = await controller.unlessSuperseded(this.#openLink(hash));
    if (!opened) return false;
    const { game, settings, problem } = opened;
    controller.problem = problem;
    if (!game) return false;
    controller.game = game;
    controller.setup = [];
    Object.assign(controller.settings, this.#usable(settings));
    this.#observe();
    this.linkProblem = problem;
    this.linksOpened++;
    return true;
  }

  /** @param {string} hash */
  async #openLink(hash) {
    const opened = await openLink(hash, this.controller.settings, this.#welcome);
    return { ...opened, game: opened.game && (await this.#withStoredDetails(opened.game)) };
  }

  /**
   * A link has no players' names, forecasts or review, but a stored copy of its game does.
   * @param {Game} game
   */
  async #withStoredDetails(game) {
    const [record, { previous }] = [game.record(), this];
    const isPrevious =
      previous?.movetext === game.movetext &&
      JSON.stringify(previous.record) === JSON.stringify(record);
    const stored = isPrevious ? previous : loadGame(identity(game))?.snapshot;
    if (!stored) return game;
    const details = { ...stored.details, deal: game.deal };
    return restore({ ...stored, record, cursor: game.ply.number, details });
  }

  #observe() {
    const { game, settings } = this.#seen;
    if (this.controller.game !== game) {
      if (isWorthKeeping(game)) this.previous = snapshot(game, settings);
      this.#outdated = identity(this.controller.game);
    }
    this.#seen = stateOf(this.controller);
  }

  /**
   * The same settings, with Sower in the seat of a guest engine that is not here.
   * @param {Partial<Settings>} chosen
   */
  #usable(chosen) {
    for (const seat of Object.values(chosen.seats ?? {})) {
      if (seat.player === "guest" && this.#welcome.guest === null) seat.player = "sower";
    }
    return chosen;
  }

  #flush() {
    const { game, settings, isOpening } = this.controller;
    this.#timer = 0;
    // The address may be that of a link that has yet to open.
    if (isOpening) return this.#flushSoon();
    history.replaceState(null, "", writeLink(game, settings));
    this.#store();
  }

  #flushSoon() {
    this.#timer ||= setTimeout(() => this.#flush(), ADDRESS_DELAY_MS);
  }

  #store() {
    const { game, settings, setup } = this.controller;
    const name = gameName(game.rules, game.root.board, game.deal);
    const moves = counted(game.mainLine.length - 1, "move");
    const saved = {
      snapshot: snapshot(game, settings),
      title: isWorthKeeping(game) ? `${name} · ${moves}` : "",
      server: this.#server,
      setup,
      time: Date.now(),
    };
    saveTab({ ...saved, hash: location.hash, previous: this.previous });
    const isStored = saveGame(identity(game), saved, this.#outdated);
    if (isStored) this.#outdated = identity(game);
    this.onStore(isStored);
  }
}

/** @param {Controller} controller */
function stateOf({ game, settings }) {
  return { game, ply: game.ply, settings: { ...settings } };
}

/** @param {Game} game */
function isWorthKeeping(game) {
  return game.root.children.length > 0 || game.fen !== null;
}

function isReload() {
  const [navigation] = performance.getEntriesByType("navigation");
  return navigation instanceof PerformanceNavigationTiming && navigation.type === "reload";
}
