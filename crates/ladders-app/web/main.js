// Starts the views, and keeps the tabs, undoing and the address.

import { Line, useTransport } from "./api.js";
import { startDesign } from "./design.js";
import { button, isTyping, part } from "./dom.js";
import { startEdit } from "./edit.js";
import { showFaults } from "./faults.js";
import { showPresets, startFiles } from "./files.js";
import { startGestures } from "./gestures.js";
import { fromLink, toLink } from "./link.js";
import { startOdds } from "./odds.js";
import { refreshPlay, startPlay } from "./play.js";
import { startRules } from "./rules.js";
import { startSave } from "./save.js";
import { canStep, current, follow, isReady, open, replace, step } from "./setup.js";
import { startSimulate, stopSimulating } from "./simulate.js";
import { startTabs } from "./tabs.js";

/** @import { Transport } from "./api.js" */
/** @import { Table } from "./rules.js" */
/** @import { Board } from "./setup.js" */

function startViews() {
  const showView = startTabs(["edit", "simulate", "play", "design", "course"], (view) => {
    document.body.dataset.view = view;
    if (view !== "simulate") stopSimulating();
    if (isReady()) refreshPlay();
  });
  part("go-edit").addEventListener("click", () => {
    showView("edit");
    part("tab-edit").focus();
  });
  showView("edit");
}

function startUndo() {
  part("undo").addEventListener("click", () => step(-1));
  part("redo").addEventListener("click", () => step(1));
  document.addEventListener("keydown", (event) => {
    const by = { z: event.shiftKey ? 1 : -1, y: 1 }[event.key.toLowerCase()];
    if (!by || !(event.ctrlKey || event.metaKey) || isTyping(event)) return;
    event.preventDefault();
    step(by);
  });
  follow(() => {
    button("undo").disabled = !canStep(-1);
    button("redo").disabled = !canStep(1);
  });
}

function writeAddress() {
  const { name } = current().board;
  document.title = `${name ? `${name} · ` : ""}Snakes and Ladders`;
  try {
    history.replaceState(null, "", toLink(current()));
  } catch {
    // Safari allows only so many changes in half a minute.
    setTimeout(writeAddress, 2000);
  }
}

/** @param {Board | undefined} otherwise */
async function readAddress(otherwise) {
  const link = location.hash;
  const answer = link ? await fromLink(link) : { ok: /** @type {const} */ (false), faults: [] };
  if (!answer) return;
  if (answer.ok) replace(answer.setup);
  else if (otherwise) open(otherwise);
  // The link stays until the next edit, since it may be all that there is of somebody's board.
  if (answer.faults.length) history.replaceState(null, "", link);
  showFaults("notices", answer.faults);
}

/** @param {Transport} transport */
export async function start(transport) {
  useTransport(transport);
  /** @type {Line<{presets: {name: string, board: Board}[], rules: Table, makes_png_and_pdf: boolean}>} */
  const line = new Line("presets");
  const answer = await line.ask({});
  if (!answer?.ok) return showFaults("loading", answer?.faults ?? []);

  for (const start of [startViews, startUndo, startOdds, startEdit, startGestures]) start();
  for (const start of [startSimulate, startPlay, startDesign, startFiles]) start();
  startSave(answer.makes_png_and_pdf);
  startRules(answer.rules);
  showPresets(answer.presets);
  follow(writeAddress);
  await readAddress(answer.presets.find(({ name }) => name === "classic")?.board);
  window.addEventListener("hashchange", () => readAddress(undefined));
  part("loading").remove();
}
