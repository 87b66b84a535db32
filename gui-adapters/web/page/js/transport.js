// The connection to `sower serve`. The static site has `site/js/transport.js` in its place.

import { say } from "./dom.js";

/** @import { Question, Reply } from "./server.js" */

const RETRY_MS = 1500;

/**
 * @param {(reply: Reply) => void} receive
 * @param {() => Question[]} unanswered
 * @returns {(question: Question) => void}
 */
export function connect(receive, unanswered) {
  function open() {
    const opened = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    opened.onopen = () => {
      // A full server opens the socket too, so only an answer shows that all is well.
      opened.send(JSON.stringify({ id: 0, ask: "welcome" }));
      for (const { text } of unanswered()) opened.send(text);
    };
    opened.onmessage = (event) => {
      say("offline", "");
      receive(JSON.parse(event.data));
    };
    opened.onclose = ({ reason }) => {
      say("offline", `${reason || "The server is out of reach"}. Your game is safe. Trying again…`);
      setTimeout(() => (socket = open()), RETRY_MS);
    };
    return opened;
  }
  let socket = open();
  return ({ text }) => socket.readyState === WebSocket.OPEN && socket.send(text);
}

/**
 * The games of a file.
 * @param {Blob} file
 * @param {string} rules As JSON, for games that name none.
 */
export async function upload(file, rules) {
  const request = { method: "POST", body: file, headers: { "Sower-Rules": rules } };
  const response = await fetch("records", request).catch(() => {
    throw new Error("the server is out of reach");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
