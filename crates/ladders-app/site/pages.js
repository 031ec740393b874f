// What the site's pages are made with.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

/** @typedef {Record<string, string | Buffer>} Files */

/** @param {string} name From the crate's folder. */
export const source = (name) => fileURLToPath(new URL(`../${name}`, import.meta.url));
/** @param {string} name */
export const read = (name) => readFileSync(source(name), "utf8");
/** @param {string | Buffer} contents */
export const digest = (contents) => createHash("sha256").update(contents).digest();
/** @param {string | Buffer} contents */
export const shortDigest = (contents) => digest(contents).toString("hex", 0, 6);
/** What a content policy calls a script or a style sheet. @param {string} text */
export const allowed = (text) => `'sha256-${digest(text).toString("base64")}'`;

/**
 * A script or a style sheet with all that it imports, fit to stand within HTML.
 * @param {string} name
 * @param {import("esbuild").BuildOptions} [options]
 */
export function bundle(name, options) {
  return buildSync({ ...options, entryPoints: [source(name)], bundle: true, write: false })
    .outputFiles[0].text;
}

/**
 * Adds a gzipped file, whose name changes with its contents, and gives that name.
 * @param {Files} files
 * @param {string} stem
 * @param {Buffer} zipped
 */
export function addZipped(files, stem, zipped) {
  // With the ending .gz, some servers would have the browser unzip it.
  const name = `${stem}-${shortDigest(zipped)}.bin`;
  files[name] = zipped;
  return name;
}

/**
 * @param {string} text
 * @param {string | RegExp} part It must be there.
 * @param {string} other
 */
export function swap(text, part, other) {
  const swapped = text.replaceAll(part, () => other);
  if (swapped === text) throw new Error(`there is no ${part} to replace`);
  return swapped;
}

/**
 * A page with all of its code in it, so that no cache can mix two versions.
 * @param {{html: string, script: string, style: string, engine: string, hasEditor?: boolean}} parts
 * `engine` is an address.
 */
export function page({ html, script, style, engine, hasEditor }) {
  const policy = [
    "default-src 'none'",
    `script-src ${allowed(script)} 'wasm-unsafe-eval'`,
    // The editor adds styles of its own. With no other host allowed, a style can send nothing out.
    `style-src ${hasEditor ? "'unsafe-inline'" : allowed(style)}`,
    "img-src 'self' data: blob:",
    "connect-src 'self' data:",
    "worker-src 'self' blob:",
    "frame-src 'self'",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const charset = '<meta charset="utf-8">';
  const guard = `<meta http-equiv="Content-Security-Policy" content="${policy}">`;
  const icon = `data:image/svg+xml;base64,${btoa(read("web/icon.svg"))}`;
  const scripts = `<script id="worker" type="text/plain">${bundle("web/worker/worker.js", { minify: true })}</script>
<script id="engine" type="application/gzip" src="${engine}"></script>
<script type="module">${script}</script>`;
  let whole = swap(html, charset, `${charset}\n${guard}`);
  whole = swap(whole, '"icon.svg"', `"${icon}"`);
  whole = swap(whole, '<link rel="stylesheet" href="style.css">', `<style>${style}</style>`);
  return swap(whole, "</body>", `${scripts}\n</body>`);
}
