// A user's project with the tarball installed, and each bundler run on it with no configuration.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify, stripVTControlCharacters } from "node:util";

import webpack from "webpack";

import { host } from "../../../web/tests/static-host.js";

export const run = promisify(execFile);
const tool = (path) => join(import.meta.dirname, "node_modules", path);
const page = (script) => `<!doctype html><meta charset="utf-8"><body><script ${script}></script>`;

/** A new folder with the tarball that SOWER_TARBALL names installed. */
export async function install() {
  assert.ok(process.env.SOWER_TARBALL, "put the path of the package's tarball in SOWER_TARBALL");
  const root = await mkdtemp(join(tmpdir(), "sower-"));
  const tarball = resolve(process.env.SOWER_TARBALL);
  await run("npm", ["install", "--offline", "--prefix", root, tarball]);
  return root;
}

/** The README's first example in this language that has this text. */
export async function example(root, language, text) {
  const readme = await readFile(join(root, "node_modules/sower-mancala/README.md"), "utf8");
  const blocks = readme.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"));
  return [...blocks].find(([, code]) => code.includes(text))[1];
}

/** Makes `source` the project's script. */
export async function write(root, source, html = page('type="module" src="/src/index.js"')) {
  await mkdir(join(root, "src"), { recursive: true });
  await writeFile(join(root, "src/index.js"), source);
  await writeFile(join(root, "index.html"), html);
}

/** Each takes a project, and gives a server of its page. A build's has the `folder` served. */
export const BUNDLERS = {
  ...Object.fromEntries(
    [6, 7, 8].flatMap((version) => [
      [`Vite ${version} dev`, (root) => viteDev(root, version)],
      [`Vite ${version} build`, (root) => viteBuild(root, version)],
    ]),
  ),
  "webpack 5": async (root) => {
    const path = await mkdtemp(join(root, "dist-"));
    const stats = await promisify(webpack)({ context: root, mode: "production", output: { path } });
    assert.deepEqual(stats.compilation.errors, []);
    return withPage(path, 'src="main.js"');
  },
  esbuild: async (root) => withPage(await esbuild(root), 'src="index.js"'),
  "esbuild with splitting": async (root) =>
    withPage(await esbuild(root, "--format=esm", "--splitting"), 'type="module" src="index.js"'),
};

export async function esbuild(root, ...flags) {
  const out = await mkdtemp(join(root, "dist-"));
  const args = ["src/index.js", "--bundle", `--outdir=${out}`, "--log-level=warning", ...flags];
  const { stderr } = await run(tool("esbuild/bin/esbuild"), args, { cwd: root });
  assert.equal(stderr, "");
  return out;
}

async function withPage(folder, script) {
  await writeFile(join(folder, "index.html"), page(script));
  return host(folder);
}

const vite = (version) => tool(`vite${version}/bin/vite.js`);

async function viteBuild(root, version) {
  const out = await mkdtemp(join(root, "dist-"));
  // The host serves it under a path.
  const args = [vite(version), "build", "--base=./", "--outDir", out, "--logLevel=warn"];
  await run(process.execPath, args, { cwd: root });
  return host(out);
}

async function viteDev(root, version) {
  // The versions take turns with one project, and so with one cache.
  const args = [vite(version), "--host=127.0.0.1", "--force"];
  const child = spawn(process.execPath, args, { cwd: root, stdio: ["pipe", "pipe", "inherit"] });
  const exit = once(child, "exit");
  for await (const line of createInterface(child.stdout)) {
    const url = /http:\S+/.exec(stripVTControlCharacters(line))?.[0];
    if (url) return { url, stop: () => (child.kill(), exit) };
  }
  assert.fail("Vite printed no address");
}
