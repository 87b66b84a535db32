// Where the engine's files come from: a folder, or modules that a bundler has built into the page.
//
// Bundlers agree on no way to carry a file or a worker along, but they all follow `import()`. So
// `build.js` also writes each file as a module, and a bundler's entry points register those here.

import { causeOf } from "./errors.js";
import { folderAddress, readFile, scriptAddress } from "./platform.js";
import { checkKeys } from "./requests.js";

/** @import { Fetched } from "./instance.js" */

/**
 * @typedef {object} LoadOptions
 * @property {string | URL} [assets] The address of a copy of the package's `engine` folder, to be
 *   used in place of the files that came with the page.
 */

/**
 * @typedef {object} Assets
 * @property {(name: string) => Promise<Fetched>} read
 * @property {() => {script: URL, hint: string}} worker
 */

const REMEDY =
  "Serve a copy of node_modules/sower-mancala/engine, and give its address as the option `assets`";

/** @type {Map<string, () => Promise<{default: string}>>} */
const embedded = new Map();
let workerSource = "";
/** @type {URL | undefined} */
let workerScript;
/** @type {(() => URL) | undefined} */
let ownFolder;

/**
 * @param {string} name
 * @param {() => Promise<{default: string}>} load Gives the file in gzip and then base64.
 */
export function embed(name, load) {
  embedded.set(name, load);
}

/** @param {string} source */
export function embedWorker(source) {
  workerSource = source;
}

/** @param {() => URL} locate Gives the package's own `engine` folder. */
export function useFolder(locate) {
  ownFolder = locate;
}

/**
 * @param {LoadOptions} options
 * @returns {Assets}
 */
export function findAssets(options) {
  checkKeys(options, "option", ["assets"]);
  const { assets = ownFolder?.() } = options;
  if (assets === undefined) return { read: readEmbedded, worker: embeddedWorker };
  if (typeof assets !== "string" && !(assets instanceof URL)) {
    throw new TypeError("expected assets to be a folder's address, as a string or a URL");
  }
  const folder = folderAddress(assets);
  /** @param {string} name */
  const hint = (name) => ` (from ${new URL(name, folder)}). ${REMEDY}`;
  return {
    read: async (name) => ({ ...(await readFile(new URL(name, folder))), hint: hint(name) }),
    worker: () => ({ script: new URL("worker.js", folder), hint: hint("worker.js") }),
  };
}

function embeddedWorker() {
  workerScript ??= scriptAddress(workerSource);
  const address = workerScript.protocol === "blob:" ? ` (from ${workerScript})` : "";
  const policy = "A content security policy must allow worker-src blob:, or else:";
  return { script: workerScript, hint: `${address}. ${policy} ${REMEDY}` };
}

/**
 * @param {string} name
 * @returns {Promise<Fetched>}
 */
async function readEmbedded(name) {
  const load = embedded.get(name);
  if (!load) {
    const entry = `sower-mancala/networks/${name.replace(/\.\w+$/, "")}`;
    const hint = `. Import its game from sower-mancala/games/, or add: import "${entry}"`;
    return { fault: "the page was built without it", leftOut: true, hint };
  }
  // Only the bundler knows a module's address, and its error names it.
  const hint = `. ${REMEDY}`;
  try {
    return { bytes: await unpack((await load()).default), hint };
  } catch (error) {
    return { fault: causeOf(error), hint };
  }
}

/** @param {string} base64 */
async function unpack(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  const stream = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
