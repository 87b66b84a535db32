// Keeps the table across a reload, and the address in step with the game.

import { Game } from "./game.js";
import { readLink, writeLink } from "./link.js";
import { DEFAULT_SETTINGS, Table } from "./table.js";

/** @import { Settings } from "./table.js" */
/** @import { Place, Rules, Score } from "./types.js" */

/**
 * @typedef {object} Saved
 * @property {string} hash The address's hash at the time. Any other is a link that was just followed.
 * @property {Score} score
 * @property {number} cursor
 * @property {(number | null)[]} forecasts
 * @property {Place[]} setup
 * @property {Settings} settings
 */

const KEY = "sower-table-1";
/** Browsers refuse to change the address too often. */
const ADDRESS_DELAY_MS = 400;

/** @returns {Saved | null} */
function load() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Table} table */
function save({ game, settings, setup }) {
  const { cursor, forecasts } = game;
  /** @type {Saved} */
  const saved = { hash: location.hash, score: game.score(), cursor, forecasts, setup, settings };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(saved));
  } catch {
    // Storage is switched off. The address still holds the game.
  }
}

/**
 * The table as it was left, or as the address describes it, or else a new game.
 * @param {{rules: Rules, guest: string | null}} welcome
 */
export async function recall({ rules, guest }) {
  const saved = load();
  const settings = structuredClone(DEFAULT_SETTINGS);
  if (guest !== null) settings.seats.north.player = "guest";
  const table = new Table(await Game.open({ rules }), { ...settings, ...saved?.settings });
  try {
    if (saved) {
      table.game = await Game.open(saved.score, saved.forecasts);
      table.game.cursor = saved.cursor;
      table.setup = saved.setup;
    }
    // A reload may ask for the address as it was just before its last change.
    const isCurrent = saved && (location.hash === saved.hash || isReload());
    if (location.hash && !isCurrent) await follow(table);
  } catch (error) {
    table.problem = refusal(error);
  }
  return table;
}

function isReload() {
  const [navigation] = performance.getEntriesByType("navigation");
  return navigation instanceof PerformanceNavigationTiming && navigation.type === "reload";
}

/**
 * Takes up the game in the address, without drawing it.
 * @param {Table} table
 */
async function follow(table) {
  const { score, cursor, settings } = readLink(location.hash, table.settings);
  table.game = await Game.open(score);
  table.game.cursor = cursor;
  table.setup = [];
  Object.assign(table.settings, settings, { paused: false, draft: null });
}

/** @param {unknown} error */
function refusal(error) {
  return `That link cannot be opened: ${/** @type {Error} */ (error).message}.`;
}

/** @param {Table} table */
export function mountMemory(table) {
  let { game } = table;
  let timer = 0;
  /** The link of the game before this change. */
  let link = "";
  table.watch(() => {
    const latest = writeLink(table.game, table.settings);
    // A new game gets an entry of its own in the history, so that Back returns to the old one.
    // The two must differ at once, or a quick Back would change nothing.
    if (table.game !== game && link) {
      history.replaceState(null, "", link);
      history.pushState(null, "", latest);
    }
    game = table.game;
    link = latest;
    save(table);
    timer ||= setTimeout(() => {
      timer = 0;
      history.replaceState(null, "", link);
      save(table);
    }, ADDRESS_DELAY_MS);
  });

  // A write that is still due must not land on the entry that Back has returned to.
  addEventListener("popstate", () => {
    clearTimeout(timer);
    timer = 0;
  });
  addEventListener("hashchange", async () => {
    try {
      const visitor = new Table(table.game, { ...table.settings });
      await follow(visitor);
      link = "";
      table.settings = visitor.settings;
      table.begin(visitor.game, false);
    } catch (error) {
      table.problem = refusal(error);
      table.changed();
    }
  });
}
