// The sandboxed frame. It has no origin and no network, and neither have its workers. One runs the checker.
// Each submission's code gets a new one, so that it can change nothing for the next.

const MOST_REPLY_LETTERS = 8 << 20;
/** The clock starts for the import of a file, and again for the calls. */
const MOST_CLOCKS = 2;

/** @typedef {{worker: ArrayBuffer, python: ArrayBuffer, library: ArrayBuffer, ruff: ArrayBuffer, checker: Record<string, string>}} Parts */

/** @type {(more?: object) => Worker} */
let startWorker;
/** @type {Worker} */
let checker;
/** It has started already, so that a submission need not wait for that. @type {Worker} */
let spare;
/** That of the submission in hand. @type {Worker | undefined} */
let runner;
/** @type {ArrayBuffer} */
let ruff;
/** Whether the submission in hand is still wanted. */
let current = new AbortController();

/** @param {Worker} worker @returns {Promise<any>} */
function nextMessage(worker) {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
  });
}

/** @param {Parts} parts */
async function start(parts) {
  const source = URL.createObjectURL(new Blob([parts.worker], { type: "text/javascript" }));
  const basis = { python: await WebAssembly.compile(parts.python), library: parts.library };
  startWorker = (more) => {
    const worker = new Worker(source);
    worker.postMessage({ ...basis, ...more });
    return worker;
  };
  // Python takes seconds to start, and a fraction of one to be restored.
  const first = startWorker({ checker: parts.checker });
  Object.assign(basis, { snapshot: await nextMessage(first) });
  first.terminate();
  ruff = parts.ruff;
  checker = startWorker({ ruff });
  spare = startWorker();
}

function takeSpare() {
  const taken = spare;
  spare = startWorker();
  return taken;
}

function endRunner() {
  runner?.terminate();
  runner = undefined;
}

/**
 * The lines that the student's code replied with, and why there are no more.
 * @param {string} job
 * @param {number} seconds
 * @param {AbortSignal} signal
 */
async function run(job, seconds, signal) {
  runner ??= takeSpare();
  const worker = runner;
  /** @type {string[]} */
  const lines = [];
  let room = MOST_REPLY_LETTERS;
  let clocks = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const stopped = await new Promise((resolve) => {
    signal.addEventListener("abort", () => resolve("time"));
    worker.onerror = () => resolve("crash");
    worker.onmessage = ({ data }) => {
      if (data === "clock" && ++clocks <= MOST_CLOCKS) {
        clearTimeout(timer);
        timer = setTimeout(() => resolve("time"), 1000 * seconds);
      } else if (typeof data === "string" && data.startsWith("{") && data.length < room) {
        room -= data.length + 1;
        lines.push(data);
      } else {
        resolve(data === true ? "done" : "crash");
      }
    };
    worker.postMessage(job);
  });
  clearTimeout(timer);
  if (stopped !== "done") endRunner();
  return { lines, stopped };
}

/**
 * The checker cannot wait for a run. So it asks for one, and is asked again with all runs so far.
 * @param {object} question
 * @param {AbortSignal} signal
 */
async function grade(question, signal) {
  const runs = [];
  while (!signal.aborted) {
    checker.postMessage(JSON.stringify({ ...question, runs }));
    const answer = JSON.parse(await nextMessage(checker));
    // A run would not hear of an abort that came before it began.
    if (signal.aborted) break;
    if (!answer.job) return answer;
    runs.push(await run(answer.job, answer.seconds, signal));
  }
  return null;
}

let queue = Promise.resolve();

addEventListener("message", ({ source, data, ports: [port] }) => {
  if (source !== parent) return;
  current.abort();
  current = new AbortController();
  const { signal } = current;
  queue = queue.then(async () => {
    try {
      port.postMessage({
        answer: await (data.parts
          ? start(data.parts)
          : data.question && grade(data.question, signal)),
      });
    } catch (fault) {
      port.postMessage({ fault: `${fault}` });
      checker?.terminate();
      if (ruff) checker = startWorker({ ruff });
    }
    endRunner();
  });
});
