// Starts the views, and keeps the tabs and the keys for undoing.

import { readAddress, startAddress } from "./address.js";
import { Line, useTransport } from "./api.js";
import { startBoard } from "./board.js";
import { startDesign } from "./design.js";
import { startDock } from "./dock.js";
import { button, isForThePage, onClick, part } from "./dom.js";
import { startFaults } from "./edit/faults.js";
import { startFields } from "./edit/fields.js";
import { startFigures } from "./edit/figures.js";
import { startGestures } from "./edit/gestures.js";
import { startLabels } from "./edit/labels.js";
import { startPrint } from "./edit/print.js";
import { showFaults } from "./faults.js";
import { startOdds } from "./odds.js";
import { startOpening } from "./opening.js";
import { gameInPlay, redoRoll, undoRoll } from "./play/game.js";
import { startPlay } from "./play/play.js";
import { startRules } from "./rules.js";
import { startSave } from "./save.js";
import { FIRST_PLAYERS, plainBoard, redo, undo } from "./setup.js";
import { startSimulate } from "./simulate.js";
import { follow, state, update } from "./state.js";
import { startTabs } from "./tabs.js";

/** @import { Transport } from "./api.js" */
/** @import { Preset } from "./opening.js" */
/** @import { Rule } from "./rules.js" */
/** @import { Board } from "./setup.js" */

function startViews() {
  const views = ["edit", "simulate", "play", "design", "course"];
  const showTab = startTabs(views, (view) => {
    if (view !== state.view) update({ view, notice: null });
  });
  follow(["view"], () => {
    document.body.dataset.view = state.view;
    showTab(state.view);
  });
}

function startUndo() {
  onClick("undo", undo);
  onClick("redo", redo);
  document.addEventListener("keydown", (event) => {
    const way = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key?.toLowerCase()];
    if (!way || !(event.ctrlKey || event.metaKey) || !isForThePage(event)) return;
    event.preventDefault();
    const isPlaying = state.view === "play" && gameInPlay();
    if (way === "undo") (isPlaying ? undoRoll : undo)();
    else (isPlaying ? redoRoll : redo)();
  });
  follow(["past", "future"], () => {
    button("undo").disabled = !state.past.length;
    button("redo").disabled = !state.future.length;
  });
}

/** @param {Transport} transport */
export async function start(transport) {
  useTransport(transport);
  /** @type {Line<{presets: Preset[], blank: Board, rules: Rule[], format: number, makes_png_and_pdf: boolean}>} */
  const line = new Line("presets");
  const answer = await line.ask({});
  if (!answer?.ok) return showFaults("loading", answer?.faults ?? []);
  update({ rules: answer.rules, format: answer.format });
  const classic = answer.presets.find(({ name }) => name === "classic")?.board ?? answer.blank;
  update({ setup: { ...FIRST_PLAYERS, board: plainBoard(classic) }, ...(await readAddress()) });

  // The engine is asked first, and works while the other views are brought up to date.
  startOdds();
  startViews();
  startAddress();
  startUndo();
  startDock();
  startBoard();
  startFigures();
  startFields();
  startGestures();
  startLabels();
  startPrint();
  startRules();
  startFaults();
  startSimulate();
  startPlay();
  startDesign();
  startOpening(answer.presets, answer.blank);
  startSave(answer.makes_png_and_pdf);
  part("loading").remove();
}
