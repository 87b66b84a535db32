// The worker. It takes and gives the protocol's lines as strings. It asks for a file with
// `{ id, need }`, and is sent `{ id, file }`. Its last message is `{}` after `quit`, or `{ failure }`.

import { RefusedError } from "./errors.js";
import { causeOfFailure, Module } from "./module.js";
import { parentPort } from "./platform.js";

/** @import { Fetched } from "./instance.js" */

const port = parentPort();
/** @type {Map<number, (file: Fetched) => void>} */
const awaited = new Map();
let filesAsked = 0;

/** @param {unknown} error */
const fail = (error) => port.postMessage({ failure: causeOfFailure(error) });

/** @type {Promise<Module>} */
const loaded = Module.load(read, {
  line: (line) => port.postMessage(line),
  task: (number) => loaded.then((module) => runTask(module, Number(number))).catch(fail),
  exit: () => port.postMessage({}),
});
loaded.catch(fail);

port.onmessage = (/** @type {MessageEvent<string | {id: number, file: Fetched}>} */ { data }) => {
  if (typeof data === "string") {
    loaded.then((module) => module.call("send", data)).catch(fail);
  } else {
    awaited.get(data.id)?.(data.file);
    awaited.delete(data.id);
  }
};

/**
 * Only the page can reach the files that a bundler has built into it.
 * @param {string} name
 * @returns {Promise<Fetched>}
 */
function read(name) {
  const id = filesAsked++;
  port.postMessage({ id, need: name });
  return new Promise((resolve) => awaited.set(id, resolve));
}

/**
 * @param {Module} module
 * @param {number} number
 */
async function runTask(module, number) {
  try {
    await module.run("run_task", number);
  } catch (error) {
    if (!(error instanceof RefusedError)) throw error;
    module.call("fail_task", number, error.message);
  }
}
