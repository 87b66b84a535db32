// The page's questions to whatever answers them: `sower serve`, or on the static site the engine in
// workers. A question carries all that is needed to answer it, so one can simply be asked again.

import { connect, upload } from "./transport.js";

/** @import { FileEntry, Questions, Rules } from "./types.js" */

/** @typedef {{id: number, kind: string, text: string}} Question */
/** @typedef {{id: number, answer?: any, error?: string}} Reply */

const MAX_MESSAGE_BYTES = 128 * 1024;
const MAX_FILE_BYTES = 4 * 1024 * 1024;

/** @type {Map<number, Question & {resolve: (answer: any) => void, reject: (error: Error) => void}>} */
const waiting = new Map();
let lastId = 0;

const send = connect(
  ({ id, answer, error }) => {
    const asker = waiting.get(id);
    waiting.delete(id);
    if (error === undefined) asker?.resolve(answer);
    else asker?.reject(new Error(error));
  },
  () => [...waiting.values()],
);

/**
 * Asks a question. Aborting stops the work on it, and rejects.
 * @template {keyof Questions} Kind
 * @param {Kind} kind
 * @param {Questions[Kind][0]} details
 * @param {AbortSignal} [signal]
 * @returns {Promise<Questions[Kind][1]>}
 */
export function ask(kind, details, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const id = ++lastId;
    const text = JSON.stringify({ id, ask: kind, ...details });
    // The server would hang up on it, and the question would be asked again for ever.
    if (new Blob([text]).size > MAX_MESSAGE_BYTES) throw new Error("that is too long to send");
    const cancel = () => {
      if (waiting.delete(id)) send({ id, kind, text: JSON.stringify({ id, ask: "cancel" }) });
      reject(signal?.reason);
    };
    waiting.set(id, { id, kind, text, resolve, reject });
    send({ id, kind, text });
    signal?.addEventListener("abort", cancel);
  });
}

/**
 * The games of a file, or of as much of it as is read.
 * @param {Blob} file
 * @param {Rules} rules For games that name none.
 * @returns {Promise<{entries: FileEntry[], tooLong: boolean}>}
 */
export async function readRecords(file, rules) {
  const entries = await upload(file.slice(0, MAX_FILE_BYTES), JSON.stringify(rules));
  return { entries, tooLong: file.size > MAX_FILE_BYTES };
}
