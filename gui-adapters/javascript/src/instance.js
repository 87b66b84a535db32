// A WebAssembly module, called with text.

import { causeOf, RefusedError } from "./errors.js";

/** What a module tells its host, in the order of `Output` in `src/wasm/host.rs`. */
const OUTPUTS = /** @type {const} */ (["line", "task", "exit", "need", "want", "result", "error"]);

/** @typedef {Partial<Record<(typeof OUTPUTS)[number], (text: string) => void>>} Listeners */
/** @typedef {number | string | Uint8Array} Argument */
/** @typedef {{need?: string, want?: string, result?: string, error?: string}} Outcome */

/**
 * One of the engine's files, or why it cannot be had. It is plain data, which a worker can be sent.
 * @typedef {object} Fetched
 * @property {Uint8Array<ArrayBuffer>} [bytes]
 * @property {string} [fault]
 * @property {boolean} [leftOut] Whether the page was built without it.
 * @property {string} [hint] Ends any error about the file: where it came from, and the remedy.
 */

export class Instance {
  /** @type {Record<string, (...numbers: number[]) => number>} */
  exports = {};
  /** @type {Outcome} What the export that is running has said of itself. */
  outcome = {};
  #encoder = new TextEncoder();

  /**
   * @param {string} name
   * @param {Fetched} file
   * @param {Listeners} [listeners]
   * @param {WebAssembly.Imports} [imports]
   */
  static async load(name, file, listeners = {}, imports = {}) {
    const loaded = new Instance();
    const decoder = new TextDecoder();
    /** @type {(kind: number, start: number, length: number) => void} */
    const output = (kind, start, length) => {
      const [said, text] = [OUTPUTS[kind], decoder.decode(loaded.#bytes(start, length))];
      if (said === "line" || said === "task" || said === "exit") listeners[said]?.(text);
      else loaded.outcome[said] = text;
    };
    const code = await useFile(name, file, (bytes) => WebAssembly.compile(bytes));
    const { exports } = await WebAssembly.instantiate(code, { ...imports, host: { output } });
    loaded.exports = /** @type {any} */ (exports);
    return loaded;
  }

  /** Its memory, until that next grows. */
  get buffer() {
    return /** @type {WebAssembly.Memory} */ (/** @type {unknown} */ (this.exports.memory)).buffer;
  }

  /**
   * Calls an export that never searches.
   * @param {string} name
   * @param {Argument[]} args
   */
  call(name, ...args) {
    this.outcome = {};
    this.exports[name](...this.pass(args));
    return resultOf(this.outcome);
  }

  /**
   * Copies in the texts and files, and gives the numbers, which are passed as they are.
   * @param {Argument[]} args
   */
  pass(args) {
    for (const argument of args) {
      if (typeof argument === "number") continue;
      const bytes = typeof argument === "string" ? this.#encoder.encode(argument) : argument;
      const start = this.exports.argument(bytes.length);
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
    return new Uint8Array(this.buffer, start >>> 0, length);
  }
}

/** @param {Outcome} outcome */
export function resultOf({ result = "", error }) {
  if (error !== undefined) throw new RefusedError(error);
  return result;
}

/**
 * Hands over a file's bytes. One that is damaged is reported like one that is missing, since many
 * hosts answer a wrong address with their home page.
 * @template Result
 * @param {string} what
 * @param {Fetched} file
 * @param {(bytes: Uint8Array<ArrayBuffer>) => Result | Promise<Result>} use
 */
export async function useFile(what, { bytes, fault, hint = "" }, use) {
  try {
    if (bytes) return await use(bytes);
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    fault = causeOf(error);
  }
  throw new RefusedError(`${what} cannot be loaded: ${fault}${hint}`);
}
