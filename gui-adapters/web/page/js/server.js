// The connection to `sower serve`. A question carries all that is needed to answer it, so after a
// lost connection the open ones are simply asked again.

import { say } from "./dom.js";

/** @import { Questions, RecordedGame } from "./types.js" */

const RETRY_MS = 1500;
const MAX_MESSAGE_BYTES = 128 * 1024;
const MAX_FILE_BYTES = 4 * 1024 * 1024;

/** @type {Map<number, {text: string, resolve: (answer: any) => void, reject: (error: Error) => void}>} */
const waiting = new Map();
let lastId = 0;
let socket = connect();

function connect() {
  const opened = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
  opened.onopen = () => {
    for (const { text } of waiting.values()) opened.send(text);
  };
  opened.onmessage = (event) => {
    const { id, answer, error } = JSON.parse(event.data);
    const asker = waiting.get(id);
    waiting.delete(id);
    say("offline", "");
    if (error === undefined) asker?.resolve(answer);
    else asker?.reject(new Error(error));
  };
  opened.onclose = ({ reason }) => {
    say("offline", `${reason || "The server is out of reach"}. Your game is safe. Trying again…`);
    setTimeout(() => {
      socket = connect();
      if (waiting.size === 0) ask("welcome", {});
    }, RETRY_MS);
  };
  return opened;
}

/** @param {string} text */
function send(text) {
  if (socket.readyState === WebSocket.OPEN) socket.send(text);
}

/**
 * Asks the server. Aborting stops its work on the question, and rejects.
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
      if (waiting.delete(id)) send(JSON.stringify({ id, ask: "cancel" }));
      reject(signal?.reason);
    };
    waiting.set(id, { text, resolve, reject });
    send(text);
    signal?.addEventListener("abort", cancel);
  });
}

/**
 * The games of a record file, or of as much of it as is read.
 * @param {Blob} file
 * @returns {Promise<{games: RecordedGame[], tooLong: boolean}>}
 */
export async function readRecords(file) {
  const request = { method: "POST", body: file.slice(0, MAX_FILE_BYTES) };
  const response = await fetch("records", request).catch(() => {
    throw new Error("the server is out of reach");
  });
  if (!response.ok) throw new Error(await response.text());
  return { games: await response.json(), tooLong: file.size > MAX_FILE_BYTES };
}
