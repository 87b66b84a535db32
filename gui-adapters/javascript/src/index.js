export { Engine } from "./engine.js";
export { EngineError, EngineTerminatedError, RefusedError } from "./errors.js";
export { RawEngine } from "./raw-engine.js";

/** @typedef {import("./requests.js").Position} Position */
/** @typedef {import("./requests.js").Limit} Limit */
/** @typedef {import("./requests.js").Level} Level */
/** @typedef {import("./replies.js").Info} Info */
/** @typedef {import("./replies.js").Board} Board */
/** @typedef {import("./replies.js").Trace} Trace */
