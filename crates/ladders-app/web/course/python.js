// Loads Python and ruff, and has the sandboxed frame check submissions with them.

import { refusal } from "../api.js";
import { find, html, onClick, part } from "../dom.js";
import { ask, state } from "./course.js";

/** @import { Answer } from "../api.js" */

/**
 * The checker's answer on one submission.
 * @typedef {{page: import("./feedback.js").Feedback, source: string} | {not_marked: string}} Graded
 */

/** `site/course.js` fills in the frame's file, and those that it needs, with their sizes. */
const PARTS = /** @type {{frame: string, files: [string, string, number][]}} */ (
  JSON.parse("{{parts}}")
);
/** A browser does not tell that a frame failed to load. One that did load answers long before this. */
const FRAME_MS = 8000;

/** @type {HTMLIFrameElement} */
let frame;
/** @type {Promise<boolean> | undefined} */
let starting;

/**
 * A new message breaks off the work on the one before.
 * @param {object} message
 * @returns {Promise<{answer?: any, fault?: string}>}
 */
function send(message) {
  const { port1, port2 } = new MessageChannel();
  frame.contentWindow?.postMessage(message, "*", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/** @param {[string, string, number]} file @returns {Promise<[string, ArrayBuffer]>} */
async function fetchPart([role, name]) {
  const bar = find("python-progress", HTMLProgressElement);
  const counting = new TransformStream({
    transform(chunk, onward) {
      bar.value += chunk.length;
      onward.enqueue(chunk);
    },
  });
  const { body } = await fetch(name);
  const unzipped = body?.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"));
  return [role, await new Response(unzipped).arrayBuffer()];
}

async function load() {
  const bar = find("python-progress", HTMLProgressElement);
  bar.max = PARTS.files.reduce((bytes, [, , size]) => bytes + size, 0);
  bar.value = 0;
  part("python-state").textContent = `Fetching Python and ruff, ${(bar.max / 1e6).toFixed(0)} MB…`;
  frame?.remove();
  frame = html("iframe", {
    src: PARTS.frame,
    sandbox: "allow-scripts",
    hidden: "",
    title: "Python",
  });
  const framed = new Promise((resolve) => frame.addEventListener("load", resolve));
  document.body.append(frame);
  const files = Object.fromEntries(await Promise.all(PARTS.files.map(fetchPart)));

  part("python-state").textContent = "Starting Python…";
  bar.removeAttribute("value");
  /** @type {Answer<{files: object}>} */
  const checker = await ask("checker", { settings: "", board: null, is_for_student: true });
  const silence = new Promise((resolve) => setTimeout(resolve, FRAME_MS));
  if (!(await Promise.race([framed.then(() => send({})), silence]))) return false;
  return checker.ok && !(await send({ parts: { ...files, checker: checker.files } })).fault;
}

/** Whether Python is ready. After a failure, the next call tries again. */
async function isPythonReady() {
  if (!starting) showLoading(true);
  starting ??= load().catch(() => false);
  const isReady = await starting;
  part("python").hidden = isReady;
  if (isReady) return true;
  starting = undefined;
  showLoading(false);
  part("python-state").textContent = "Python did not load. Check the connection, and try again.";
  part("python").scrollIntoView({ block: "nearest" });
  return false;
}

/** @param {boolean} isLoading Otherwise it has failed. */
function showLoading(isLoading) {
  part("python").hidden = false;
  part("python").classList.toggle("failed", !isLoading);
  part("python-progress").hidden = !isLoading;
  part("retry-python").hidden = isLoading;
}

export function startPython() {
  onClick("retry-python", isPythonReady);
}

/** @type {{course: object, assignment: Promise<Answer<{assignment: string}>>} | undefined} */
let latest;
/** While Python starts, the frame has no work yet that a message could break off. */
let breaks = 0;

/**
 * With nothing handed in, it only tries the course's rules for ruff.
 * @param {object} [handedIn]
 * @returns {Promise<Answer<Graded> | null>} Nothing, if it was broken off or Python did not load.
 */
export async function grade(handedIn) {
  const breaksBefore = breaks;
  if (latest?.course !== state.course) {
    latest = {
      course: state.course,
      assignment: ask("checker", { is_for_student: state.isForStudent }),
    };
  }
  const made = await latest.assignment;
  if (!made.ok) return made;
  if (!(await isPythonReady()) || breaks > breaksBefore) return null;
  const { answer, fault } = await send({
    question: { assignment: made.assignment, handed_in: handedIn },
  });
  if (fault) {
    const cause = fault.trim().split("\n").at(-1);
    return { ok: true, faults: [], not_marked: `The checker failed (${cause}). Try again.` };
  }
  if (answer?.refusal) return refusal(answer.refusal[0], answer.refusal[1]);
  return answer ? { ok: true, faults: [], ...answer } : null;
}

/**
 * Runs a file, or a line after it, as `autograder/shell.py` does.
 * @param {object} job
 * @param {number} seconds
 * @returns {Promise<{lines: string[], stopped: string} | null>} Nothing, if it never began.
 */
export async function runJob(job, seconds) {
  const breaksBefore = breaks;
  if (!(await isPythonReady()) || breaks > breaksBefore) return null;
  return (await send({ job, seconds })).answer ?? null;
}

export function breakOff() {
  breaks += 1;
  if (frame) send({});
}
