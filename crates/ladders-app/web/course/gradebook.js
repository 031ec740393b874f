// The gradebook that a teacher has exported, and the column to fill in. It is never stored.

import { html, onClick, part, select } from "../dom.js";
import { showFaults } from "../faults.js";
import { ask } from "./course.js";
import { MOST_MEBIBYTES, onChosen, packAll } from "./files.js";

/** @import { Answer } from "../api.js" */
/** @import { Packed } from "./course.js" */

const column = select("column");
/** @type {Packed | undefined} */
let gradebook;

/** Blackboard calls its text with tabs .xls. @param {File} file */
export const isGradebook = (file) => /\.(csv|tsv|xlsx?)$/i.test(file.name);

/** What a report needs in order to fill it in, once a column is chosen. */
export const chosenColumn = () =>
  gradebook && column.value ? { gradebook, column: column.value } : null;

/**
 * Why the gradebook is not that of these students, if there is one and it is not.
 * @param {object[]} students
 */
export async function faultsOfGradebook(students) {
  return gradebook ? (await ask("columns", { gradebook, students })).faults : [];
}

/** @param {File} file @returns {Promise<boolean>} Whether it is a gradebook. */
export async function openGradebook(file) {
  const packed = await packAll([file], MOST_MEBIBYTES);
  /** @type {Answer<{columns: string[]}>} */
  const read = packed.ok
    ? await ask("columns", { gradebook: packed.files[0], students: [] })
    : packed;
  showFaults("faults", read.faults);
  if (!packed.ok || !read.ok) return false;
  show(packed.files[0], read.columns);
  return true;
}

/**
 * @param {Packed | undefined} file
 * @param {string[]} headings
 */
function show(file, headings) {
  gradebook = file;
  const prompt = headings.length > 1 ? [html("option", { value: "" }, "Choose a column")] : [];
  column.replaceChildren(...prompt, ...headings.map((value) => html("option", { value }, value)));
  part("gradebook-name").textContent = file?.name ?? "";
  for (const id of ["column-field", "remove-gradebook"]) part(id).hidden = !file;
}

/** @param {() => void} onChange It is called when the gradebook or its column changes. */
export function startGradebook(onChange) {
  onClick("choose-gradebook", () => part("gradebook-file").click());
  onChosen("gradebook-file", async ([file]) => (await openGradebook(file)) && onChange());
  column.addEventListener("change", onChange);
  onClick("remove-gradebook", () => {
    show(undefined, []);
    onChange();
  });
}
