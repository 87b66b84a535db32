// All that differs between a browser and Node. Node's modules are not imported, so that a bundler
// for browsers never meets them.

const FETCH_TIMEOUT_MS = 120_000;

const node = typeof Worker === "undefined" ? globalThis.process : undefined;

/**
 * @typedef {object} Thread
 * @property {(message: unknown) => void} post
 * @property {(busy: boolean) => void} keepAlive Whether Node has to wait for it before it exits.
 * @property {() => void} terminate
 */

/**
 * Starts the worker that speaks the protocol.
 * @param {(message: any) => void} onMessage
 * @param {(cause: string) => void} onFailure
 * @returns {Thread}
 */
export function startWorker(onMessage, onFailure) {
  if (node) {
    const threads = node.getBuiltinModule("node:worker_threads");
    // The flags of the parent, such as --input-type, are not all allowed in a worker.
    const worker = new threads.Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", onMessage).on("error", (error) => onFailure(error.message));
    return {
      post: (message) => worker.postMessage(message),
      keepAlive: (busy) => (busy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = ({ message }) => onFailure(message || "its script cannot be loaded");
  return {
    post: (message) => worker.postMessage(message),
    keepAlive() {},
    terminate: () => worker.terminate(),
  };
}

/**
 * Within a worker, its link to the thread that started it.
 * @returns {{postMessage: (message: unknown) => void, onmessage: ((event: MessageEvent) => void) | null}}
 */
export function parentPort() {
  return node ? /** @type {any} */ (node.getBuiltinModule("node:worker_threads").parentPort) : self;
}

/**
 * One of the files in `engine/`.
 * @param {string} name
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function readEngineFile(name) {
  const url = new URL(`../engine/${name}`, import.meta.url);
  if (node) return new Uint8Array(await node.getBuiltinModule("node:fs/promises").readFile(url));
  const response = await fetch(url, { signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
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
