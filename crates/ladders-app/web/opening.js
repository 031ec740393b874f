// Opens boards from presets, files and pasted text.

import { offerBank } from "./bank.js";
import {
  action,
  find,
  html,
  input,
  isForThePage,
  onClick,
  onSubmit,
  part,
  select,
  textarea,
} from "./dom.js";
import { showFaults } from "./faults.js";
import { showMyBoards } from "./my-boards.js";
import { openBoard, openUnderMyRules, pastedText, read, takeBoard, takeLabels } from "./reading.js";
import { FIRST_PLAYERS } from "./setup.js";
import { state } from "./state.js";
import { counted } from "./words.js";

/** @import { Offer } from "./api.js" */
/** @import { Mend } from "./reading.js" */
/** @import { Board } from "./setup.js" */
/** @typedef {{name: string, is_solo: boolean, board: Board}} Preset */

const opening = find("opening", HTMLDialogElement);
const pasted = textarea("pasted");

/** Files that were given together, of which one is in the box. @type {{files: File[], index: number} | undefined} */
let mending;

/** @param {typeof mending} files */
function setMending(files) {
  mending = files;
  const name = mending?.files[mending.index].name;
  const usual = "Or paste text, a table, JSON, YAML or code";
  part("pasted-title").textContent = name ? `Mend the text of ${name} here` : usual;
}

function givenFiles() {
  const chosen = [...(input("chosen").files ?? [])];
  if (chosen.length) return chosen;
  if (!mending) return undefined;
  const { files, index } = mending;
  return files.with(index, new File([pasted.value], files[index].name));
}

/** Reads what the dialog holds. After a fault it stays there, to be mended. */
async function readGiven() {
  const files = givenFiles();
  const isLabels = select("holds").value === "labels";
  const answer = await read(files ?? [pastedText(pasted.value)], {
    size: input("read-size").valueAsNumber || null,
    pasted_on: files || isLabels ? null : state.setup.board.size,
    labels_for: isLabels ? state.setup : null,
  });
  if (!answer) return;
  if (answer.ok) {
    opening.close();
    pasted.value = "";
    return isLabels ? takeLabels(answer) : takeBoard(answer);
  }
  if (!opening.open) openDialog();
  showFaults("read-faults", answer.faults);
  if (answer.words) offerWords(answer.words, files?.[0] ?? pastedText(pasted.value));
  for (const { offer } of answer.faults) if (offer) offerBoard(offer);
  if (answer.mend && !answer.words) offerToMend(answer.mend, files);
  part("read-faults").scrollIntoView({ block: "nearest" });
}

function openDialog() {
  opening.showModal();
  showMyBoards();
}

/**
 * Why the file is no board is folded away, since it was hardly meant for one.
 * @param {number} count
 * @param {File} file
 */
function offerWords(count, file) {
  const asLabels = action("Put them on this board", () => {
    select("holds").value = "labels";
    readGiven();
  });
  const asQuiz = action("Design a quiz with them", () => {
    opening.close();
    pasted.value = "";
    offerBank(file);
  });
  const words = html("p", {}, `This is no board, but a list of ${count} questions or words.`);
  const choices = html("div", { class: "choices" }, asQuiz, asLabels);
  const faults = html("div", { class: "faults" }, ...part("read-faults").children);
  const why = html("details", {}, html("summary", {}, "It was meant to be a board"), faults);
  part("read-faults").append(html("div", { class: "warning" }, words, choices), why);
}

/** A program may do more than its lists say, so the user confirms. @param {Offer} offer */
function offerBoard({ size, jumps }) {
  const listed = jumps.map(([from, to]) => `${from}→${to}`).join(", ");
  const squares = size ? `${counted(size, "square")} and ` : "";
  const use = action("Use these jumps", () => {
    setMending(undefined);
    input("chosen").value = "";
    pasted.value = JSON.stringify({ size: size ?? undefined, jumps });
    readGiven();
  });
  const words = `Its lists give ${squares}these jumps, which the rest of it may change: ${listed}.`;
  part("read-faults").prepend(html("div", { class: "warning" }, html("p", {}, words), use));
}

/**
 * @param {Mend} mend
 * @param {File[] | undefined} files
 */
function offerToMend({ file, text, line }, files) {
  setMending(files && { files, index: file });
  input("chosen").value = "";
  pasted.value = text;
  if (!line) return;
  const lines = text.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  pasted.focus();
  pasted.setSelectionRange(end, end);
  pasted.scrollTop = (pasted.scrollHeight * (line - 2)) / lines.length;
}

/** @param {DataTransfer | null} data What was dropped or pasted on the page. */
function take(data) {
  if (!data?.files.length && !data?.getData("text/plain").trim()) return;
  setMending(undefined);
  input("chosen").files = data.files;
  pasted.value = data.files.length ? "" : data.getData("text/plain");
  readGiven();
}

/** @param {Preset} preset */
function openPreset({ is_solo, board }) {
  opening.close();
  const before = state.setup.players;
  const players = is_solo ? 1 : Math.max(before, FIRST_PLAYERS.players);
  const who = players === before ? "" : `, for ${counted(players, "player")}`;
  openBoard(board, { words: `Opened ${board.name}${who}.` }, players);
}

function startDropping() {
  for (const kind of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(kind, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", kind === "dragover");
      if (kind === "drop") take(event.dataTransfer);
    });
  }
}

/**
 * @param {Preset[]} presets
 * @param {Board} blank
 */
export function startOpening(presets, blank) {
  for (const preset of presets) {
    part("presets").append(action(preset.board.name ?? "", () => openPreset(preset)));
    if (preset.name === "mini") onClick("explain-mini", () => openPreset(preset));
  }
  onClick("new-board", () => openUnderMyRules(blank, { words: "This is a new, empty board." }));
  for (const id of ["open", "other-board"]) onClick(id, openDialog);
  // What is out of sight must not decide how the next file is read. Only typed text stays.
  opening.addEventListener("close", () => {
    if (opening.open) return;
    const typed = pasted.value;
    find("reading", HTMLFormElement).reset();
    pasted.value = typed;
    setMending(undefined);
    showFaults("read-faults", []);
  });
  onSubmit("reading", readGiven);
  pasted.addEventListener("input", () => Object.assign(input("chosen"), { value: "" }));
  document.addEventListener("paste", (event) => {
    const isForDesign = state.view === "design" && !opening.open;
    if (!isForDesign && isForThePage(event, opening)) take(event.clipboardData);
  });
  setMending(undefined);
  startDropping();
}
