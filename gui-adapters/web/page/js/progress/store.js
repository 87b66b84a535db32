// Progress in the browser's storage. Each entry has a key of its own and none is ever removed, so
// two tabs cannot undo each other's writes, and a damaged entry costs no other.
//
// What `localStorage` refuses waits in memory and in this tab's `sessionStorage`. It still counts
// and is exported, and it moves over once there is room.

import { SITE, attempt } from "../game/saved-games.js";
import { VERSION, idOf, merge, readEntry } from "./entries.js";

/** @import { Attempt, Entry, Mistake, PlayedGame } from "./entries.js" */

/**
 * Each list is in order of time.
 * @typedef {object} Progress
 * @property {Attempt[]} attempts
 * @property {PlayedGame[]} games
 * @property {Mistake[]} mistakes
 * @property {number} unreadable Stored entries that are damaged or of another version.
 * @property {boolean} isStored Whether all of it would outlive this tab.
 */

const ANY_VERSION = `${SITE} progress `;
/** With the version in the key, no version writes over another's entries. */
const PREFIX = `${ANY_VERSION}${VERSION} `;
/** An import in another tab sends an event for each entry. */
const CHANGE_DELAY_MS = 100;

/** @type {Map<string, Entry>} */
const waiting = new Map();

/**
 * Adds entries, and tells whether the browser stored them.
 * @param {Entry[]} entries
 */
export function keep(entries) {
  // Another page of this tab may have left some.
  const left = keysIn("sessionStorage").flatMap((key) => read("sessionStorage", key) ?? []);
  for (const entry of [...left, ...entries]) {
    const key = PREFIX + idOf(entry);
    waiting.set(key, merge(waiting.get(key), entry));
  }
  for (const [key, entry] of waiting) {
    if (write("localStorage", key, merge(read("localStorage", key), entry))) {
      waiting.delete(key);
      attempt(() => sessionStorage.removeItem(key));
    } else write("sessionStorage", key, entry);
  }
  return waiting.size === 0;
}

/** @returns {Progress} */
export function loadProgress() {
  const isStored = keep([]);
  const found = new Map(keysIn("localStorage").map((key) => [key, read("localStorage", key)]));
  for (const [key, entry] of waiting) found.set(key, merge(found.get(key), entry));
  const entries = [...found.values()].filter((entry) => entry !== null);
  entries.sort((a, b) => a.time - b.time);
  return {
    attempts: entries.filter((entry) => entry.kind === "attempt"),
    games: entries.filter((entry) => entry.kind === "game"),
    mistakes: entries.filter((entry) => entry.kind === "mistake"),
    unreadable: found.size - entries.length,
    isStored,
  };
}

/** @param {() => void} action Called when the progress may have changed on another page. */
export function onOutsideChange(action) {
  let timer = 0;
  addEventListener("storage", ({ key }) => {
    if (key !== null && !key.startsWith(ANY_VERSION)) return;
    clearTimeout(timer);
    timer = setTimeout(action, CHANGE_DELAY_MS);
  });
  // A page that Back restores has missed those events.
  addEventListener("pageshow", ({ persisted }) => persisted && action());
}

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @param {Area} area */
function keysIn(area) {
  const keys = attempt(() => Object.keys(window[area])) ?? [];
  return keys.filter((key) => key.startsWith(ANY_VERSION));
}

/**
 * @param {Area} area
 * @param {string} key
 */
function read(area, key) {
  if (!key.startsWith(PREFIX)) return null;
  return readEntry(attempt(() => JSON.parse(window[area].getItem(key) ?? "null")));
}

/**
 * @param {Area} area
 * @param {string} key
 * @param {Entry} entry
 */
function write(area, key, entry) {
  return attempt(() => window[area].setItem(key, JSON.stringify(entry))) !== null;
}
