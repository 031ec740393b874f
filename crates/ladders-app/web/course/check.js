// The student's view: it checks the code in the editor, or a file that is opened.

import { input, onClick, part } from "../dom.js";
import { showFaults } from "../faults.js";
import { openClass, studentsIn } from "./class.js";
import { codeFile, saveCode, showFile, startCode } from "./code.js";
import { state } from "./course.js";
import { code, markLines, onEdit } from "./editor.js";
import { showFeedback } from "./feedback.js";
import { isZip, onChosen } from "./files.js";
import { showPane, startHandout } from "./handout.js";
import { grade } from "./python.js";
import { runFile, startRun } from "./run.js";
import { forgetTrace } from "./trace.js";

/** Chromium has this. Other browsers let a page read a file only as it was when it was chosen. */
const picker = /** @type {{showOpenFilePicker?: () => Promise<FileSystemFileHandle[]>}} */ (window);
/** At this level of folders, all that was given is one student's. */
const ONE_STUDENT = 0;
const MOST_CODE_BYTES = 256 << 10;

/** Reads the file that was opened afresh, until its code is edited here. @type {(() => void) | undefined} */
let reopen;
/** The code that the score is for. @type {string | undefined} */
let checked;
let checks = 0;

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
  const isClass = isZip(file) && !state.isForStudent && (await holdsAClass(file));
  if (isClass) return openClass([file]);
  // The code in a zip or a notebook is known only once the checker has found it.
  const isCode = file.size <= MOST_CODE_BYTES && /\.(py|txt)$/i.test(file.name);
  const text = isCode ? await file.text().catch(() => "") : "";
  if (text) showFile(text, file.name);
  const reread = async () => {
    const changed = await handle?.getFile().catch(() => {});
    await (changed ? checkFile(changed, handle) : choose());
  };
  if (await check(file)) offerToReopen(reread, `Check ${file.name} again`);
}

/**
 * @param {typeof reopen} act
 * @param {string} words
 */
function offerToReopen(act, words) {
  reopen = act;
  part("run-check").textContent = words;
}

/** @param {File} file */
async function holdsAClass(file) {
  const found = await studentsIn([file]);
  return found.ok && (found.class.length > 1 || Boolean(found.doubt));
}

/** @param {File} file @returns {Promise<boolean>} Whether it was checked, and nothing was typed meanwhile. */
async function check(file) {
  const number = ++checks;
  const before = code();
  part("said").textContent = "";
  part("check-progress").hidden = false;
  // The editor needs the room, for the lines of the trace.
  part("output").replaceChildren();
  const found = await studentsIn([file], ONE_STUDENT);
  const handedIn = (found.ok && found.class[0].handed_in) || { folder: [] };
  const graded = found.ok ? await grade({ ...handedIn, for_page: true }) : found;
  if (number !== checks) return false;
  part("check-progress").hidden = true;
  showFaults("faults", graded?.faults ?? []);
  if (!graded?.ok) return false;

  const isEdited = code() !== before;
  if (!isEdited && "source" in graded && graded.source) showFile(graded.source, file.name);
  checked = isEdited ? before : code();
  part("show-result").hidden = false;
  showPane("result");
  if ("not_marked" in graded) {
    await showFeedback({ fault: graded.not_marked, tests: [], closing: ["Not marked"] });
  } else {
    await showFeedback(graded.page);
  }
  if (code() !== checked) markLines([]);
  showFreshness();
  part("result").scrollTop = 0;
  part("score").scrollIntoView({ block: "nearest" });
  part("said").textContent = `${part("score").textContent}. The results are before the editor.`;
  return code() === checked;
}

function showFreshness() {
  const isStale = checked !== undefined && checked !== code();
  part("stale").hidden = !isStale;
  part("result").classList.toggle("stale", isStale);
  part("show-result").textContent =
    `${part("score").textContent}${isStale ? " (out of date)" : ""}`;
  if (isStale) forgetTrace();
}

export function forgetResult() {
  checked = undefined;
  forgetTrace();
  part("show-result").hidden = true;
  showPane("handout");
}

function checkCode() {
  if (reopen) reopen();
  else check(codeFile());
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const act = { Enter: event.shiftKey ? checkCode : runFile, s: saveCode }[event.key];
  if (!act || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  event.preventDefault();
  act();
}

export function startCheck() {
  for (const start of [startCode, startHandout, startRun]) start();
  onClick("choose-code", choose);
  onChosen("code-file", ([file]) => checkFile(file));
  onClick("run-check", checkCode);
  part("check").addEventListener("keydown", onKey);
  onEdit(() => {
    showFreshness();
    offerToReopen(undefined, "Check");
  });
}
