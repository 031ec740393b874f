// Where the course's page begins.

import { refusal, useTransport } from "../api.js";
import { download, find, input, part, select } from "../dom.js";
import { showFaults } from "../faults.js";
import { startTabs } from "../tabs.js";
import { askWorker } from "../workers.js";
import { checkFile, forgetResult, startCheck } from "./check.js";
import { forgetClass, markClass, startClass } from "./class.js";
import { ask, linkFor, readAddress, state } from "./course.js";
import { onChosen, packAll, save } from "./files.js";
import { grade } from "./python.js";
import { showSettings, writeSettings } from "./settings.js";
import { startTrace } from "./trace.js";

/** @import { Answer, Fault } from "../api.js" */
/** @import { Course, Packed } from "./course.js" */
/** @import { Settings } from "./settings.js" */

/** The course as it was before the kind of exercise was changed. @type {Course | undefined} */
let otherKind;

/**
 * While a course has a fault, nothing can be handed out or marked.
 * @param {Fault[]} faults
 */
function showSoundness(faults) {
  showFaults("faults", faults);
  document.body.classList.toggle("unsound", faults.length > 0);
}

/**
 * @param {Course} course
 * @param {boolean} isTyped Whether it comes from the form, whose lines nobody sees.
 */
async function takeUp(course, isTyped = false) {
  state.course = course;
  forgetResult();
  forgetClass();
  part("copied").textContent = "";
  /** @type {Answer<Settings & {warnings: Fault[]}>} */
  const settings = await ask("settings");
  if (course !== state.course) return;
  for (const fault of isTyped ? settings.faults : [])
    fault.message = fault.message.replace(/^.*?line \d+: /, "");
  showSoundness(settings.faults);
  if (!settings.ok) return;
  showFaults("faults", settings.warnings);
  showSettings(settings, isTyped);
  input("link").value = linkFor("student");
  if (course.settings && !state.isForStudent) history.replaceState(null, "", linkFor("teacher"));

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
async function openSettings(files) {
  const packed = await packAll(files, 1);
  if (!packed.ok) return showFaults("faults", packed.faults);
  if (files.length === 1 && namesBoard(state.course.settings, files[0].name)) {
    return takeUp({ ...state.course, board: packed.files[0] });
  }
  otherKind = undefined;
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
    return showFaults(
      "faults",
      refusal("these are not a course", "open its settings, with any board file that they name")
        .faults,
    );
  }
  const { text, faults } = texts[place];
  if (faults.length) return showFaults("faults", faults);
  await takeUp({ settings: text, board: packed.files[1 - place] });
}

function startCourse() {
  const form = find("settings", HTMLFormElement);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target }) => {
    if (target === select("kind")) {
      const back = otherKind;
      otherKind = state.course;
      return takeUp(back ?? { settings: `[exercise]\nkind = "${select("kind").value}"\n` });
    }
    if (!form.reportValidity())
      return showSoundness(refusal("a field is empty or wrong", "mend it").faults);
    // Another board brings its own rule for too high a roll.
    const isNewBoard = target === select("board-name");
    const settings = isNewBoard ? writeSettings().replace(/^overshoot.*\n/m, "") : writeSettings();
    takeUp({ ...state.course, settings }, !isNewBoard);
  });
  part("open-settings").addEventListener("click", () => part("settings-file").click());
  onChosen("settings-file", openSettings);
  part("save-settings").addEventListener("click", () =>
    download(new Blob([state.course.settings || writeSettings()]), "course.toml"),
  );
  part("copy-link").addEventListener("click", async () => {
    input("link").select();
    const copied = await navigator.clipboard?.writeText(input("link").value).then(
      () => true,
      () => false,
    );
    part("copied").textContent = copied ? "Copied." : "It is selected, for you to copy.";
  });
  for (const choice of document.querySelectorAll("[data-file]")) {
    choice.addEventListener("click", async () => {
      /** @type {Answer<Packed>} */
      const file = await ask(choice.getAttribute("data-file") ?? "");
      if (file.ok) save(file);
      else showFaults("faults", file.faults);
    });
  }
}

function startDropping() {
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", async (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    if (!part("class").hidden) return markClass(files);
    if (part("settings").inert) return;
    if (!part("course").hidden) return openSettings(files);
    const item = /** @type {{getAsFileSystemHandle?: () => Promise<FileSystemFileHandle>}} */ (
      event.dataTransfer?.items[0]
    );
    await checkFile(files[0], await item.getAsFileSystemHandle?.().catch(() => undefined));
  });
}

async function start() {
  useTransport(askWorker);
  addEventListener("hashchange", () => location.reload());
  const read = readAddress();
  /** @type {Answer<Settings>} */
  const defaults = read.ok ? await ask("settings", { settings: "" }) : read;
  if (!defaults.ok) return showFaults("loading", defaults.faults);
  showSettings(defaults, false);
  const showView = startTabs(["check", "course", "class"], () => {});
  showView(location.hash && !state.isForStudent ? "course" : "check");
  document.body.classList.toggle("for-student", state.isForStudent);
  for (const start of [startCheck, startTrace, startCourse, startClass, startDropping]) start();
  await takeUp(state.course);
  part("loading").remove();
}

start();
