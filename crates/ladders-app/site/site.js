// Puts the static site together. Usage: node site.js ENGINE.wasm.gz FOLDER

import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { courseFiles } from "./course.js";
import { addZipped, bundle, digest, page, read, shortDigest, source, swap } from "./pages.js";

const [zippedEngine, folder] = process.argv.slice(2);

const html = read("web/index.html").replaceAll(/^ +/gm, "");
const code = {
  script: bundle("web/static.js", { minify: true }),
  style: bundle("web/style.css", { minify: true }),
};
const served = '<script type="module" src="served.js"></script>';

/** @param {string} engine Its file's name. */
function index(engine) {
  const links = `<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="icon-192.png">`;
  const course = '<p><a href="course.html">Check a file, or run a course</a></p>';
  return page({
    html: swap(swap(html, served, links), /<p id="course-elsewhere">.*<\/p>/g, course),
    ...code,
    engine,
  });
}

/**
 * @param {string | Buffer} engine
 * @param {string} licences
 */
function singleFile(engine, licences) {
  const address = `data:application/gzip;base64,${engine.toString("base64")}`;
  const whole = page({ html: swap(html, served, ""), ...code, engine: address });
  return `${whole}<!--\n${licences.replaceAll(/--!?>/g, "- ->")}-->\n`;
}

/** First those that are kept for use offline. @type {import("./pages.js").Files} */
const files = {};
const engine = addZipped(files, "engine", readFileSync(zippedEngine));
for (const name of ["manifest.json", "icon-192.png", "icon-512.png"]) {
  files[name] = readFileSync(source(`web/${name}`));
}
files["index.html"] = index(engine);
const version = shortDigest(Buffer.concat(Object.values(files).map(digest)));
const site = JSON.stringify({ version, files: Object.keys(files) });
files["offline.js"] = swap(read("web/worker/offline.js"), '"{{site}}"', JSON.stringify(site));

const licences = `${read("../../LICENSE-MIT")}\n${read("../../target/wasm/notices.txt")}`;
files["licences.txt"] = licences;
files["ladders.html"] = singleFile(files[engine], licences);
Object.assign(files, courseFiles());

mkdirSync(folder, { recursive: true });
for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
const ofSomeVersion = /^(engine|kit|worker|python|library|ruff|sandbox)-[0-9a-f]{12}\.(bin|html)$/;
for (const name of readdirSync(folder)) {
  if (ofSomeVersion.test(name) && !(name in files)) rmSync(join(folder, name));
}
console.log(`Wrote the site in ${folder}. There, ladders.html is the page as one file.`);
