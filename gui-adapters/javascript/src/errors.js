// What can go wrong with an engine.

/** The base of the other errors. */
export class EngineError extends Error {
  name = "EngineError";
}

/**
 * The engine refused a position, move, option or limit, or could not get a network or the memory
 * that it needs. It can still be used.
 */
export class RefusedError extends EngineError {
  name = "RefusedError";
}

/** The engine could not start, has failed, or was closed. */
export class EngineTerminatedError extends EngineError {
  name = "EngineTerminatedError";
}

/** @param {unknown} error */
export function causeOf(error) {
  return error instanceof Error ? error.message : String(error);
}
