// The teacher's view of a class.

import { find, html, part } from "../dom.js";
import { showFaults } from "../faults.js";
import { ask } from "./course.js";
import { onChosen, packAll, save } from "./files.js";
import { breakOff, grade } from "./python.js";

/** @import { Answer } from "../api.js" */
/** @import { Packed } from "./course.js" */

/**
 * @typedef {object} Report
 * @property {string[][]} rows
 * @property {string} summary
 * @property {[number, string][]} mistakes
 * @property {Packed} grades
 * @property {Packed} feedback
 */

export const MOST_MEBIBYTES = 64;

const bar = find("class-progress", HTMLProgressElement);
let marking = new AbortController();
/** @type {Report} */
let report;

/** What has been marked so far is kept. */
export function stopMarking() {
  if (bar.hidden) return;
  marking.abort();
  breakOff();
}

/** Marks are never stored, so they cannot be had back. */
export function mayForgetClass() {
  return part("marks").hidden || confirm("That discards the marks of the class. Go on?");
}

export function forgetClass() {
  for (const id of ["marks", "common", "save-grades", "save-feedback"]) part(id).hidden = true;
  part("class-state").textContent = "";
}

/** @param {File[]} files */
export async function markClass(files) {
  if (!mayForgetClass()) return;
  part("tab-class").click();
  stopMarking();
  const own = new AbortController();
  marking = own;
  forgetClass();
  showBusy(true, "Reading the class…");
  const packed = await packAll(files, MOST_MEBIBYTES);
  /** @type {Answer<{class: {path: string, student: string, handed_in: object}[]}>} */
  const found = packed.ok ? await ask("class", { files: packed.files }) : packed;
  const students = found.ok ? found.class : [];
  let { faults } = found;

  /** @type {object[]} */
  const answers = [];
  for (const { handed_in } of students) {
    if (own.signal.aborted) break;
    Object.assign(bar, { max: students.length, value: answers.length });
    part("class-state").textContent = `Marking ${answers.length + 1} of ${students.length}…`;
    const answer = await grade(handed_in);
    faults = answer?.faults ?? [];
    if (!answer?.ok) break;
    answers.push(answer);
  }
  // Those who were not reached keep a row in the table of grades, with no score.
  const rows = students.map(({ path, student }, at) => ({ path, student, answer: answers[at] }));
  /** @type {Answer<Report> | null} */
  const made = answers.length ? await ask("report", { class: rows }) : null;
  if (own !== marking) return;
  showFaults("faults", [...faults, ...(made?.faults ?? [])]);
  const stopped = students.length ? `Stopped after 0 of ${students.length}.` : "";
  showBusy(false, made?.ok ? made.summary : stopped);
  if (made?.ok) showReport(made);
}

/**
 * @param {boolean} isBusy
 * @param {string} words
 */
function showBusy(isBusy, words) {
  bar.removeAttribute("value");
  bar.hidden = !isBusy;
  part("stop-class").hidden = !isBusy;
  // The settings must stay the same for every student, and another check would break this off.
  for (const id of ["settings", "check"]) part(id).inert = isBusy;
  part("class-state").textContent = words;
}

/** @param {Report} made */
function showReport(made) {
  report = made;
  const row = (/** @type {(string | number)[]} */ cells) =>
    html("tr", {}, ...cells.map((cell) => html("td", {}, `${cell}`)));
  part("rows").replaceChildren(...report.rows.map(row));
  part("mistakes").replaceChildren(...report.mistakes.map(row));
  part("common").hidden = !report.mistakes.length;
  for (const id of ["marks", "save-grades", "save-feedback"]) part(id).hidden = false;
}

export function startClass() {
  part("change-course").addEventListener("click", () => part("tab-course").click());
  part("choose-class").addEventListener("click", () => part("class-file").click());
  onChosen("class-file", markClass);
  part("stop-class").addEventListener("click", stopMarking);
  part("save-grades").addEventListener("click", () => save(report.grades));
  part("save-feedback").addEventListener("click", () => save(report.feedback));
}
