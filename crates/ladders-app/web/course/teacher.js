// Puts a course in force, from the form, a file or the browser's storage, and hands it out.

import { refusal } from "../api.js";
import { copy, download, find, input, isTyping, onClick, part, select } from "../dom.js";
import { showFaults } from "../faults.js";
import { allKept, isSame, keep, notYetKept, wasForgotten } from "../storage.js";
import { forgetResult } from "./check.js";
import { forgetClass, mayForgetClass, openClass } from "./class.js";
import { showCodeFor } from "./code.js";
import { ask, linkFor, state } from "./course.js";
import { showEarlier } from "./earlier.js";
import { isZip, onChosen, packAll, save } from "./files.js";
import { showHandout } from "./handout.js";
import { grade } from "./python.js";
import {
  atField,
  inShort,
  showAgain,
  showSettings,
  titleOf,
  unfitFields,
  writeSettings,
} from "./settings.js";

/** @import { Answer, Fault } from "../api.js" */
/** @import { Course, Packed } from "./course.js" */
/** @import { Settings } from "./settings.js" */
/** @typedef {import("../storage.js").Kept<{course: Course, kind: string, title: string}>} KeptCourse */

const form = find("settings", HTMLFormElement);
/** Where the course in force is kept. The form changes it, and any other course gets its own. @type {KeptCourse} */
let kept;
let onInForce = () => {};

/** @returns {KeptCourse[]} */
export const keptCourses = () => allKept("course").filter(({ work }) => work.course);

/**
 * While a course has a fault, nothing can be handed out or marked.
 * @param {Fault[]} faults
 */
function showSoundness(faults) {
  showFaults("faults", faults);
  document.body.classList.toggle("unsound", faults.length > 0);
}

/** @param {string} kind */
const usualCourse = (kind) => ({ settings: `[exercise]\nkind = "${kind}"\n` });

/** @param {Settings} settings Those of the course in force. */
function keepCourse(settings) {
  const { course } = state;
  const { kind } = settings;
  const isUsual = !course.settings || isSame(course, usualCourse(kind));
  if (!isUsual) keep(kept, { course, kind, title: titleOf(settings) });
  if (course.settings && !wasForgotten()) history.replaceState(null, "", linkFor("teacher"));
  showEarlier("earlier-course", keptCourses(), kept.key, ({ title }) => title);
  const which = isUsual ? "The usual course, since you have set up none" : "Your course";
  part("in-force").textContent = `${which}: ${inShort(settings)}.`;
}

/** @param {Course} course */
export function openCourse(course) {
  const like = keptCourses().find(({ work }) => isSame(work.course, course));
  kept = like ?? notYetKept("course", { course, kind: "", title: "" });
  return takeUp(course, false);
}

/**
 * @param {Course} course
 * @param {boolean} isTyped Whether it comes from the form, whose lines nobody sees.
 */
async function takeUp(course, isTyped) {
  state.course = course;
  forgetResult();
  forgetClass();
  part("copied").textContent = "";
  input("link").value = linkFor("student");
  /** @type {Answer<Settings & {warnings: Fault[]}>} */
  const settings = await ask("settings");
  /** @type {Answer<{handout: string, starter: string}>} */
  const lesson = await ask("lesson");
  if (course !== state.course) return;
  showSoundness(isTyped ? atField(settings.faults, course.settings) : settings.faults);
  if (!settings.ok || !lesson.ok) return;
  showFaults("faults", settings.warnings);
  showSettings(settings, isTyped);
  showHandout(lesson.handout);
  showCodeFor(settings.file, lesson.starter);
  if (!state.isForStudent) keepCourse(settings);
  onInForce();

  // Only ruff can tell whether its rules are right. This also fetches it, and Python.
  grade().then((tried) => {
    if (course !== state.course || !tried || tried.ok) return;
    if (tried.faults[0].message.startsWith("ruff")) showSoundness(tried.faults);
    else showFaults("faults", tried.faults);
  });
}

/**
 * @param {string} settings
 * @param {string} file
 */
function namesBoard(settings, file) {
  const [, board] = /^[^#\n]*\bboard["']?\s*=\s*["'](.*?)["']\s*(#|,|}|$)/m.exec(settings) ?? [];
  return Boolean(board?.endsWith(file));
}

/** A board file may come with the settings, or after them. @param {File[]} files */
export async function openSettings(files) {
  if (files.some(isZip)) return openClass(files);
  if (!mayForgetClass()) return;
  const packed = await packAll(files, 1);
  if (!packed.ok) return showFaults("faults", packed.faults);
  if (files.length === 1 && namesBoard(state.course.settings, files[0].name)) {
    return openCourse({ ...state.course, board: packed.files[0] });
  }
  /** @type {Answer<{texts: {text: string, faults: Fault[]}[]}>} */
  const read = await ask("texts", { settings: "", board: null, files: packed.files });
  if (!read.ok) return showFaults("faults", read.faults);
  const { texts } = read;
  // The settings name the board's file, and not the other way round.
  const place =
    files.length === 1
      ? 0
      : texts.findIndex(({ text }, index) => namesBoard(text, files[1 - index]?.name));
  if (files.length > 2 || place < 0) {
    const cure = "open its settings, with any board file that they name";
    return showFaults("faults", refusal("these are not a course", cure).faults);
  }
  const { text, faults } = texts[place];
  if (faults.length) return showFaults("faults", faults);
  await openCourse({ settings: text, board: packed.files[1 - place] });
}

/** @param {Event} event */
function onChange({ target }) {
  if (!mayForgetClass()) {
    select("earlier-course").value = kept.key;
    return showAgain();
  }
  if (target === select("earlier-course")) {
    const chosen = keptCourses().find(({ key }) => key === select("earlier-course").value);
    return openCourse(chosen?.work.course ?? state.course);
  }
  if (target === select("kind")) {
    const kind = select("kind").value;
    const last = keptCourses().find(({ work }) => work.kind === kind);
    return openCourse(last?.work.course ?? usualCourse(kind));
  }
  if (!form.checkValidity()) return showSoundness(unfitFields());
  // Another board brings its own rule for too high a roll.
  const isNewBoard = target === select("board-name");
  const settings = isNewBoard ? writeSettings().replace(/^overshoot.*\n/m, "") : writeSettings();
  takeUp({ ...state.course, settings }, !isNewBoard);
}

/** On a phone, a tap on a button leaves the last field unchanged. @returns {boolean} Whether all is well so far. */
function takeLastField() {
  if (isTyping(document.activeElement)) document.activeElement.blur();
  return form.checkValidity();
}

export function saveSettings() {
  if (!takeLastField()) return;
  download(new Blob([state.course.settings || writeSettings()]), "course.toml");
}

/** @param {() => void} onSound It is called each time that a sound course comes into force. */
export function startTeacher(onSound) {
  onInForce = onSound;
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", onChange);
  onClick("open-settings", () => part("settings-file").click());
  onChosen("settings-file", openSettings);
  onClick("save-settings", saveSettings);
  onClick("copy-link", async () => {
    if (takeLastField()) part("copied").textContent = await copy(input("link"));
  });
  for (const choice of document.querySelectorAll("[data-file]")) {
    choice.addEventListener("click", async () => {
      if (!takeLastField()) return;
      /** @type {Answer<Packed>} */
      const file = await ask(choice.getAttribute("data-file") ?? "");
      if (file.ok) save(file);
      else showFaults("faults", file.faults);
    });
  }
}
