// Commands and their replies, one exchange at a time.

import { EngineTerminatedError, RefusedError } from "./errors.js";
import { RawEngine } from "./raw-engine.js";

/** @import { LoadOptions } from "./assets.js" */

const ERROR = "info string error: ";

/**
 * @typedef {object} Exchange
 * @property {() => string[]} commands Called once the earlier exchanges have ended.
 * @property {string} last The first word of the closing line.
 * @property {(line: string) => void} [onLine] Is given each line before that.
 * @property {() => void} [onAccepted] Called if the engine refused nothing, before the next is sent.
 * @property {AbortSignal} [signal]
 */

/**
 * @typedef {Exchange & {
 *   resolve: (closing: string) => void,
 *   reject: (error: unknown) => void,
 *   abandoned?: boolean,
 *   refusal?: string,
 * }} Pending
 */

export class Exchanges {
  /** @type {Pending[]} The first has been sent. */
  #pending = [];
  /** @type {EngineTerminatedError | null} */
  #ended = null;
  #engine;

  /** @param {LoadOptions} loading */
  constructor(loading) {
    this.#engine = new RawEngine(
      (line) => this.#receive(line),
      (error) => this.#end(error ?? new EngineTerminatedError("the engine has been closed")),
      loading,
    );
  }

  /**
   * Sends the commands when their turn comes, and gives the closing line.
   * @param {Exchange} exchange
   * @returns {Promise<string>}
   */
  ask(exchange) {
    const { signal } = exchange;
    let abort = () => {};
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.#ended) throw this.#ended;
      const pending = { ...exchange, resolve, reject };
      abort = () => this.#abandon(pending, signal?.reason);
      signal?.addEventListener("abort", abort);
      if (this.#pending.push(pending) === 1) this.#sendNext();
    }).finally(() => signal?.removeEventListener("abort", abort));
  }

  close() {
    this.#engine.close();
  }

  #sendNext() {
    this.#engine.keepAlive(this.#pending.length > 0);
    if (this.#pending.length > 0) this.#engine.send(this.#pending[0].commands().join("\n"));
  }

  /**
   * One that has been sent keeps its place until its closing line, which is not the next one's.
   * @param {Pending} pending
   * @param {unknown} reason
   */
  #abandon(pending, reason) {
    pending.abandoned = true;
    pending.reject(reason);
    const place = this.#pending.indexOf(pending);
    if (place === 0) this.#engine.send("stop");
    else if (place > 0) this.#pending.splice(place, 1);
  }

  /** @param {string} line */
  #receive(line) {
    const pending = this.#pending[0];
    if (line.split(" ", 1)[0] === pending.last) {
      this.#pending.shift();
      if (pending.refusal === undefined) pending.onAccepted?.();
      this.#sendNext();
      if (pending.refusal === undefined) pending.resolve(line);
      else pending.reject(new RefusedError(pending.refusal));
    } else if (line.startsWith(ERROR)) {
      pending.refusal ??= line.slice(ERROR.length);
    } else if (!pending.abandoned) {
      try {
        pending.onLine?.(line);
      } catch (error) {
        this.#abandon(pending, error);
      }
    }
  }

  /** @param {EngineTerminatedError} error */
  #end(error) {
    this.#ended = error;
    for (const { reject } of this.#pending.splice(0)) reject(error);
  }
}
