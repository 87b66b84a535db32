// The plainest file host: a folder under a sub-path, gzip and ETags, and no special headers.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const BASE = "/games/sower/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};
const packed = new Map();

/** Its `folder` and extra `headers` can be changed, and paths that match its `missing` are not found. */
export async function host(folder) {
  const server = createServer(async ({ url, headers }, response) => {
    const { pathname } = new URL(url, "http://127.0.0.1");
    const path = pathname.slice(BASE.length) || "index.html";
    const served = pathname.startsWith(BASE) && !state.missing?.test(path);
    const content = served && (await readFile(join(state.folder, path)).catch(() => null));
    if (!content) return response.writeHead(404).end();
    const etag = `"${createHash("sha1").update(content).digest("hex")}"`;
    if (headers["if-none-match"] === etag) return response.writeHead(304).end();
    if (!packed.has(etag)) packed.set(etag, gzipSync(content));
    state.bytesSent += packed.get(etag).length;
    state.pathsSent.push(path);
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    const usual = { etag, "content-type": type, "content-encoding": "gzip" };
    response.writeHead(200, { ...usual, ...state.headers });
    response.end(packed.get(etag));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const state = {
    folder,
    headers: {},
    missing: null,
    bytesSent: 0,
    pathsSent: [],
    url: `http://127.0.0.1:${server.address().port}${BASE}`,
    stop: () => (server.close(), server.closeAllConnections()),
  };
  return state;
}
