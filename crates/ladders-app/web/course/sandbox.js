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
/** It has the variables of the file that was last run. @type {Worker | undefined} */
let shell;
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
 * @param {Worker} worker
 * @param {string} job
 * @param {number} seconds
 * @param {AbortSignal} signal
 */
async function run(worker, job, seconds, signal) {
  /** @type {string[]} */
  const lines = [];
  let room = MOST_REPLY_LETTERS;
  let clocks = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const stopped = await new Promise((resolve) => {
    signal.addEventListener("abort", () => resolve("stop"));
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
  if (stopped !== "done") worker.terminate();
  return { lines, stopped };
}

/**
 * @param {{source?: string}} job A file begins afresh, and a line goes on from it.
 * @param {number} seconds
 * @param {AbortSignal} signal
 */
function runInShell(job, seconds, signal) {
  if (signal.aborted) return null;
  if (job.source !== undefined || !shell) {
    shell?.terminate();
    shell = takeSpare();
  }
  return run(shell, JSON.stringify(job), seconds, signal);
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
    runner ??= takeSpare();
    const ran = await run(runner, answer.job, answer.seconds, signal);
    if (ran.stopped !== "done") endRunner();
    runs.push(ran);
  }
  return null;
}

/**
 * An empty message only breaks off the work in hand.
 * @param {{parts?: Parts, question?: object, job?: object, seconds: number}} message
 * @param {AbortSignal} signal
 */
function answerTo({ parts, question, job, seconds }, signal) {
  if (parts) return start(parts);
  if (job) return runInShell(job, seconds, signal);
  return question && grade(question, signal);
}

let queue = Promise.resolve();

addEventListener("message", ({ source, data, ports: [port] }) => {
  if (source !== parent) return;
  // Ruff's rules are tried unasked, so that waits its turn.
  const isUnasked = data.question && !data.question.handed_in;
  if (!isUnasked) current.abort();
  if (current.signal.aborted) current = new AbortController();
  const { signal } = current;
  queue = queue.then(async () => {
    try {
      port.postMessage({ answer: await answerTo(data, signal) });
    } catch (fault) {
      port.postMessage({ fault: `${fault}` });
      checker?.terminate();
      if (ruff) checker = startWorker({ ruff });
    }
    endRunner();
  });
});
