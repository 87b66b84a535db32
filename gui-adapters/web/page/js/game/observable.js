// Observable state. Code that changes it calls `changed`, and every watcher redraws.

export class Observable {
  /** @type {(() => void)[]} */
  #watchers = [];

  /** False during an animation, when the engine should not be asked about the state. */
  get isSettled() {
    return true;
  }

  /** @param {() => void} watcher Called after every change. */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /**
   * Watches for a change in what `subject` gives, but only while the state is settled.
   * @param {() => unknown} subject Its results are compared as JSON.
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
