// The student's view: one file, its feedback, and the handout.

import { fromBase64 } from "../base64.js";
import { find, html, input, part } from "../dom.js";
import { showFaults } from "../faults.js";
import { openClass, studentsIn } from "./class.js";
import { codeFile, showFile, startCode } from "./code.js";
import { ask, state } from "./course.js";
import { isZip, onChosen } from "./files.js";
import { grade } from "./python.js";
import { showCalls } from "./trace.js";

/** @import { Answer } from "../api.js" */
/** @import { Packed } from "./course.js" */

/** Chromium has this. Other browsers let a page read a file only as it was when it was chosen. */
const picker = /** @type {{showOpenFilePicker?: () => Promise<FileSystemFileHandle[]>}} */ (window);
/** At this level of folders, all that was given is one student's. */
const ONE_STUDENT = 0;
/** What the button does. */
let checkAgain = checkText;
let checks = 0;

function checkText() {
  return check(codeFile());
}

async function choose() {
  if (!picker.showOpenFilePicker) return input("code-file").click();
  const [handle] = await picker.showOpenFilePicker().catch(() => []);
  if (handle) await checkFile(await handle.getFile(), handle);
}

/**
 * @param {File} file
 * @param {FileSystemFileHandle} [handle] With it, the file can be read afresh.
 */
export async function checkFile(file, handle) {
  const reread = async () => {
    const changed = await handle?.getFile().catch(() => {});
    await (changed ? checkFile(changed, handle) : choose());
  };
  const isClass = isZip(file) && !state.isForStudent && (await holdsAClass(file));
  if (isClass) return openClass([file]);
  checkAgain = handle ? reread : choose;
  part("run-check").textContent = `Check ${file.name} again`;
  const isCode = file.size < 2 ** 18 && !isZip(file);
  showFile(isCode ? await file.text().catch(() => "") : "");
  await check(file);
}

/** @param {File} file */
async function holdsAClass(file) {
  const found = await studentsIn([file]);
  return found.ok && (found.class.length > 1 || Boolean(found.doubt));
}

/** @param {File} file */
async function check(file) {
  const number = ++checks;
  forgetResult();
  part("check-progress").hidden = false;
  const found = await studentsIn([file], ONE_STUDENT);
  const graded = found.ok ? await grade(found.class[0].handed_in ?? { folder: [] }) : found;
  if (number !== checks) return;
  part("check-progress").hidden = true;
  showFaults("faults", graded?.faults ?? []);
  if (!graded?.ok) return;
  part("result").hidden = false;
  if ("not_marked" in graded) {
    part("score").textContent = "Not marked";
    part("feedback").textContent = graded.not_marked;
    return;
  }
  const lines = graded.feedback.trimEnd().split("\n");
  part("feedback").replaceChildren(...lines.map(showLine));
  part("score").textContent = lines.findLast((line) => line.startsWith("Score:")) ?? "";
  await showCalls(graded.failed_calls);
}

/** @param {string} line */
function showLine(line) {
  const kinds = { passed: "passed", FAILED: "failed", "  ": "detail" };
  const [, kind = ""] = Object.entries(kinds).find(([start]) => line.startsWith(start)) ?? [];
  return html("span", { class: kind }, `${line.replace(/^ {10}/, "")}\n`);
}

export function forgetResult() {
  part("result").hidden = true;
  part("trace").hidden = true;
}

async function readHandout() {
  /** @type {Answer<Packed>} */
  const handout = await ask("handout");
  if (!handout.ok) return showFaults("faults", handout.faults);
  // Its own style sheet is for when it stands alone.
  const [, body] = new TextDecoder().decode(fromBase64(handout.base64)).split("</style>");
  part("handout-text").replaceChildren(
    ...new DOMParser().parseFromString(body, "text/html").body.children,
  );
  find("handout", HTMLDialogElement).showModal();
}

export function startCheck() {
  part("choose-code").addEventListener("click", choose);
  onChosen("code-file", ([file]) => checkFile(file));
  part("run-check").addEventListener("click", () => checkAgain());
  startCode(() => {
    checkAgain = checkText;
    part("run-check").textContent = "Check";
  });
  part("read-handout").addEventListener("click", readHandout);
}
