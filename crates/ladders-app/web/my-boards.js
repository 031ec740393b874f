// The list of the boards that this browser keeps, to open, rename and delete.

import { Line } from "./api.js";
import { action, find, html, onClick, part } from "./dom.js";
import { showFaults } from "./faults.js";
import { edit, replace } from "./setup.js";
import { currentKept, keptBoards, setupOf, withId } from "./shelf.js";
import { state, update } from "./state.js";
import { isSameVersion, keep, remove } from "./storage.js";
import { counted, dateAndTime } from "./words.js";

/** @import { Board } from "./setup.js" */
/** @import { KeptBoard } from "./shelf.js" */

const opening = find("opening", HTMLDialogElement);
/** @type {Line<{svg: string}>} */
const painter = new Line("picture");
/** What takes the place of the open board, if that is deleted. @type {Board} */
let spare;

/** @param {KeptBoard} kept */
const titleOf = ({ work }) => `${work.setup.board.name ?? ""}`.trim() || "Untitled";
/** @param {KeptBoard} kept */
const isOpen = (kept) => isSameVersion(kept, currentKept());

/** @param {KeptBoard} kept */
async function open(kept) {
  if (isOpen(kept)) return opening.close();
  const answer = await setupOf(kept);
  if (!answer) return;
  if (!answer.ok) return showFaults("my-faults", answer.faults);
  opening.close();
  replace(answer.setup, { notice: { words: `Opened ${titleOf(kept)}.` } });
  if (kept.work.game) update({ isSettingUp: false });
}

/** @param {KeptBoard} kept */
function rename(kept) {
  const { setup } = kept.work;
  const typed = prompt("The board’s name, which is printed as its title", setup.board.name ?? "");
  if (typed === null) return;
  const name = typed.trim() || null;
  if (isOpen(kept)) edit(({ board }) => Object.assign(board, { name }));
  else keep(kept, { ...kept.work, setup: { ...setup, board: { ...setup.board, name } } });
  showMyBoards();
}

/** @param {KeptBoard} kept */
function discard(kept) {
  if (!confirm(`Delete ${titleOf(kept)} from this browser?`)) return;
  if (kept.key === currentKept().key) {
    update({ game: null });
    replace(withId({ ...state.setup, board: spare }));
  }
  remove(kept.key);
  showMyBoards();
  part("my-title").focus();
}

/**
 * @param {KeptBoard} kept
 * @param {HTMLImageElement} picture
 */
function row(kept, picture) {
  const { setup, game } = kept.work;
  const title = titleOf(kept);
  const facts = [
    isOpen(kept) && "Open now",
    dateAndTime(kept.changed),
    counted(setup.board.size, "square"),
    game?.step && `a game at roll ${game.step}`,
  ];
  const about = html("span", { class: "note" }, facts.filter(Boolean).join(" · "));
  const choice = action("", () => open(kept), { class: "kept" });
  choice.append(picture, html("span", {}, html("b", { dir: "auto" }, title), " ", about));
  const tool = (/** @type {string} */ words, /** @type {typeof rename} */ act) =>
    action(words, () => act(kept), { class: "small", "aria-label": `${words} ${title}` });
  const tools = html("div", { class: "choices" }, tool("Rename", rename), tool("Delete", discard));
  return html("li", {}, choice, tools);
}

export async function showMyBoards() {
  const boards = keptBoards();
  const pictures = boards.map(() => html("img", { alt: "" }));
  part("my-boards").replaceChildren(...boards.map((kept, index) => row(kept, pictures[index])));
  part("no-boards").hidden = boards.length > 0;
  showFaults("my-faults", []);
  for (const [index, { work }] of boards.entries()) {
    const answer = await painter.ask({ setup: work.setup, bare: true });
    if (!answer || !opening.open) return;
    if (answer.ok) pictures[index].src = `data:image/svg+xml,${encodeURIComponent(answer.svg)}`;
  }
}

/** @param {Board} blank */
export function startMyBoards(blank) {
  spare = blank;
  onClick("save-mine", () => {
    opening.close();
    part("save").click();
  });
}
