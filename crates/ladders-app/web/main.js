// Starts the views, and keeps the tabs.

import { firstPlace, startAddress } from "./address.js";
import { Line, useTransport } from "./api.js";
import { startBoard } from "./board.js";
import { startDesign } from "./design.js";
import { startDock } from "./dock.js";
import { part } from "./dom.js";
import { startFaults } from "./edit/faults.js";
import { startFields } from "./edit/fields.js";
import { startFigures } from "./edit/figures.js";
import { startGestures } from "./edit/gestures.js";
import { startLabels } from "./edit/labels.js";
import { startPrint } from "./edit/print.js";
import { startExplain } from "./explain.js";
import { showFaults } from "./faults.js";
import { startMyBoards } from "./my-boards.js";
import { startOdds } from "./odds.js";
import { startOpening } from "./opening.js";
import { startPlay } from "./play/play.js";
import { startRules } from "./rules.js";
import { startSave } from "./save.js";
import { FIRST_PLAYERS, plainBoard } from "./setup.js";
import { startSheets } from "./sheets.js";
import { startShelf } from "./shelf.js";
import { startSimulate } from "./simulate.js";
import { follow, state, update } from "./state.js";
import { startStorage } from "./storage.js";
import { startTabs } from "./tabs.js";
import { startUndo } from "./undo.js";
import { startWorksheet } from "./worksheet.js";

/** @import { Transport } from "./api.js" */
/** @import { Preset } from "./opening.js" */
/** @import { Rule } from "./rules.js" */
/** @import { Board } from "./setup.js" */

function startViews() {
  const views = ["edit", "simulate", "explain", "play", "design", "course"];
  const showTab = startTabs(views, (view) => {
    if (view !== state.view) update({ view, notice: null });
  });
  follow(["view"], () => {
    document.body.dataset.view = state.view;
    showTab(state.view);
  });
}

/** @param {Transport} transport */
export async function start(transport) {
  useTransport(transport);
  /** @type {Line<{presets: Preset[], blank: Board, rules: Rule[], makes_png_and_pdf: boolean}>} */
  const line = new Line("presets");
  const answer = await line.ask({});
  if (!answer?.ok) return showFaults("loading", answer?.faults ?? []);
  update({ rules: answer.rules });
  const classic = answer.presets.find(({ name }) => name === "classic")?.board ?? answer.blank;
  update(await firstPlace({ ...FIRST_PLAYERS, board: plainBoard(classic) }));

  // The engine is asked first, and works while the other views are brought up to date.
  startOdds();
  startViews();
  startStorage(() => part("save").click());
  const presets = answer.presets.map(({ board }) => board);
  startShelf(presets, answer.blank);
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
  startExplain();
  startWorksheet();
  startPlay();
  startDesign();
  startOpening(answer.presets, answer.blank);
  startMyBoards(plainBoard(answer.blank));
  startSave(answer.makes_png_and_pdf);
  startSheets();
  part("loading").remove();
}
