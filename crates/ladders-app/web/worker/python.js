// Runs Python, within the sandboxed frame. Its first message starts it, and `autograder/browser.py` has
// all that it then does: make a snapshot for other workers to start from, check submissions, or try jobs.

import {
  initLogging,
  initSync,
  LogLevel,
  PositionEncoding,
  Workspace,
} from "@astral-sh/ruff-wasm-web";
import { loadPyodide } from "pyodide";
// @ts-expect-error It comes without types.
import createPyodideModule from "pyodide/pyodide.asm.mjs";

/**
 * @typedef {object} Start
 * @property {WebAssembly.Module} python
 * @property {ArrayBuffer} library Python's standard one.
 * @property {Record<string, string>} [checker] Its files, for a snapshot to be made with.
 * @property {Uint8Array} [snapshot]
 * @property {ArrayBuffer} [ruff] For the worker that checks.
 */

/** A student's code could replace the global one. */
const send = postMessage.bind(self);
const NEW_LINE = 10;
const PAGE_BYTES = 65_536;
/** As for a child process. */
const MOST_MEMORY = 256 << 20;

/** @type {Promise<(text: string) => void>} */
let started;

/** @param {Start} start */
async function startPython({ python, library, checker, snapshot }) {
  // Pyodide would fetch these two, and here there is no network.
  self.fetch = async () => new Response(library);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    return { module: python, instance: await WebAssembly.instantiate(python, imports) };
  };
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: "https://python.invalid/",
    lockFileContents: /** @type {string} */ (/** @type {unknown} */ ("{{lock}}")),
    _makeSnapshot: !snapshot,
    _loadSnapshot: snapshot,
  });
  if (checker) {
    pyodide.FS.mkdir("autograder");
    for (const [name, text] of Object.entries(checker)) pyodide.FS.writeFile(name, text);
    pyodide.runPython("import autograder.browser");
    send(pyodide.makeMemorySnapshot());
  }
  return pyodide;
}

/** Past the limit, Python raises a MemoryError. */
function limitMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  /** @this {WebAssembly.Memory} @param {number} pages */
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_MEMORY)
      throw new RangeError("no memory");
    return grow.call(this, pages);
  };
}

/**
 * What ruff finds and what it warns of, or why it refuses its settings, as JSON.
 * @param {string} settings
 * @param {string} source
 */
function runRuff(settings, source) {
  /** @type {string[]} */
  const warnings = [];
  console.warn = (...words) => warnings.push(words.join(" "));
  try {
    const workspace = new Workspace(JSON.parse(settings), PositionEncoding.Utf32);
    const found = workspace.check(source);
    workspace.free();
    return JSON.stringify({ found, warnings });
  } catch (fault) {
    return JSON.stringify({ refusal: `${fault}` });
  }
}

/**
 * Gives what tries a job. After each, it puts Python's memory back, so that each begins as afresh as a
 * process of the command does.
 * @param {import("pyodide").PyodideAPI} pyodide
 */
function makeRunner(pyodide) {
  limitMemory();
  // WebKit ends a worker only while it is in JavaScript. To read this buffer, Python often goes there.
  pyodide.setInterruptBuffer(new Uint8Array(1));
  // Only files pass between the two, since Python's references to JavaScript would not outlive that.
  let line = "";
  pyodide.FS.createDevice("/dev", "replies", undefined, (/** @type {number} */ byte) => {
    if (byte === NEW_LINE) send(line);
    line = byte === NEW_LINE ? "" : line + String.fromCharCode(byte);
  });
  const browser = pyodide.pyimport("autograder.browser");
  const tryJob = browser.try_job.copy();
  browser.destroy();
  const inside = /** @type {{_module: {HEAPU8: Uint8Array}}} */ (/** @type {unknown} */ (pyodide));
  const clean = inside._module.HEAPU8.slice();
  /** @param {string} job */
  return (job) => {
    pyodide.FS.writeFile("/tmp/job.json", job);
    try {
      // What the Shell runs next needs the variables that this job has left.
      if (tryJob()) return send(true);
    } catch {
      // The student's code has ended Python. That is a result, and no error of the page's.
      return send(false);
    }
    send(true);
    inside._module.HEAPU8.fill(0, clean.length).set(clean);
  };
}

/** @param {Start} start @returns {Promise<(text: string) => void>} What takes each later message. */
async function begin(start) {
  const pyodide = await startPython(start);
  if (!start.ruff) return makeRunner(pyodide);
  initSync({ module: start.ruff });
  initLogging(LogLevel.Warn);
  const { answer } = pyodide.pyimport("autograder.browser");
  return (question) => send(answer(question, runRuff));
}

/** @param {Start | string} message */
async function take(message) {
  if (typeof message === "string") return (await started)(message);
  started = begin(message);
  await started;
}

// An error reaches the frame only if it is thrown outside a promise.
addEventListener("message", ({ data }) => take(data).catch(reportError));
