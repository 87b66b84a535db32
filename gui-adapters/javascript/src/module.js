// The WebAssembly module: calling it with text, and suspending its searches.
//
// Without special HTTP headers a worker shares no memory, so it hears of a `stop` only by returning
// to its event loop. The module is built with Asyncify, which can unwind a search and rewind it.

import { causeOf, RefusedError } from "./errors.js";
import { nextTurn, readEngineFile } from "./platform.js";

/** What the module tells its host, in the order of `Output` in `src/wasm/host.rs`. */
const OUTPUTS = /** @type {const} */ (["line", "task", "exit", "need", "result", "error"]);
/** How long a search runs before it lets messages in. */
const SLICE_MS = 6;
/** Room for the locals of the deepest search, while it is suspended. */
const SUSPENDED_BYTES = 4 << 20;
const UNWINDING = 1;
const REWINDING = 2;

/** @typedef {Partial<Record<(typeof OUTPUTS)[number], (text: string) => void>>} Listeners */
/** @typedef {number | string | Uint8Array} Argument */
/** @typedef {{need?: string, result?: string, error?: string}} Outcome */

export class Module {
  /** @type {Record<string, (...numbers: number[]) => number>} */
  #exports = {};
  /** @type {WebAssembly.Memory} */
  #memory = new WebAssembly.Memory({ initial: 0 });
  #suspended = 0;
  #sliceEnd = 0;
  /** @type {Outcome} What the export that is running has said of itself. */
  #outcome = {};

  /** @param {Listeners} listeners */
  static async load(listeners) {
    const module = new Module();
    const decoder = new TextDecoder();
    /** @type {(kind: number, start: number, length: number) => void} */
    const output = (kind, start, length) => {
      const [name, text] = [OUTPUTS[kind], decoder.decode(module.#bytes(start, length))];
      if (name === "need" || name === "result" || name === "error") module.#outcome[name] = text;
      else listeners[name]?.(text);
    };
    const platform = { now: () => performance.now(), pause: () => module.#pause() };
    const code = await readEngineFile("sower.wasm");
    const { instance } = await WebAssembly.instantiate(code, { platform, host: { output } });
    module.#exports = /** @type {any} */ (instance.exports);
    module.#memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    module.#suspended = module.#exports.reserve(SUSPENDED_BYTES);
    return module;
  }

  /**
   * Calls an export that never searches.
   * @param {string} name
   * @param {Argument[]} args
   */
  call(name, ...args) {
    this.#outcome = {};
    this.#exports[name](...this.#pass(args));
    return resultOf(this.#outcome);
  }

  /**
   * Calls an export that may search, after fetching the networks that it needs. Only one such call
   * may be searching at a time.
   * @param {string} name
   * @param {Argument[]} args
   */
  async run(name, ...args) {
    for (;;) {
      const outcome = await this.#runInSlices(name, this.#pass(args));
      if (outcome.need === undefined) return resultOf(outcome);
      try {
        this.call("provide_network", outcome.need, await readEngineFile(outcome.need));
      } catch (error) {
        if (error instanceof WebAssembly.RuntimeError) throw error;
        throw new RefusedError(`the network ${outcome.need} cannot be loaded: ${causeOf(error)}`);
      }
    }
  }

  /**
   * @param {string} name
   * @param {number[]} numbers
   */
  async #runInSlices(name, numbers) {
    const [exports, outcome] = [this.#exports, /** @type {Outcome} */ ({})];
    for (;;) {
      this.#outcome = outcome;
      this.#sliceEnd = performance.now() + SLICE_MS;
      exports[name](...numbers);
      if (exports.asyncify_get_state() !== UNWINDING) return outcome;
      exports.asyncify_stop_unwind();
      await nextTurn();
      exports.asyncify_start_rewind(this.#suspended);
    }
  }

  #pause() {
    if (this.#exports.asyncify_get_state() === REWINDING) {
      this.#exports.asyncify_stop_rewind();
    } else if (performance.now() >= this.#sliceEnd) {
      // Asyncify's buffer starts with the addresses of its first free byte and its end.
      const start = this.#suspended >>> 0;
      new Uint32Array(this.#memory.buffer, start).set([start + 8, start + SUSPENDED_BYTES]);
      this.#exports.asyncify_start_unwind(start);
    }
  }

  /**
   * Copies in the texts and files, and gives the numbers, which are passed as they are.
   * @param {Argument[]} args
   */
  #pass(args) {
    for (const argument of args) {
      if (typeof argument === "number") continue;
      const bytes = typeof argument === "string" ? new TextEncoder().encode(argument) : argument;
      const start = this.#exports.argument(bytes.length);
      if (start === 0) throw new RefusedError(`cannot allocate ${bytes.length} bytes of memory`);
      this.#bytes(start, bytes.length).set(bytes);
    }
    return args.filter((argument) => typeof argument === "number");
  }

  /**
   * @param {number} start
   * @param {number} length
   */
  #bytes(start, length) {
    // Addresses past 2 GiB arrive as negative numbers.
    return new Uint8Array(this.#memory.buffer, start >>> 0, length);
  }
}

/** @param {Outcome} outcome */
function resultOf({ result = "", error }) {
  if (error !== undefined) throw new RefusedError(error);
  return result;
}

/**
 * Why a module is of no more use. Rust aborts when it runs out of memory, which reads as a trap.
 * @param {unknown} error
 */
export function causeOfFailure(error) {
  const hint = error instanceof WebAssembly.RuntimeError ? ", most likely for want of memory" : "";
  return `${causeOf(error)}${hint}`;
}
