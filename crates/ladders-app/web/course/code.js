// The box of code, which is kept in the browser. A file that a teacher opens is not: it may be a student's.

import { download, part, select, textarea } from "../dom.js";
import { allKept, keep, notYetKept, read, remove } from "../storage.js";
import { counted } from "../words.js";
import { state } from "./course.js";
import { showEarlier } from "./earlier.js";

/** @typedef {{file: string, text: string, is_typed: boolean}} Code */
/** @typedef {import("../storage.js").Kept<Code>} KeptCode */

const box = textarea("code");
/** Where the box's code is kept. @type {KeptCode} */
let kept;
/** The lines of the last file that was opened, if that may be somebody else's. @type {Set<string>} */
let others = new Set();
/** The name of the file that the course asks for. */
let file = "";

/** @returns {KeptCode[]} */
const allCode = () => allKept("code");
const emptyCode = () => notYetKept("code", { file, text: "", is_typed: false });
const linesOf = (/** @type {string} */ text) => text.match(/\S.*/g) ?? [];

/** Such a file stays somebody else's through edits, until most of its lines are gone. */
function isOthers() {
  const lines = linesOf(box.value);
  return 2 * lines.filter((line) => others.has(line)).length > lines.length;
}

function showKept() {
  const titleOf = (/** @type {Code} */ { file, text }) =>
    `${file}, ${counted(linesOf(text).length, "line")}`;
  showEarlier("earlier-code", allCode(), kept.key, titleOf);
  part("code-unkept").hidden = !isOthers();
}

/** @param {boolean} is_typed */
function keepCode(is_typed) {
  const text = box.value;
  // A version that another tab has made since is not this tab's to remove.
  const isOwn = read(kept.key)?.changed === kept.changed;
  if (!text.trim() && isOwn) remove(kept.key);
  if (!text.trim() || isOthers()) kept = emptyCode();
  else keep(kept, { file, text, is_typed });
  showKept();
}

/** @param {KeptCode | undefined} code */
function open(code) {
  kept = code ?? emptyCode();
  others = new Set();
  box.value = kept.work.text;
  showKept();
}

/** Shows the latest code for a course's file, unless the box has some. @param {string} name */
export function showCodeFor(name) {
  if (name === file) return;
  file = name;
  if (!box.value) open(allCode().find(({ work }) => work.file === file));
}

/** Puts a file's text in the box. What was typed there stays among the earlier code. @param {string} text */
export function showFile(text) {
  const isOnLink = state.isForStudent && Boolean(location.hash);
  others = new Set(isOnLink ? [] : linesOf(text));
  if (kept.work.is_typed || !text.trim()) kept = emptyCode();
  box.value = text;
  keepCode(false);
}

export const codeFile = () => new File([box.value], file);
export const saveCode = () => download(codeFile(), file);

/** @param {() => void} onChange */
export function startCode(onChange) {
  kept = emptyCode();
  box.addEventListener("input", () => {
    keepCode(true);
    onChange();
  });
  select("earlier-code").addEventListener("change", () => {
    open(allCode().find(({ key }) => key === select("earlier-code").value));
    onChange();
  });
  part("save-code").addEventListener("click", saveCode);
}
