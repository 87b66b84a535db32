// Measures a class in which every pupil keeps the computer thinking: the server's memory, and how
// long rules, moves and advice take. Linux only.
//
//     SOWER=../../target/release/sower node --experimental-websocket bench/classroom.js

import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "../tests/harness.js";

const PUPILS = 30;
const SECONDS = 15;
const GAMES = [
  { rules: { variant: "kalah", seeds: 6 } },
  { rules: { variant: "avalanche", pits: 8, seeds: 8 } },
  { rules: { variant: "kiothi" }, moves: ["8:1,1,3,12,15,20", "7:2,4,4,9,13,15"] },
];

const server = await serve();
const end = performance.now() + SECONDS * 1000;
/** @type {Record<string, number[]>} Milliseconds, by kind of question. */
const waits = { play: [], think: [], advice: [], counts: [] };
const peak = { mebibytes: 0, processes: 0 };

/** @param {object} game */
async function pupil(game) {
  const socket = new WebSocket(`${server.url.replace("http", "ws")}/socket`);
  await once(socket, "open");
  const waiting = new Map();
  socket.onmessage = ({ data }) => {
    const { id, error } = JSON.parse(data);
    if (error) throw new Error(error);
    waiting.get(id)();
  };
  const habits = [
    { pause: 0, question: { ask: "think", game, player: "sower", level: "wise" } },
    { pause: 500, question: { ask: "play", position: game, move: "6" } },
    { pause: 8000, question: { ask: "advice", position: game, level: "wise" } },
    { pause: 8000, question: { ask: "counts", position: game, depth: 6 } },
  ];
  const repeating = habits.map(async ({ pause, question }, id) => {
    await sleep(Math.random() * pause);
    while (performance.now() < end) {
      const asked = performance.now();
      socket.send(JSON.stringify({ id, ...question }));
      await new Promise((resolve) => waiting.set(id, resolve));
      waits[question.ask].push(performance.now() - asked);
      await sleep(Math.min(pause, Math.max(0, end - performance.now())));
    }
  });
  await Promise.all(repeating);
  socket.close();
}

function sampleMemory() {
  const family = new RegExp(`^P?Pid:\\t${server.pid}$`, "m");
  const sizes = readdirSync("/proc").flatMap((id) => {
    try {
      const status = /^\d+$/.test(id) ? readFileSync(`/proc/${id}/status`, "utf8") : "";
      return family.test(status) ? [Number(/VmRSS:\s*(\d+)/.exec(status)?.[1] ?? 0) / 1024] : [];
    } catch {
      return [];
    }
  });
  peak.mebibytes = Math.max(peak.mebibytes, Math.round(sizes.reduce((a, b) => a + b)));
  peak.processes = Math.max(peak.processes, sizes.length);
}

const sampler = setInterval(sampleMemory, 1000);
await Promise.all(Array.from({ length: PUPILS }, (_, n) => pupil(GAMES[n % GAMES.length])));
clearInterval(sampler);
await server.stop();

console.log(`peak resident memory: ${peak.mebibytes} MiB in ${peak.processes} processes`);
for (const [kind, times] of Object.entries(waits)) {
  times.sort((a, b) => a - b);
  const [median, p99] = [0.5, 0.99].map((share) => times[Math.floor(share * times.length)]);
  console.log(
    `${kind}: ${times.length} answers, median ${median.toFixed(0)} ms, 99% ${p99.toFixed(0)} ms`,
  );
}
