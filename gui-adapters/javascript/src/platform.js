// All that differs between a browser and Node. Node's modules are not imported, so that a bundler
// for browsers never meets them.

import { causeOf } from "./errors.js";

/** @import { Fetched } from "./instance.js" */

const FETCH_TIMEOUT_MS = 120_000;

const node = typeof Worker === "undefined" ? globalThis.process : undefined;

/**
 * @typedef {object} Thread
 * @property {(message: unknown) => void} post
 * @property {(busy: boolean) => void} keepAlive Whether Node has to wait for it before it exits.
 * @property {() => void} terminate
 */

/**
 * @param {URL} script
 * @param {(message: any) => void} onMessage
 * @param {(cause: string) => void} onFailure
 * @returns {Thread}
 */
export function startWorker(script, onMessage, onFailure) {
  if (node) {
    const threads = node.getBuiltinModule("node:worker_threads");
    // The flags of the parent, such as --input-type, are not all allowed in a worker.
    const worker = new threads.Worker(script, { execArgv: [] });
    worker.on("message", onMessage).on("error", (error) => onFailure(error.message));
    return {
      post: (message) => worker.postMessage(message),
      keepAlive: (busy) => (busy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  }
  // A worker must come from the page's own origin, but it may import from any.
  const isOwn = script.origin === location.origin || script.protocol === "blob:";
  const own = isOwn ? script : scriptAddress(`import ${JSON.stringify(script.href)};`);
  const worker = new Worker(own, { type: "module" });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = ({ message }) => onFailure(message || "the browser could not fetch or run it");
  return {
    post: (message) => worker.postMessage(message),
    keepAlive() {},
    terminate: () => worker.terminate(),
  };
}

/**
 * An address from which a worker can run this text.
 * @param {string} source
 */
export function scriptAddress(source) {
  if (node) return new URL(`data:text/javascript,${encodeURIComponent(source)}`);
  return new URL(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
}

/**
 * A folder's full address. A relative one starts from the page, or in Node from the working folder.
 * @param {string | URL} folder
 */
export function folderAddress(folder) {
  const isPath = typeof folder === "string" && !/^\w{2,}:/.test(folder);
  const url =
    node && isPath
      ? node.getBuiltinModule("node:url").pathToFileURL(folder)
      : new URL(folder, globalThis.document?.baseURI ?? globalThis.location?.href);
  if (node && url.protocol !== "file:") {
    throw new TypeError(`in Node, expected assets to be a folder on disk, got ${url}`);
  }
  url.pathname = url.pathname.replace(/\/?$/, "/");
  return url;
}

/**
 * Within a worker, its link to the thread that started it.
 * @returns {{postMessage: (message: unknown) => void, onmessage: ((event: MessageEvent) => void) | null}}
 */
export function parentPort() {
  return node ? /** @type {any} */ (node.getBuiltinModule("node:worker_threads").parentPort) : self;
}

/**
 * @param {URL} url
 * @returns {Promise<Fetched>}
 */
export async function readFile(url) {
  try {
    if (node) {
      return {
        bytes: new Uint8Array(await node.getBuiltinModule("node:fs").promises.readFile(url)),
      };
    }
    const response = await fetch(url, { signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
    if (!response.ok) return { fault: `the server answered ${response.status}` };
    return { bytes: new Uint8Array(await response.arrayBuffer()) };
  } catch (error) {
    return { fault: causeOf(error) };
  }
}

/**
 * Lets waiting messages in. A timer would cost 4 ms in a browser, and far more in a hidden tab.
 * @returns {Promise<unknown>}
 */
export function nextTurn() {
  return new Promise((resolve) => {
    if (node) return setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
