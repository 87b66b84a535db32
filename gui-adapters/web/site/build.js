// Puts the static site together in an empty folder: node site/build.js FOLDER
// It is the page, with the files of `site/` over it, and the JavaScript package's engine.

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";

import { Resvg } from "@resvg/resvg-js";
import { transformSync } from "esbuild";
import { marked } from "marked";

/** The home screen's icons, the networks and the books would make a first visit several times as large. */
const LATER = /icon-\d+\.png$|\.(nn|sowbk)$/;
/** But a new page starts with Kalah(6,4), whose searches need this. */
const FIRST = /\/kalah-6\.nn$/;
/** The site has a worker of its own, which answers about the rules too. */
const UNUSED = /engine.(rules\.wasm|worker\.js)$/;
/** The oldest browsers that docs/board.md promises. */
const BROWSERS = ["safari16.4", "ios16.4", "chrome111", "firefox121"];
const POLICY = "default-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'none'";

const out = process.argv[2];
/** @param {string} path */
const source = (path) => new URL(path, import.meta.url);
/** @param {string} path */
const text = (path) => readFileSync(source(path), "utf8");
/** @param {string | Buffer} content */
const sha256 = (content) => createHash("sha256").update(content).digest("base64");

function files() {
  const entries = readdirSync(out, { recursive: true, encoding: "utf8" });
  const found = entries.filter((path) => statSync(join(out, path)).isFile());
  return found.map((path) => path.replaceAll(sep, "/")).sort();
}

/**
 * @param {string} page
 * @param {string[]} tags
 */
function withHead(page, tags) {
  const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`;
  return page.replace("</title>", () => ["</title>", policy, ...tags].join("\n    "));
}

for (const [from, to] of [
  ["../page", "."],
  ["js", "js"],
  ["manifest.json", "manifest.json"],
  ["../../javascript/engine", "javascript/engine"],
  ...["errors", "instance", "module", "optional-files", "platform"].map((it) => [
    `../../javascript/src/${it}.js`,
    `javascript/src/${it}.js`,
  ]),
]) {
  cpSync(source(from), join(out, to), { recursive: true, filter: (path) => !UNUSED.test(path) });
}

for (const path of files().filter((path) => /\.(js|css)$/.test(path))) {
  const loader = path.endsWith(".js") ? "js" : "css";
  const { code } = transformSync(readFileSync(join(out, path)), {
    loader,
    minify: true,
    target: BROWSERS,
  });
  writeFileSync(join(out, path), code);
}

for (const size of [192, 512]) {
  const icon = new Resvg(text("../page/images/icon.svg"), {
    fitTo: { mode: "width", value: size },
    background: JSON.parse(text("manifest.json")).background_color,
    font: { loadSystemFonts: false },
  });
  writeFileSync(join(out, `images/icon-${size}.png`), icon.render().asPng());
}

// The plan's links suit a reader of docs/. Here they must lead to wherever the site is.
const plan = marked.parse(text("../../../docs/lesson.md"), { async: false });
const lesson = plan.replaceAll(/http:\/\/127\.0\.0\.1:\d+\/#/g, "./#");
const frame = withHead(text("../page/lesson.html"), []);
writeFileSync(
  join(out, "lesson.html"),
  frame.replace("<!-- lesson -->", () => lesson),
);

const scripts = files().filter((path) => /^js\/(?!worker|lesson|puzzles|types).*\.js$/.test(path));
const installable = [
  '<link rel="manifest" href="manifest.json" />',
  '<link rel="apple-touch-icon" href="images/icon-192.png" />',
];
writeFileSync(join(out, "puzzles.html"), withHead(text("../page/puzzles.html"), installable));
writeFileSync(
  join(out, "index.html"),
  withHead(text("../page/index.html"), [
    ...installable,
    // Otherwise each level of imports costs a round trip.
    ...scripts.map((path) => `<link rel="modulepreload" href="${path}" />`),
  ]),
);

const hashes = files().map((path) => [path, `sha256-${sha256(readFileSync(join(out, path)))}`]);
const site = {
  version: sha256(JSON.stringify(hashes)),
  integrity: Object.fromEntries(hashes),
  later: files().filter((path) => LATER.test(path) && !FIRST.test(path)),
};
writeFileSync(
  join(out, "service-worker.js"),
  `self.SITE = ${JSON.stringify(site, null, 2)};\n\n${text("service-worker.js")}`,
);
