// A worker that answers the page's questions in turn, with the same code as `sower serve`.

import { RefusedError } from "../javascript/src/errors.js";
import { causeOfFailure, Module } from "../javascript/src/module.js";
import { readFile } from "../javascript/src/platform.js";

/** @typedef {{id: number, text: string, fileRules?: string}} Request With rules, it is a file. */

/** @type {Request[]} The first is being answered. */
const queue = [];
let started = false;

/** @param {string} name */
const read = (name) => readFile(new URL(`../javascript/engine/${name}`, import.meta.url));
const loaded = Module.load(read).then((module) => ((started = true), module));
/** @param {unknown} error */
const fail = (error) => postMessage({ failure: causeOfFailure(error), started });

onmessage = (event) => loaded.then((module) => take(module, event.data)).catch(fail);

/**
 * @param {Module} module
 * @param {Request} request
 */
async function take(module, request) {
  if (request.fileRules || JSON.parse(request.text).ask !== "cancel") {
    if (queue.push(request) > 1) return;
    for (; queue.length > 0; queue.shift()) postMessage(await answer(module, queue[0]));
    return;
  }
  const place = queue.findIndex(({ id }) => id === request.id);
  if (place === 0) module.call("ask", request.text);
  else if (place > 0) queue.splice(place, 1);
}

/**
 * @param {Module} module
 * @param {Request} request
 */
async function answer(module, { id, text, fileRules }) {
  try {
    const json = fileRules
      ? module.call("read_records", text, fileRules)
      : await module.run("ask", text);
    return { id, answer: JSON.parse(json) };
  } catch (error) {
    if (!(error instanceof RefusedError)) throw error;
    return { id, error: error.message };
  }
}
