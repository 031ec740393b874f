// Saves the board as a file, a picture or a link, and prints it.

import { Line, refusal } from "./api.js";
import { fromBase64 } from "./base64.js";
import { copy, download, find, html, input, onClick, part } from "./dom.js";
import { showFaults } from "./faults.js";
import { toLink } from "./link.js";
import { FIRST_PLAYERS } from "./setup.js";
import { printPages, saveRequest } from "./sheets.js";
import { follow, state, update } from "./state.js";
import { counted } from "./words.js";

/** A picture's longer side, in pixels. */
const PNG_SIDE = 2000;

/** @type {Line<{base64: string}>} */
const line = new Line("save");

/** @param {string} ending */
async function makeBytes(ending) {
  const answer = await line.ask(saveRequest(ending));
  if (!answer) return null;
  showFaults("save-faults", answer.faults);
  if (answer.faults.length) part("save-faults").scrollIntoView({ block: "nearest" });
  return answer.ok ? fromBase64(answer.base64) : null;
}

/** @param {string} ending */
async function make(ending) {
  const bytes = await makeBytes(ending);
  return bytes && new Blob([bytes], { type: ending === "svg" ? "image/svg+xml" : "" });
}

/**
 * @param {Blob | null} file
 * @param {string} ending
 */
function downloadBoard(file, ending) {
  if (file) download(file, `${state.setup.board.name?.trim() || "board"}.${ending}`);
}

/** Has the browser paint the SVG. @returns {Promise<Blob | null>} */
async function paintPng() {
  const svg = await make("svg");
  if (!svg) return null;
  const image = html("img", { src: URL.createObjectURL(svg) });
  try {
    await image.decode();
    const scale = PNG_SIDE / Math.max(image.naturalWidth, image.naturalHeight);
    const width = Math.round(scale * image.naturalWidth);
    const height = Math.round(scale * image.naturalHeight);
    const canvas = html("canvas", { width, height });
    canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
    return await new Promise((resolve, reject) => {
      canvas.toBlob((png) => (png ? resolve(png) : reject()));
    });
  } catch {
    showFaults("save-faults", refusal("this browser cannot make a PNG", "save it as SVG").faults);
    return null;
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

async function printSheets() {
  const pages = await makeBytes("pages");
  if (pages) printPages(pages);
}

async function openDialog() {
  showFaults("save-faults", []);
  part("copied").textContent = "";
  // Safari copies only at once after a press, so the link is made first.
  input("link").value = new URL(await toLink(state.setup), location.href).href;
  find("saving", HTMLDialogElement).showModal();
}

/** Says beforehand what a picture or a file will leave out. */
function showOmissions() {
  const { players, seconds_per_turn, names } = state.setup;
  part("heat-note").hidden = !state.heat;
  const own = [
    players !== FIRST_PLAYERS.players && counted(players, "player"),
    seconds_per_turn !== FIRST_PLAYERS.seconds_per_turn &&
      `${counted(seconds_per_turn, "second", 3)} a turn`,
    names.some(Boolean) && "names",
  ].filter((words) => words !== false);
  const list = new Intl.ListFormat("en", { type: "disjunction" }).format(own);
  part("pace-note").hidden = !own.length;
  part("pace-words").textContent = `A board file does not hold your ${list}.`;
}

/** @param {boolean} engineMakesAll Whether it makes PNG and PDF. If not, the browser does. */
export function startSave(engineMakesAll) {
  /** @param {string} ending */
  const save = async (ending) => {
    if (ending === "pdf" && !engineMakesAll) return printSheets();
    if (ending === "png" && !engineMakesAll) return downloadBoard(await paintPng(), ending);
    downloadBoard(await make(ending), ending);
  };
  for (const choice of part("saving").querySelectorAll("[data-ending]")) {
    choice.addEventListener("click", () => save(choice.getAttribute("data-ending") ?? ""));
  }
  part("print-note").hidden = engineMakesAll;
  follow(["setup", "heat"], showOmissions);
  onClick("heat-off", () => update({ heat: "" }));
  onClick("save", openDialog);
  part("local-note").hidden = !["", "localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  onClick("copy-link", async () => {
    part("copied").textContent = await copy(input("link"));
  });
}
