// All that the engine's entry points export.

export { Engine } from "./engine.js";
export { EngineError, EngineTerminatedError, RefusedError } from "./errors.js";
export { RawEngine } from "./raw-engine.js";

/** @typedef {import("./requests.js").Position} Position */
/** @typedef {import("./requests.js").Limit} Limit */
/** @typedef {import("./requests.js").Level} Level */
/** @typedef {import("./replies.js").Info} Info */
/** @typedef {import("./replies.js").Board} Board */
/** @typedef {import("./replies.js").Trace} Trace */
/** @typedef {import("./replies.js").Step} Step */
/** @typedef {import("./replies.js").Side} Side */
/** @typedef {import("./replies.js").Result} Result */
/** @typedef {import("./requests.js").Variant} Variant */
/** @typedef {import("./requests.js").Rules} Rules */
/** @typedef {import("./engine.js").Options} Options */
/** @typedef {import("./assets.js").LoadOptions} LoadOptions */
