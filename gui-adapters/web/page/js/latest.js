/** Runs one task at a time: starting another aborts the one before. */
export class Latest {
  #running = new AbortController();

  /** Aborts the running task, and returns the signal for the next. */
  restart() {
    this.#running.abort();
    this.#running = new AbortController();
    return this.#running.signal;
  }
}
