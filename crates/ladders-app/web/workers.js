// Sends requests to the engine in Web Workers. Each request has a worker to itself, so long work
// never holds up an edit, and Stop ends that worker.

import { refusal } from "./api.js";
import { find } from "./dom.js";

const NEEDS_WEBASSEMBLY = refusal(
  "this page needs WebAssembly, which this browser lacks, has turned off, or has in too old a form",
  "use Chrome, Edge, Firefox or Safari from 2024 or later, outside Lockdown Mode",
);
const NOT_LOADED = refusal("the page did not load whole", "check the connection, and reload it");
const FAILED = refusal(
  "the engine stopped, perhaps for lack of memory",
  "your board is safe; try again, or ask for less",
);
/** Starting a worker takes longer than an edit may, so some are kept. */
const MOST_IDLE = 3;
/**
 * For each quick request, the latest that was sent. These are let finish, one after another: Chromium
 * leaves a worker running for two seconds after it is ended, so quick typing would pile them up.
 * @type {Record<string, Promise<unknown> | null>}
 */
const latest = { odds: null, picture: null, play: null };

// A page that was opened from disk may start a worker only from text that it holds.
const source = URL.createObjectURL(
  new Blob([find("worker", HTMLScriptElement).text], { type: "text/javascript" }),
);
const compiling = compile();
/** @type {Awaited<typeof compiling> | undefined} */
let engine;
/** @type {Worker[]} */
const idle = [];

/** The engine is gzipped already, since a plain file server would send it as it is. */
async function compile() {
  if (!window.WebAssembly || !window.DecompressionStream) return NEEDS_WEBASSEMBLY;
  let bytes;
  try {
    const { body } = await fetch(find("engine", HTMLScriptElement).src);
    bytes = await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  } catch {
    return NOT_LOADED;
  }
  const module = await WebAssembly.compile(bytes).catch(() => null);
  return module ? { ok: /** @type {const} */ (true), module } : NEEDS_WEBASSEMBLY;
}

/** @param {WebAssembly.Module} module */
function startWorker(module) {
  const worker = new Worker(source);
  // One that fails while it waits must not be given a request.
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    if (idle.includes(worker)) idle.splice(idle.indexOf(worker), 1);
  });
  worker.postMessage(module);
  return worker;
}

/** @type {import("./api.js").Transport} */
export async function askWorker(name, request, signal, onProgress) {
  // Only the first request waits. Later ones leave at once, while the page sees to the rest of an edit.
  engine ??= await compiling;
  if (!engine.ok) return engine;
  const { module } = engine;
  if (!(name in latest)) return answerOf(module, [name, request], signal, onProgress);
  const neverStop = new AbortController().signal;
  const send = async () =>
    signal.aborted ? FAILED : answerOf(module, [name, request], neverStop, onProgress);
  const answer = latest[name]?.then(send) ?? send();
  latest[name] = answer;
  const answered = await answer;
  if (latest[name] === answer) latest[name] = null;
  return answered;
}

/**
 * @param {WebAssembly.Module} module
 * @param {[string, object]} request With its name.
 * @param {AbortSignal} signal
 * @param {(share: number) => void} onProgress
 * @returns {Promise<{ok: boolean}>}
 */
async function answerOf(module, request, signal, onProgress) {
  if (signal.aborted) return FAILED;
  try {
    const worker = idle.pop() ?? startWorker(module);
    if (!idle.length) idle.push(startWorker(module));
    const answer = await hear(worker, JSON.stringify(request), signal, onProgress);
    if (answer && idle.length < MOST_IDLE) idle.push(worker);
    else worker.terminate();
    return answer ? JSON.parse(answer) : FAILED;
  } catch {
    return FAILED;
  }
}

/**
 * @param {Worker} worker
 * @param {string} request
 * @param {AbortSignal} signal
 * @param {(share: number) => void} onProgress
 * @returns {Promise<string | null>} The answer, unless the worker failed or is not to be waited for.
 */
function hear(worker, request, signal, onProgress) {
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => (typeof data === "number" ? onProgress(data) : resolve(data));
    worker.onerror = () => resolve(null);
    worker.onmessageerror = () => resolve(null);
    signal.addEventListener("abort", () => resolve(null));
    worker.postMessage(request);
  });
}
