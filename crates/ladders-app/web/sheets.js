// What the browser prints. The style sheet shows `#sheet` alone, on the kind of page that `data-page` names.

import { Line } from "./api.js";
import { fromBase64 } from "./base64.js";
import { parseSvg, part, select } from "./dom.js";
import { follow, state } from "./state.js";

/** @typedef {{paper: string, pages: string[]}} Sheets Each page is the text of an SVG file. */

/** Sheets are made once the edits pause, so that they hold none up. */
const PAUSE_MS = 250;

/** @type {Line<{base64: string}>} */
const line = new Line("save");
/** The browser's own Print cannot wait for the engine, so these are made beforehand. @type {Sheets | undefined} */
let ready;
let timer = 0;

/**
 * What the engine needs to save the board as the dialog's fields say.
 * @param {string} ending
 */
export function saveRequest(ending) {
  const isOnPaper = ["pdf", "pages"].includes(ending);
  const paper = isOnPaper ? select("paper").value : null;
  const tiles = (isOnPaper && select("tiles").value) || null;
  const looks = { paper, tiles, theme: select("theme").value, heat: state.heat || null };
  return { setup: state.setup, ending, ...looks };
}

/** @param {Uint8Array} json The engine's list of pages. */
function sheetsOf(json) {
  return { paper: select("paper").value, pages: JSON.parse(new TextDecoder().decode(json)) };
}

/** @param {Uint8Array} json */
export function printPages(json) {
  ready = sheetsOf(json);
  layOut();
  window.print();
}

/** A board with no words has no further sheets, and its picture fits whatever paper the printer has. */
function prepare() {
  const { labels, answers, questions } = state.setup.board;
  ready = undefined;
  part("sheet").removeAttribute("data-ready");
  clearTimeout(timer);
  line.hangUp();
  if (!Object.keys({ ...labels, ...answers, ...questions }).length) return;
  timer = window.setTimeout(async () => {
    const answer = await line.ask(saveRequest("pages"));
    if (answer?.ok) ready = sheetsOf(fromBase64(answer.base64));
    part("sheet").toggleAttribute("data-ready", Boolean(ready));
  }, PAUSE_MS);
}

function layOut() {
  const pages = (ready?.pages ?? [state.picture]).map(parseSvg);
  part("sheet").replaceChildren(...pages);
  const side = (/** @type {string} */ name) => Number.parseFloat(pages[0].getAttribute(name) ?? "");
  if (!ready) delete document.body.dataset.page;
  else document.body.dataset.page = ready.paper + (side("width") > side("height") ? "-wide" : "");
}

export function startSheets() {
  follow(["setup", "heat"], prepare);
  part("saving").addEventListener("change", prepare);
  window.addEventListener("beforeprint", layOut);
}
