// Puts the static site together. Usage: node site.js ENGINE.wasm FOLDER

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const [wasm, folder] = process.argv.slice(2);

/** @param {string} name */
const source = (name) => fileURLToPath(new URL(name, import.meta.url));
/** @param {string} name */
const read = (name) => readFileSync(source(name), "utf8");
/** @param {string | Buffer} contents */
const digest = (contents) => createHash("sha256").update(contents).digest();
/** @param {string | Buffer} contents */
const shortDigest = (contents) => digest(contents).toString("hex", 0, 6);

/** A script or a style sheet with all that it imports, fit to stand within HTML. @param {string} name */
function bundle(name) {
  return buildSync({ entryPoints: [source(name)], bundle: true, write: false }).outputFiles[0].text;
}

/**
 * @param {string} text
 * @param {string} part It must be there.
 * @param {string} other
 */
function swap(text, part, other) {
  if (!text.includes(part)) throw new Error(`there is no ${part} to replace`);
  return text.replaceAll(part, () => other);
}

const script = bundle("web/static.js");
const style = bundle("../ladders-app/web/style.css");
const icon = `data:image/svg+xml;base64,${btoa(read("../ladders-app/web/icon.svg"))}`;
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${digest(script).toString("base64")}' 'wasm-unsafe-eval'`,
  `style-src 'sha256-${digest(style).toString("base64")}'`,
  "img-src 'self' data: blob:",
  "connect-src 'self' data:",
  "worker-src 'self' blob:",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/**
 * The page with all of its code in it, so that no cache can mix two versions.
 * @param {string} engine The engine's address.
 * @param {string} links More for its head.
 */
function page(engine, links) {
  const charset = '<meta charset="utf-8">';
  const guard = `<meta http-equiv="Content-Security-Policy" content="${policy}">`;
  const scripts = `<script id="worker" type="text/plain">${bundle("web/worker/worker.js")}</script>
<script id="engine" type="application/gzip" src="${engine}"></script>
<script type="module">${script}</script>`;
  let html = read("../ladders-app/web/index.html");
  html = swap(html, charset, `${charset}\n${guard}`);
  html = swap(html, '"icon.svg"', `"${icon}"`);
  html = swap(html, '<link rel="stylesheet" href="style.css">', `<style>${style}</style>`);
  html = swap(html, '<script type="module" src="served.js"></script>', links);
  return swap(html, "</body>", `${scripts}\n</body>`);
}

const engine = gzipSync(readFileSync(wasm), { level: 9 });
// With the ending .gz, some servers would have the browser unzip it.
const engineName = `engine-${shortDigest(engine)}.bin`;
const links = `<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="icon-192.png">`;

/** @type {Record<string, string | Buffer>} */
const files = { [engineName]: engine };
for (const name of ["manifest.json", "icon-192.png", "icon-512.png"]) {
  files[name] = readFileSync(source(`web/${name}`));
}
files["index.html"] = page(engineName, links);
const version = shortDigest(Buffer.concat(Object.values(files).map(digest)));
const site = JSON.stringify({ version, files: Object.keys(files) });
files["offline.js"] = swap(read("web/worker/offline.js"), '"{{site}}"', JSON.stringify(site));
const licences = ["LICENSE-MIT", "target/wasm/notices.txt"]
  .map((name) => read(`../../${name}`))
  .join("\n");
files["licences.txt"] = licences;
const single = page(`data:application/gzip;base64,${engine.toString("base64")}`, "");
files["ladders.html"] = `${single}<!--\n${licences.replaceAll(/--!?>/g, "- ->")}-->\n`;

mkdirSync(folder, { recursive: true });
for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
for (const name of readdirSync(folder)) {
  if (/^engine-[0-9a-f]{12}\.bin$/.test(name) && name !== engineName) rmSync(join(folder, name));
}
console.log(`Wrote the site in ${folder}. There, ladders.html is all of it in one file.`);
