// The course's page, with the Python and the ruff that it loads.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { addZipped, allowed, bundle, page, read, shortDigest, source, swap } from "./pages.js";

const PYODIDE = "../../node_modules/pyodide";
const RUFF = "../../node_modules/@astral-sh/ruff-wasm-web";

function pythonWorker() {
  // Neither library may take Node's way, look for a file beside itself, or try out a script.
  const options = {
    external: ["node:*", "ws"],
    define: {
      "import.meta.url": '"https://python.invalid/"',
      "globalThis.importScripts": "undefined",
    },
  };
  const { info } = JSON.parse(read(`${PYODIDE}/pyodide-lock.json`));
  const lock = JSON.stringify({ info, packages: {} });
  return swap(bundle("web/worker/python.js", options), '"{{lock}}"', JSON.stringify(lock));
}

/** Its workers inherit its policy, which allows no connection at all. */
function sandbox() {
  const script = bundle("web/course/sandbox.js");
  const policy = `default-src 'none'; script-src ${allowed(script)} 'wasm-unsafe-eval'; worker-src blob:`;
  return `<!doctype html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>Python</title>
<script>${script}</script>
`;
}

/** Pyodide's package has no text of a licence, so Python's and Mozilla's come from elsewhere. */
function licences() {
  const version = (/** @type {string} */ folder) =>
    JSON.parse(read(`${folder}/package.json`)).version;
  const library = execFileSync("python3", [
    "-c",
    "import sysconfig; print(sysconfig.get_path('stdlib'))",
  ]);
  return [
    `Pyodide ${version(PYODIDE)} is under this licence. Its source is at https://github.com/pyodide/pyodide.`,
    read("../../node_modules/axe-core/LICENSE"),
    "It holds Python, which is under this one.",
    readFileSync(`${`${library}`.trim()}/LICENSE.txt`, "utf8"),
    `Ruff ${version(RUFF)} is under this one.`,
    read(`${RUFF}/LICENSE`),
  ].join("\n\n");
}

/** Those of CodeMirror, and of all else that the page's script takes from a package. */
function editorsLicences() {
  const paths = bundle("web/course/editor.js").matchAll(/node_modules\/((?:@[\w-]+\/)?[\w-]+)\//g);
  const packages = new Set([...paths].map(([, name]) => name));
  return [...packages]
    .map((name) => `${name}\n\n${read(`../../node_modules/${name}/LICENSE`)}`)
    .join("\n\n");
}

export function courseFiles() {
  /** @type {import("./pages.js").Files} */
  const files = {
    "licences-of-python.txt": licences(),
    "licences-of-the-editor.txt": editorsLicences(),
  };
  const built = readFileSync(source("../../target/wasm/course.wasm"));
  const engine = addZipped(files, "kit", gzipSync(built));
  const parts = {
    worker: pythonWorker(),
    python: readFileSync(source(`${PYODIDE}/pyodide.asm.wasm`)),
    library: readFileSync(source(`${PYODIDE}/python_stdlib.zip`)),
    ruff: readFileSync(source(`${RUFF}/ruff_wasm_bg.wasm`)),
  };
  const listed = Object.entries(parts).map(([role, contents]) => {
    const name = addZipped(files, role, gzipSync(contents));
    return [role, name, files[name].length];
  });
  const frame = `sandbox-${shortDigest(sandbox())}.html`;
  files[frame] = sandbox();
  const script = swap(
    bundle("web/course/main.js", { minify: true }),
    '"{{parts}}"',
    JSON.stringify(JSON.stringify({ frame, files: listed })),
  );
  files["course.html"] = page({
    html: read("web/course/course.html"),
    script,
    style: bundle("web/course/course.css"),
    engine,
    hasEditor: true,
  });
  return files;
}
