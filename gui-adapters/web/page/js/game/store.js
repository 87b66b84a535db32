// State that the page is drawn from: whoever changes it says so, and every watcher redraws.

export class Store {
  /** @type {(() => void)[]} */
  #watchers = [];

  /** Whether the state is worth asking the engine about. */
  get isSettled() {
    return true;
  }

  /** @param {() => void} watcher Called after every change. */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /**
   * Watches for a change in what `subject` gives, but only while the state is settled.
   * @param {() => unknown} subject Gives something that JSON can write.
   * @param {() => void} watcher
   */
  watchSettled(subject, watcher) {
    let seen = "";
    this.watch(() => {
      const now = this.isSettled ? JSON.stringify([subject()]) : seen;
      if (now === seen) return;
      seen = now;
      watcher();
    });
  }

  changed() {
    for (const watcher of this.#watchers) watcher();
  }
}
