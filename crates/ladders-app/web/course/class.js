// The teacher's view of a class.

import { action, find, html, onClick, part } from "../dom.js";
import { showFaults } from "../faults.js";
import { ask } from "./course.js";
import { MOST_MEBIBYTES, onChosen, packAll, save } from "./files.js";
import {
  chosenColumn,
  faultsOfGradebook,
  isGradebook,
  openGradebook,
  startGradebook,
} from "./gradebook.js";
import { breakOff, grade } from "./python.js";

/** @import { Answer, Fault } from "../api.js" */
/** @import { Packed } from "./course.js" */

/**
 * @typedef {object} Found
 * @property {{student: object, handed_in: object | null}[]} class
 * @property {string[]} reading How the download was read, and what was left out.
 * @property {{cause: string, readings: {students_at: number, students: string}[]}} [doubt]
 */

/**
 * @typedef {object} Report
 * @property {string[][]} rows
 * @property {string[]} summary
 * @property {[number, string][]} mistakes
 * @property {Packed} grades
 * @property {Packed} feedback
 * @property {{file: Packed, lines: string[]} | null} upload
 */

const bar = find("class-progress", HTMLProgressElement);
let marking = new AbortController();
/** Each student, with the checker's answer if the marking reached them. @type {object[]} */
let marked = [];
/** Marks the class that was refused for its gradebook. @type {(() => void) | undefined} */
let tryAgain;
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
  marked = [];
  tryAgain = undefined;
  const parts = ["marks", "common", "doubt", "save-grades", "save-feedback", "save-upload"];
  for (const id of parts) part(id).hidden = true;
  for (const id of ["class-state", "layout", "filled"]) part(id).textContent = "";
}

/**
 * @param {File[]} files
 * @param {number} [students_at] Their level of folders, if the teacher has chosen it.
 * @returns {Promise<Answer<Found>>}
 */
export async function studentsIn(files, students_at) {
  const packed = await packAll(files, MOST_MEBIBYTES);
  return packed.ok ? ask("class", { files: packed.files, students_at }) : packed;
}

/** A gradebook may come with the class, before it or after it. @param {File[]} files */
export async function openClass(files) {
  part("tab-class").click();
  const gradebook = files.find(isGradebook);
  if (gradebook && !(await openGradebook(gradebook))) return;
  const work = files.filter((file) => file !== gradebook);
  if (!work.length) return onGradebook();
  if (mayForgetClass()) await markClass(work);
}

function onGradebook() {
  showFaults("faults", []);
  if (marked.length) showMarks([]);
  else tryAgain?.();
}

/**
 * @param {File[]} files
 * @param {number} [studentsAt]
 */
async function markClass(files, studentsAt) {
  stopMarking();
  const own = new AbortController();
  marking = own;
  forgetClass();
  showBusy(true, "Reading the class…");
  const found = await studentsIn(files, studentsAt);
  const students = found.ok ? found.class : [];
  let faults = found.ok
    ? await faultsOfGradebook(students.map((one) => one.student))
    : found.faults;
  if (own !== marking) return;
  showFaults("faults", faults);
  if (!found.ok || found.doubt || faults.length) {
    if (found.ok && found.doubt) showDoubt(found.doubt, files);
    else if (found.ok) tryAgain = () => markClass(files, studentsAt);
    return showBusy(false, "Nothing has been marked.");
  }
  part("layout").textContent = found.reading.join("\n");

  /** @type {(object | null)[]} */
  const answers = [];
  for (const { handed_in } of students) {
    if (own.signal.aborted) break;
    Object.assign(bar, { max: students.length, value: answers.length });
    part("class-state").textContent = `Marking ${answers.length + 1} of ${students.length}…`;
    const answer = handed_in && (await grade(handed_in));
    faults = answer?.faults ?? [];
    if (handed_in && !answer?.ok) break;
    answers.push(answer);
  }
  if (own !== marking) return;
  // Those who were not reached keep a row in the table of grades, with no score.
  const rows = students.map(({ student, handed_in }, index) => ({
    student,
    is_missing: !handed_in,
    answer: answers[index],
  }));
  marked = answers.length ? rows : [];
  if (marked.length) await showMarks(faults);
  else showFaults("faults", faults);
  if (own !== marking) return;
  showBusy(false, marked.length ? undefined : `Stopped after 0 of ${students.length}.`);
}

/**
 * @param {NonNullable<Found["doubt"]>} doubt
 * @param {File[]} files
 */
function showDoubt({ cause, readings }, files) {
  part("doubt-cause").textContent = `${cause}. Who are the students?`;
  part("readings").replaceChildren(
    ...readings.map((one) => action(one.students, () => markClass(files, one.students_at))),
  );
  part("doubt").hidden = false;
}

/**
 * @param {boolean} isBusy
 * @param {string} [words]
 */
function showBusy(isBusy, words) {
  bar.removeAttribute("value");
  bar.hidden = !isBusy;
  part("stop-class").hidden = !isBusy;
  // The settings must stay the same for every student, and another check would break this off.
  for (const id of ["settings", "check"]) part(id).inert = isBusy;
  if (words !== undefined) part("class-state").textContent = words;
}

/** The marks are shown even if the gradebook cannot be filled in. @param {Fault[]} faults Those so far. */
async function showMarks(faults) {
  const rows = marked;
  /** @type {Answer<Report>} */
  const filled = await ask("report", { class: rows, ...chosenColumn() });
  /** @type {Answer<Report>} */
  const made = filled.ok ? filled : await ask("report", { class: rows });
  if (rows !== marked) return;
  showFaults("faults", [...faults, ...filled.faults]);
  if (!made.ok) return;
  report = made;
  const row = (/** @type {(string | number)[]} */ cells) =>
    html("tr", {}, ...cells.map((cell) => html("td", {}, `${cell}`)));
  part("class-state").textContent = report.summary.join("\n");
  part("filled").textContent = report.upload?.lines.join("\n") ?? "";
  part("rows").replaceChildren(...report.rows.map(row));
  part("mistakes").replaceChildren(...report.mistakes.map(row));
  part("common").hidden = !report.mistakes.length;
  part("save-upload").hidden = !report.upload;
  for (const id of ["marks", "save-grades", "save-feedback"]) part(id).hidden = false;
}

export function startClass() {
  onClick("change-course", () => part("tab-course").click());
  onClick("choose-class", () => part("class-file").click());
  onChosen("class-file", openClass);
  onClick("stop-class", stopMarking);
  onClick("save-grades", () => save(report.grades));
  onClick("save-feedback", () => save(report.feedback));
  onClick("save-upload", () => report.upload && save(report.upload.file));
  startGradebook(onGradebook);
}
