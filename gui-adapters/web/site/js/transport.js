// The static site's transport: the engine in workers. Each kind of work has its own, so that the
// rules never wait for advice, nor advice for a move.

import { say } from "./dom.js";
import { explainOffline, keepOffline } from "./offline.js";

/** @import { Question, Reply } from "./server.js" */

const RETRY_MS = 3000;
const NO_WEBASSEMBLY =
  "The board needs WebAssembly, which this browser has switched off. On an iPhone, Lockdown Mode does that.";
/** @type {Record<string, string>} */
const DUTIES = {
  think: "play",
  advice: "advice",
  values: "advice",
  proof: "advice",
  turns: "advice",
  sequel: "advice",
  tree: "teaching",
  counts: "teaching",
  eval: "teaching",
  deal: "teaching",
};

/** @param {Question} question */
const dutyOf = ({ kind }) => DUTIES[kind] ?? "rules";

/**
 * @param {(reply: Reply) => void} onReply
 * @param {(cause: string, started: boolean) => void} onFailure
 */
function startWorker(onReply, onFailure) {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {typeof onFailure} */
  const fail = (cause, started) => {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    onFailure(cause, started);
  };
  worker.onerror = ({ message }) => fail(message || "its script cannot be loaded", false);
  worker.onmessage = ({ data }) =>
    data.failure ? fail(data.failure, data.started) : onReply(data);
  return worker;
}

/**
 * @param {(reply: Reply) => void} receive
 * @param {() => Question[]} unanswered
 * @returns {(question: Question) => void}
 */
export function connect(receive, unanswered) {
  /** @type {Map<string, Worker>} */
  const workers = new Map();

  /** @param {Question} question */
  function send(question) {
    const duty = dutyOf(question);
    if (!workers.has(duty)) {
      const worker = startWorker(answered, (cause, started) => failed(duty, cause, started));
      workers.set(duty, worker);
    }
    workers.get(duty)?.postMessage({ id: question.id, text: question.text });
  }

  /** @param {Reply} reply */
  async function answered(reply) {
    say("offline", "");
    receive(reply.error ? { ...reply, error: await explainOffline(reply.error) } : reply);
    // Only now, so that its downloads do not hold up the board's.
    keepOffline();
  }

  /**
   * A question that ended a worker would end the next one too, so it is not asked again.
   * @param {string} duty
   * @param {string} cause
   * @param {boolean} started
   */
  function failed(duty, cause, started) {
    const lost = () => unanswered().filter((question) => dutyOf(question) === duty);
    if (started) {
      workers.delete(duty);
      for (const { id } of lost()) receive({ id, error: `the engine has failed: ${cause}` });
      return;
    }
    if (!("WebAssembly" in globalThis)) return say("offline", NO_WEBASSEMBLY);
    const why = navigator.onLine ? cause : "you are offline, and it has yet to be downloaded";
    say("offline", `The engine cannot start: ${why}. Your game is safe. Trying again…`);
    setTimeout(() => {
      workers.delete(duty);
      lost().forEach(send);
    }, RETRY_MS);
  }

  return send;
}

/**
 * The games of a file. It has a worker to itself, which gives the memory back at once.
 * @param {Blob} file
 * @param {string} rules As JSON, for games that name none.
 * @returns {Promise<any>}
 */
export async function upload(file, rules) {
  // Unlike `file.text()`, this reads UTF-16 too.
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((resolve) => (reader.onloadend = resolve));
  if (reader.error) throw reader.error;
  return new Promise((resolve, reject) => {
    const worker = startWorker(
      ({ answer, error }) => {
        worker.terminate();
        if (error === undefined) resolve(answer);
        else reject(new Error(error));
      },
      (cause) => reject(new Error(`the engine has failed: ${cause}`)),
    );
    worker.postMessage({ id: 0, text: reader.result, fileRules: rules });
  });
}
