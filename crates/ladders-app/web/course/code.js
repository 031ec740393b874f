// The code in the editor: where it is kept in the browser, and whether it is saved as a file.
// A file that a teacher opens is not kept, since it may be a student's.

import { download, onClick, part, select } from "../dom.js";
import { allKept, keep, notYetKept, read, remove } from "../storage.js";
import { counted } from "../words.js";
import { state } from "./course.js";
import { showEarlier } from "./earlier.js";
import { code, onEdit, openCode, replaceCode, undoEdit } from "./editor.js";

/**
 * @typedef {object} Code
 * @property {string} file
 * @property {string} text
 * @property {boolean} is_typed
 * @property {boolean} [is_saved] Whether the file that was last saved has this text, if one was.
 */
/** @typedef {import("../storage.js").Kept<Code>} KeptCode */

/** Where the editor's code is kept. @type {KeptCode} */
let kept;
/** The lines of the last file that was opened, if that may be somebody else's. @type {Set<string>} */
let others = new Set();
/** Those lines for each text on either side of a replacement, to which Undo may return. @type {Map<string, Set<string>>} */
const othersOf = new Map();
/** The name of the file that the course asks for, and the text that students begin with. */
let file = "";
let starter = "";
/** The text of the file that was last saved. After a reload it is empty if that file is out of date. @type {string | undefined} */
let saved;

/** @returns {KeptCode[]} */
const allCode = () => allKept("code");
const emptyCode = () => notYetKept("code", { file, text: "", is_typed: false });
const linesOf = (/** @type {string} */ text) => text.match(/\S.*/g) ?? [];
const isUntouched = () => !code().trim() || code() === starter;

/** Such a file stays somebody else's through edits, until most of its lines are gone. */
function isOthers() {
  const given = new Set(linesOf(starter));
  const lines = linesOf(code()).filter((line) => !given.has(line));
  return 2 * lines.filter((line) => others.has(line)).length > lines.length;
}

function showKept() {
  const titleOf = (/** @type {Code} */ { file, text }) =>
    `${file}, ${counted(linesOf(text).length, "line")}`;
  showEarlier("earlier-code", allCode(), kept.key, titleOf);
  part("code-unkept").hidden = !isOthers();

  const isOlder = saved !== undefined && saved !== code();
  const words = isOlder
    ? `The ${file} that you saved is older than this code. Save it again before you hand it in.`
    : `Saved as ${file}, in your downloads. That is the file to hand in.`;
  const shown = saved === undefined ? "" : words;
  // A screen reader would say it again at every key.
  if (part("saved").textContent !== shown) part("saved").textContent = shown;
  part("saved").classList.toggle("stale", isOlder);
}

/** @param {boolean} is_typed */
function keepCode(is_typed) {
  const text = code();
  // A version that another tab has made since is not this tab's to remove.
  const isOwn = read(kept.key)?.changed === kept.changed;
  if (isUntouched() && isOwn) remove(kept.key);
  if (isUntouched() || isOthers()) kept = emptyCode();
  else keep(kept, { file, text, is_typed, is_saved: saved === undefined ? saved : saved === text });
  showKept();
}

/** @param {KeptCode | undefined} earlier */
function open(earlier) {
  kept = earlier ?? emptyCode();
  const { text, is_saved } = kept.work;
  others = new Set();
  othersOf.clear();
  saved = is_saved === undefined ? undefined : is_saved ? text : "";
  openCode(text || starter);
  showKept();
}

/**
 * Shows the latest code for a course's file, or else its starter, unless the editor has work in it.
 * @param {string} name
 * @param {string} newStarter
 */
export function showCodeFor(name, newStarter) {
  const isFree = isUntouched();
  const earlier = name === file ? undefined : allCode().find(({ work }) => work.file === name);
  [file, starter] = [name, newStarter];
  if (isFree) open(earlier);
}

/**
 * Puts other text in the editor. What was typed there stays among the earlier code, and Undo brings it back.
 * @param {string} text
 * @param {string} name What the text is.
 */
export function showFile(text, name) {
  if (text.replaceAll("\r\n", "\n") === code()) return;
  const isOwn = text === starter || (state.isForStudent && Boolean(location.hash));
  const hadWork = !isUntouched();
  othersOf.set(code(), others);
  others = new Set(isOwn ? [] : linesOf(text));
  othersOf.set(text.replaceAll("\r\n", "\n"), others);
  if (kept.work.is_typed || !text.trim() || text === starter) kept = emptyCode();
  replaceCode(text);
  keepCode(false);
  part("replaced-words").textContent = `${name} has taken the place of your code.`;
  part("replaced").hidden = !hadWork;
}

export const codeFile = () => new File([code()], file);

export function saveCode() {
  download(codeFile(), file);
  saved = code();
  keepCode(kept.work.is_typed);
}

export function startCode() {
  kept = emptyCode();
  onEdit((isTyped) => {
    part("replaced").hidden = true;
    others = othersOf.get(code()) ?? others;
    if (isTyped) keepCode(true);
  });
  select("earlier-code").addEventListener("change", () => {
    open(allCode().find(({ key }) => key === select("earlier-code").value));
  });
  onClick("save-code", saveCode);
  onClick("undo-replace", undoEdit);
  onClick("start-again", () => showFile(starter, "The starter"));
}
