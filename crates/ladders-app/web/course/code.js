// The box of code, which is kept in the browser. A file that a teacher opens is not: it may be a student's.

import { download, part, select, textarea } from "../dom.js";
import { allKept, keep, notYetKept, remove } from "../storage.js";
import { counted } from "../words.js";
import { state } from "./course.js";
import { showEarlier } from "./earlier.js";

/** @typedef {{file: string, text: string, is_typed: boolean}} Code */
/** @typedef {import("../storage.js").Kept<Code>} KeptCode */

const box = textarea("code");
/** What the box holds, unless that is not to be kept. @type {KeptCode | undefined} */
let kept;
/** The name of the file that the course asks for. */
let file = "";

/** @returns {KeptCode[]} */
const allCode = () => allKept("code").filter(({ work }) => work.file === file);
const emptyCode = () => notYetKept("code", { file, text: "", is_typed: false });

function showKept() {
  const lines = (/** @type {Code} */ { text }) => counted(text.trim().split("\n").length, "line");
  showEarlier("earlier-code", allCode(), kept?.key ?? "", lines);
  part("code-unkept").hidden = Boolean(kept);
}

/** @param {boolean} is_typed */
function keepCode(is_typed) {
  const text = box.value;
  if (kept && text.trim()) keep(kept, { file, text, is_typed });
  if (!text.trim()) {
    // A version that another tab has made since is not this tab's to remove.
    const own = allKept("code").find(({ key }) => key === kept?.key);
    if (own && own.changed === kept?.changed) remove(own.key);
    kept = emptyCode();
  }
  showKept();
}

/** @param {KeptCode} code */
function open(code) {
  kept = code;
  box.value = code.work.text;
  showKept();
}

/** Shows the latest code for a course's file, unless the box has some. @param {string} name */
export function showCodeFor(name) {
  if (name === file) return;
  file = name;
  if (!box.value) open(allCode()[0] ?? emptyCode());
  else showKept();
}

/** Puts a file's text in the box. What was typed there stays among the earlier code. @param {string} text */
export function showFile(text) {
  if (!state.isForStudent) kept = undefined;
  else if (!kept || kept.work.is_typed || !text.trim()) kept = emptyCode();
  box.value = text;
  keepCode(false);
}

export const codeFile = () => new File([box.value], file);
export const saveCode = () => download(codeFile(), file);

/** @param {() => void} onChange */
export function startCode(onChange) {
  box.addEventListener("input", () => {
    keepCode(true);
    onChange();
  });
  select("earlier-code").addEventListener("change", () => {
    open(allCode().find(({ key }) => key === select("earlier-code").value) ?? emptyCode());
    onChange();
  });
  part("save-code").addEventListener("click", saveCode);
}
