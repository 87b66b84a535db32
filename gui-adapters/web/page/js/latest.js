/** A line of work in which each new piece replaces the one before. */
export class Latest {
  #running = new AbortController();

  /** Aborts the piece in hand, and gives the signal for the next. */
  restart() {
    this.#running.abort();
    this.#running = new AbortController();
    return this.#running.signal;
  }
}
