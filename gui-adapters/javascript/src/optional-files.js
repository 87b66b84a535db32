// Fetching opening books and effort networks. They speed up proofs, but no search fails without them.

import { RefusedError } from "./errors.js";
import { useFile } from "./instance.js";

/** @import { Fetched } from "./instance.js" */

/** How long searches wait for a download. It then goes on beside them. */
const PATIENCE_MS = 10_000;
/** How long a file that could not be had is left alone. */
const RETRY_MS = 30_000;

export class OptionalFiles {
  #read;
  #provide;
  /** @type {Map<string, {waited: Promise<unknown>, retryAt: number}>} */
  #downloads = new Map();

  /**
   * @param {(name: string) => Promise<Fetched>} read
   * @param {(name: string, bytes: Uint8Array) => unknown} provide Throws if the file is damaged.
   */
  constructor(read, provide) {
    this.#read = read;
    this.#provide = provide;
  }

  /**
   * Resolves once the engine has the file, or should go on without it.
   * @param {string} name
   */
  waitFor(name) {
    const earlier = this.#downloads.get(name);
    if (earlier && Date.now() < earlier.retryAt) return earlier.waited;
    const waited = new Promise((resolve, reject) => {
      const timer = setTimeout(resolve, PATIENCE_MS);
      this.#download(name)
        .then(() => this.#downloads.set(name, { waited, retryAt: Date.now() + RETRY_MS }))
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
    this.#downloads.set(name, { waited, retryAt: Infinity });
    return waited;
  }

  /** @param {string} name */
  async #download(name) {
    const file = await this.#read(name);
    if (file.leftOut) return;
    try {
      await useFile(name, file, (bytes) => this.#provide(name, bytes));
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
      console.warn(`Sower goes on without a file: ${error.message}`);
    }
  }
}
