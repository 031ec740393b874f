// Runs the student's file, and then lines as in Python's Shell.

import { Chart } from "../chart.js";
import { html, input, onClick, onSubmit, part } from "../dom.js";
import { number } from "../words.js";
import { code, markLines, showLine } from "./editor.js";
import { breakOff, runJob } from "./python.js";

/**
 * What `autograder/plot.py` made of a call of `plt.hist`.
 * @typedef {{heights: number[], left: number, width: number, title?: string, across?: string, up?: string}} Histogram
 */
/** @typedef {{printed?: string, error?: string, line?: number, charts?: Histogram[]}} Reply */

const SECONDS = 30;
const MOST_CHARTS = 6;
/** @type {Record<string, string>} */
const ENDINGS = {
  time: `It was stopped after ${SECONDS} seconds. Is there a loop that never ends?`,
  stop: "You stopped it.",
  crash: "It made Python end.",
};

/** The code whose variables the Shell has, while it has any. @type {string | undefined} */
let loaded;
/** Each chart as it was last drawn. @type {string[]} */
let chartsShown = [];
let runs = 0;
/** What was typed in the Shell, and how far back among those the arrow keys have gone. @type {string[]} */
const typed = [];
let back = 0;

/**
 * @param {string} kind
 * @param {string} text
 */
function say(kind, text) {
  if (text) part("output").append(html("pre", { class: kind }, text));
}

/** @param {Histogram} histogram */
function showChart({ heights, left, width, title = "", across = "", up = "" }) {
  const place = html("div", { class: "chart" });
  const words = (/** @type {string} */ kind, /** @type {string} */ text) =>
    html("p", { class: kind }, `${text}`);
  const note = words(
    "note",
    "This is the page’s own chart. On your computer, matplotlib draws it.",
  );
  part("output").append(html("figure", {}, words("title", title), words("note", up), place, note));
  const figures = { bars: heights, bar_width: width, nearly_all: width * heights.length };
  const axes = { left, unit: "", spell: (/** @type {number} */ height) => number(height, 4) };
  new Chart(place, axes).show({ figures, name: `${across || "plt.hist"}` }, undefined);
}

/**
 * @param {object} job
 * @returns {Promise<boolean>} Whether it came to an end, with nothing run in its place.
 */
async function run(job) {
  part("stop-run").hidden = false;
  const own = ++runs;
  const ran = await runJob(job, SECONDS);
  if (own !== runs) return false;
  part("stop-run").hidden = true;
  if (ran?.stopped !== "done") loaded = undefined;
  if (!ran) return false;
  /** @type {Reply[]} */
  const replies = ran.lines.map((line) => JSON.parse(line));
  say("printed", replies.map(({ printed }) => printed ?? "").join(""));
  const charts = replies.find((reply) => reply.charts)?.charts ?? [];
  const changed = charts.filter((chart, index) => JSON.stringify(chart) !== chartsShown[index]);
  for (const chart of changed.slice(0, MOST_CHARTS)) showChart(chart);
  chartsShown = charts.map((chart) => JSON.stringify(chart));
  const { error = ENDINGS[ran.stopped] ?? "", line } = replies.find((reply) => reply.error) ?? {};
  say("error", `${error}`);
  if (loaded === code())
    markLines(line ? [{ line, message: `${error}`.split("\n").at(-1) ?? "" }] : []);
  if (line) showLine(line);
  return ran.stopped === "done";
}

export async function runFile() {
  const source = code();
  [loaded, chartsShown] = [source, []];
  part("output").replaceChildren();
  const hasEnded = await run({ source, file: part("file-name").textContent });
  if (hasEnded && !part("output").children.length)
    say("note", "The file ran, and printed nothing.");
  showEnd();
}

/** A call is always made of the code as it stands, so the file is run first if it has changed. */
async function runLine() {
  const line = input("shell").value;
  if (!line.trim() || !part("stop-run").hidden) return;
  typed.push(line);
  back = 0;
  input("shell").value = "";
  if (loaded !== code()) {
    await runFile();
    if (typed.length > 1)
      say("note", "The file was run again, so the Shell has forgotten your earlier lines.");
  }
  say("typed", `>>> ${line}`);
  if (loaded === undefined) say("error", "That cannot be tried until the file runs to an end.");
  else await run({ line, file: part("file-name").textContent });
  showEnd();
}

function showEnd() {
  part("output").scrollTop = part("output").scrollHeight;
}

/** @param {KeyboardEvent} event */
function recall(event) {
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  back = Math.max(0, Math.min(back + step, typed.length));
  input("shell").value = typed[typed.length - back] ?? "";
}

export function startRun() {
  onClick("run", runFile);
  onClick("stop-run", () => {
    breakOff();
    part("run").focus();
  });
  onSubmit("shell-form", runLine);
  input("shell").addEventListener("keydown", recall);
}
