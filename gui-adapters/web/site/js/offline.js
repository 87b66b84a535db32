// Installing the service worker, and moving to a new version of the site.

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
