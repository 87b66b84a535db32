// Installing the service worker, moving to a new version of the site, and saying what works offline.

import { listed } from "./words/names.js";

/** The network that each game needs at its usual size. */
const NETWORKS = {
  Kalah: "kalah-6.nn",
  Avalanche: "avalanche-6.nn",
  Kiothi: "kiothi.nn",
  Oware: "oware.nn",
  Togyzkumalak: "togyzkumalak.nn",
  Mangala: "mangala.nn",
};

let asked = false;

export function keepOffline() {
  // A browser has service workers only over HTTPS, or on its own machine.
  if (asked || !("serviceWorker" in navigator)) return;
  asked = true;
  const { serviceWorker } = navigator;
  let controller = serviceWorker.controller;
  controller?.postMessage("fetch the rest");
  serviceWorker.addEventListener("controllerchange", () => {
    // This page's files have left the cache. Its game is in its address, and survives.
    if (controller) location.reload();
    controller = serviceWorker.controller;
  });
  serviceWorker.register("service-worker.js").catch((error) => {
    console.warn("The board will not work offline.", error);
  });
}

/**
 * Rewords an error about a network whose download got no answer. Any other is left as it is.
 * @param {string} error
 */
export async function explainOffline(error) {
  if (
    !/^the network \S+ cannot be loaded: (?!the server answered).*(fetch|load failed|time)/i.test(
      error,
    )
  ) {
    return error;
  }
  const games = [];
  for (const [game, file] of Object.entries(NETWORKS)) {
    const kept = await globalThis.caches?.match(`javascript/engine/${file}`).catch(() => undefined);
    if (kept) games.push(game);
  }
  const state = navigator.onLine ? "you are offline, or the site is down" : "you are offline";
  const computer = games.length > 0 ? `, and the computer can play the usual ${listed(games)}` : "";
  return `${state}, and the computer has yet to download what it needs for this game. Two people can still play any game${computer}`;
}
