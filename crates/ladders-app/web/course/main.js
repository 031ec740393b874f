// Where the course's page begins. It keeps the user's place, and sends each dropped file to its view.

import { useTransport } from "../api.js";
import { onClick, part } from "../dom.js";
import { showFaults } from "../faults.js";
import { read, remove, startStorage, write } from "../storage.js";
import { startTabs } from "../tabs.js";
import { askWorker } from "../workers.js";
import { checkFile, startCheck } from "./check.js";
import { openClass, startClass } from "./class.js";
import { saveCode } from "./code.js";
import { ask, fromLink, state } from "./course.js";
import { startPython } from "./python.js";
import { showSettings } from "./settings.js";
import { keptCourses, openCourse, openSettings, saveSettings, startTeacher } from "./teacher.js";
import { startTrace } from "./trace.js";

/** @import { Answer } from "../api.js" */
/** @import { Settings } from "./settings.js" */

const PLACE = "course-place";
let view = "check";

/** The course of the address, or else the one with which the user left off. @returns {Answer<typeof state>} */
function firstCourse() {
  if (location.hash) return fromLink(location.hash);
  const last = read(PLACE);
  const course = last?.course ?? keptCourses()[0]?.work.course ?? state.course;
  return { ok: true, faults: [], course, isForStudent: Boolean(last?.isForStudent) };
}

function firstView() {
  if (state.isForStudent) return "check";
  const last = read(PLACE);
  const isSameCourse = !last?.isForStudent && last?.course.settings === state.course.settings;
  return isSameCourse ? last.view : location.hash ? "course" : "check";
}

function keepPlace() {
  const isSound = !document.body.classList.contains("unsound");
  const isFirstLook = view === "check" && !state.course.settings && !state.isForStudent;
  if (isSound && (!isFirstLook || read(PLACE))) write(PLACE, { ...state, view });
}

/** @param {DragEvent} event */
async function onDrop(event) {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (!files.length) return;
  event.preventDefault();
  if (view === "class") return openClass(files);
  if (part("settings").inert) return;
  if (view === "course" && !/\.py$/i.test(files[0].name)) return openSettings(files);
  part("tab-check").click();
  const item = /** @type {{getAsFileSystemHandle?: () => Promise<FileSystemFileHandle>}} */ (
    event.dataTransfer?.items[0]
  );
  await checkFile(files[0], await item.getAsFileSystemHandle?.().catch(() => undefined));
}

async function start() {
  useTransport(askWorker);
  addEventListener("hashchange", () => location.reload());
  const first = firstCourse();
  if (!first.ok) return showFaults("loading", first.faults);
  /** @type {Answer<Settings>} */
  const defaults = await ask("settings");
  if (!defaults.ok) return showFaults("loading", defaults.faults);
  showSettings(defaults, false);
  Object.assign(state, { course: first.course, isForStudent: first.isForStudent });
  document.body.classList.toggle("for-student", state.isForStudent);

  part("from-link").hidden = !state.isForStudent || Boolean(location.hash);
  onClick("leave-link", () => {
    remove(PLACE);
    location.reload();
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", onDrop);
  startStorage(() => (view === "check" ? saveCode() : saveSettings()));
  for (const start of [startCheck, startTrace, startClass, startPython]) start();
  startTeacher(keepPlace);
  const showView = startTabs(["check", "course", "class"], (shown) => {
    view = shown;
    keepPlace();
  });
  view = firstView();
  await openCourse(state.course);
  showView(view);
  part("loading").remove();
}

start();
