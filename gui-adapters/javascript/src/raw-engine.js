// The engine as lines in and out.

import { findAssets } from "./assets.js";
import { EngineTerminatedError } from "./errors.js";
import { startWorker } from "./platform.js";

/** @import { LoadOptions } from "./assets.js" */

/** An engine in a worker, which speaks the protocol as the `sower` program does. */
export class RawEngine {
  #worker;
  #onEnd;
  /** @type {EngineTerminatedError | null} */
  #ended = null;

  /**
   * @param {(line: string) => void} onLine Is given each line that the engine writes.
   * @param {(error?: EngineTerminatedError) => void} [onEnd] Is called when the engine has ended,
   *   with an error if it failed. Without it, that error is thrown as an uncaught one.
   * @param {LoadOptions} [loading]
   */
  constructor(onLine, onEnd = rethrow, loading = {}) {
    const { read, worker } = findAssets(loading);
    const { script, hint } = worker();
    let hasStarted = false;
    this.#onEnd = onEnd;
    this.#worker = startWorker(
      script,
      (message) => {
        hasStarted = true;
        if (this.#ended) return;
        if (typeof message === "string") onLine(message);
        else if (!message.need) this.#end(message.failure);
        else read(message.need).then((file) => this.#worker.post({ id: message.id, file }));
      },
      (cause) => this.#end(hasStarted ? cause : `its worker cannot be loaded: ${cause}${hint}`),
    );
  }

  /**
   * Sends a command, or several lines of them. It may be called at once.
   * @param {string} command
   */
  send(command) {
    if (this.#ended) throw this.#ended;
    this.#worker.post(String(command));
  }

  /**
   * Whether a Node process stays alive for this engine. It does, until this says otherwise.
   * @param {boolean} alive
   */
  keepAlive(alive) {
    this.#worker.keepAlive(alive);
  }

  /** Ends the engine at once, and frees its memory. Closing twice does no harm. */
  close() {
    this.#end();
  }

  /** @param {string} [failure] */
  #end(failure) {
    if (this.#ended) return;
    this.#worker.terminate();
    const cause = failure === undefined ? "has been closed" : `has failed: ${failure}`;
    this.#ended = new EngineTerminatedError(`the engine ${cause}`);
    this.#onEnd(failure === undefined ? undefined : this.#ended);
  }
}

/** @param {Error} [error] */
function rethrow(error) {
  if (error) throw error;
}
