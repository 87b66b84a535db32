// Progress as a file, for export and import.

import { VERSION, readEntry } from "./entries.js";

/** @import { Progress } from "./store.js" */

const FORMAT = "sower-progress";
const MAX_MIB = 16;

/**
 * JSON with an entry on each line.
 * @param {Progress} progress
 */
export function writeProgress({ attempts, games, mistakes }) {
  const lines = [...attempts, ...games, ...mistakes].map((entry) => JSON.stringify(entry));
  return `{"format":"${FORMAT}","version":${VERSION},"entries":[\n${lines.join(",\n")}\n]}\n`;
}

/**
 * The file's sound entries, and how many others it has. Throws if it is not of this format.
 * @param {Blob} file
 */
export async function readProgress(file) {
  if (file.size > MAX_MIB * 2 ** 20) throw new Error(`it is larger than ${MAX_MIB} MiB`);
  const { format, version, entries } = parse(await textOf(file)) ?? {};
  if (format === FORMAT && version > VERSION) {
    throw new Error(`it is of version ${Number(version)}, which needs a newer Sower`);
  }
  if (format !== FORMAT || version !== VERSION || !Array.isArray(entries)) {
    throw new Error("it is not a file of progress, as Export writes them");
  }
  const sound = entries.map(readEntry).filter((entry) => entry !== null);
  return { entries: sound, damaged: entries.length - sound.length };
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    if (text.includes(FORMAT)) throw new Error("it is damaged, or cut short");
    return null;
  }
}

/**
 * Unlike `file.text()`, this reads UTF-16 too.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}
