// Waiting, and whether the visitor has asked for no animation.

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Waits, but no longer once the signal is aborted.
 * @param {number} milliseconds May be `Infinity`.
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function delay(milliseconds, signal) {
  if (signal.aborted || milliseconds <= 0) return Promise.resolve();
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", finish);
      resolve();
    };
    const timer = milliseconds < Infinity ? setTimeout(finish, milliseconds) : undefined;
    signal.addEventListener("abort", finish);
  });
}
