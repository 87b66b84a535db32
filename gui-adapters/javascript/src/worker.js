// The worker. It takes and gives the protocol's lines as strings. Its last message is an object:
// `{}` after `quit`, or `{ failure }`.

import { RefusedError } from "./errors.js";
import { causeOfFailure, Module } from "./module.js";
import { parentPort } from "./platform.js";

const port = parentPort();

/** @param {unknown} error */
const fail = (error) => port.postMessage({ failure: causeOfFailure(error) });

/** @type {Promise<Module>} */
const loaded = Module.load({
  line: (line) => port.postMessage(line),
  task: (number) => loaded.then((module) => runTask(module, Number(number))).catch(fail),
  exit: () => port.postMessage({}),
});
loaded.catch(fail);

port.onmessage = (/** @type {MessageEvent<string>} */ event) =>
  loaded.then((module) => module.call("send", event.data)).catch(fail);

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
