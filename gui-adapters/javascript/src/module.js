// The engine's WebAssembly module: giving it the files that it asks for, and suspending its searches.
//
// Without special HTTP headers a worker shares no memory, so it hears of a `stop` only by returning
// to its event loop. The module is built with Asyncify, which can unwind a search and rewind it.

import { causeOf } from "./errors.js";
import { Instance, resultOf, useFile } from "./instance.js";
import { OptionalFiles } from "./optional-files.js";
import { nextTurn } from "./platform.js";

/** @import { Argument, Fetched, Listeners, Outcome } from "./instance.js" */

/** How long a search runs before it lets messages in. */
const SLICE_MS = 6;
/** Room for the locals of the deepest search, while it is suspended. */
const SUSPENDED_BYTES = 4 << 20;
const UNWINDING = 1;
const REWINDING = 2;

export class Module {
  #instance = new Instance();
  #read;
  #optionalFiles;
  #suspended = 0;
  #sliceEnd = 0;

  /** @param {(name: string) => Promise<Fetched>} read */
  constructor(read) {
    this.#read = read;
    this.#optionalFiles = new OptionalFiles(read, (name, bytes) =>
      this.call("provide", name, bytes),
    );
  }

  /**
   * @param {(name: string) => Promise<Fetched>} read Gets one of the engine's files.
   * @param {Listeners} [listeners]
   */
  static async load(read, listeners) {
    const module = new Module(read);
    const platform = { now: () => performance.now(), pause: () => module.#pause() };
    const code = await read("sower.wasm");
    module.#instance = await Instance.load("sower.wasm", code, listeners, { platform });
    module.#suspended = module.#instance.exports.reserve(SUSPENDED_BYTES);
    return module;
  }

  /**
   * Calls an export that never searches.
   * @param {string} name
   * @param {Argument[]} args
   */
  call(name, ...args) {
    return this.#instance.call(name, ...args);
  }

  /**
   * Calls an export that may search, after fetching the networks and books that it needs. Only one
   * such call may be searching at a time.
   * @param {string} name
   * @param {Argument[]} args
   */
  async run(name, ...args) {
    const without = [];
    for (;;) {
      this.call("do_without", without.join(" "));
      const outcome = await this.#runInSlices(name, this.#instance.pass(args));
      const { need, want } = outcome;
      if (need !== undefined) {
        await useFile(`the network ${need}`, await this.#read(need), (bytes) =>
          this.call("provide", need, bytes),
        );
      } else if (want !== undefined) {
        await this.#optionalFiles.waitFor(want);
        without.push(want);
      } else {
        return resultOf(outcome);
      }
    }
  }

  /**
   * @param {string} name
   * @param {number[]} numbers
   */
  async #runInSlices(name, numbers) {
    const [{ exports }, outcome] = [this.#instance, /** @type {Outcome} */ ({})];
    for (;;) {
      this.#instance.outcome = outcome;
      this.#sliceEnd = performance.now() + SLICE_MS;
      exports[name](...numbers);
      if (exports.asyncify_get_state() !== UNWINDING) return outcome;
      exports.asyncify_stop_unwind();
      await nextTurn();
      exports.asyncify_start_rewind(this.#suspended);
    }
  }

  #pause() {
    const { exports } = this.#instance;
    if (exports.asyncify_get_state() === REWINDING) {
      exports.asyncify_stop_rewind();
    } else if (performance.now() >= this.#sliceEnd) {
      // Asyncify's buffer starts with the addresses of its first free byte and its end.
      const start = this.#suspended >>> 0;
      new Uint32Array(this.#instance.buffer, start).set([start + 8, start + SUSPENDED_BYTES]);
      exports.asyncify_start_unwind(start);
    }
  }
}

/**
 * Why a module is of no more use. Rust aborts when it runs out of memory, which reads as a trap.
 * @param {unknown} error
 */
export function causeOfFailure(error) {
  const hint = error instanceof WebAssembly.RuntimeError ? ", most likely for want of memory" : "";
  return `${causeOf(error)}${hint}`;
}
