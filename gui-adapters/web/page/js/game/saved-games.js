// The browser's storage. `localStorage` has the latest games of all tabs, each under a key made of
// its moves, so that no tab overwrites another's game. `sessionStorage` has this tab's own state.
// Either may be full or forbidden, and then the address still holds the game.

/** @import { Place } from "../types.js" */
/** @import { Snapshot } from "./snapshot.js" */

/**
 * @typedef {object} SavedGame
 * @property {Snapshot} snapshot
 * @property {string} title Empty for a game in which nothing has been done.
 * @property {string} server The rules and the guest engine that the server was started with.
 * @property {Place[]} setup
 * @property {number} time Of its last change.
 */

/**
 * `hash` is the address's at the time: any other is a link that was just followed.
 * @typedef {SavedGame & {hash: string, previous: Snapshot | null}} TabState
 */

/** What is stored with another version is not read. */
const VERSION = 2;
const MOST_GAMES = 50;
/** Sites under other paths of this host share its storage. */
export const SITE = `sower ${new URL(".", location.href).pathname}`;
const [TAB_KEY, GAME_KEY] = [`${SITE} tab`, `${SITE} game `];

/** @returns {TabState | null} */
export function loadTab() {
  return read("sessionStorage", TAB_KEY);
}

/** @param {TabState} state */
export function saveTab(state) {
  // An outdated state would win over the address after a reload.
  if (!write("sessionStorage", TAB_KEY, state)) attempt(() => sessionStorage.removeItem(TAB_KEY));
}

/**
 * @param {string} identity
 * @returns {SavedGame | null}
 */
export function loadGame(identity) {
  return read("localStorage", GAME_KEY + identity);
}

/** The latest first. */
export function listGames() {
  const games = identities().flatMap((identity) => {
    const saved = loadGame(identity);
    return saved ? [{ identity, saved }] : [];
  });
  return games.sort((a, b) => b.saved.time - a.saved.time);
}

/**
 * Stores a game, and tells whether that worked.
 * @param {string} identity
 * @param {SavedGame} saved
 * @param {string} outdated The identity of its earlier state, which it replaces.
 */
export function saveGame(identity, saved, outdated) {
  const put = (/** @type {string} */ id, /** @type {SavedGame} */ game) =>
    write("localStorage", GAME_KEY + id, game);
  if (!put(identity, saved)) {
    // Reviews take most of the room, and can be made again.
    for (const other of listGames()) put(other.identity, withoutReview(other.saved));
    if (!put(identity, saved) && !put(identity, withoutReview(saved))) return false;
  }
  if (outdated !== identity) localStorage.removeItem(GAME_KEY + outdated);
  if (identities().length > MOST_GAMES) {
    for (const old of listGames().slice(MOST_GAMES))
      localStorage.removeItem(GAME_KEY + old.identity);
  }
  return true;
}

function identities() {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(GAME_KEY)).map((key) => key.slice(GAME_KEY.length));
}

/** @param {SavedGame} saved */
function withoutReview({ snapshot, ...rest }) {
  const annotations = snapshot.annotations.map((known) => ({ ...known, values: null }));
  return { ...rest, snapshot: { ...snapshot, annotations } };
}

/**
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 */
function read(area, key) {
  const stored = attempt(() => JSON.parse(window[area].getItem(key) ?? "null"));
  return stored?.version === VERSION && stored.snapshot ? stored : null;
}

/**
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} key
 * @param {object} value
 */
function write(area, key, value) {
  const text = JSON.stringify({ ...value, version: VERSION });
  return attempt(() => window[area].setItem(key, text)) !== null;
}

/**
 * @template Result
 * @param {() => Result} access
 * @returns {Result | null} Null if it throws.
 */
export function attempt(access) {
  try {
    return access();
  } catch {
    return null;
  }
}
