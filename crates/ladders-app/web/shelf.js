// Keeps each board with its players and its game. An edit changes what is kept, and opening another
// board never does.

import { fromStored } from "./link.js";
import { gameKey, plainBoard, replace } from "./setup.js";
import { follow, state, update } from "./state.js";
import { allKept, isSame, isSameVersion, keep, newKey, notYetKept } from "./storage.js";

/** @import { Answer } from "./api.js" */
/** @import { Game } from "./play/game.js" */
/** @import { Board, How, Setup } from "./setup.js" */
/** @typedef {import("./storage.js").Kept<{setup: Setup, game?: Game}>} KeptBoard */

/** Where each setup that was opened in this tab is kept. @type {Map<string | undefined, KeptBoard>} */
const keptById = new Map();

/** An id means nothing outside its tab. @template T @param {T} value @returns {T} */
function withoutIds(value) {
  return JSON.parse(JSON.stringify(value, (key, part) => (key === "id" ? undefined : part)));
}

/** @returns {KeptBoard[]} */
export const keptBoards = () => allKept("board").filter(({ work }) => work.setup?.board);

/** Where the board on the page is kept. */
export const currentKept = () => /** @type {KeptBoard} */ (keptById.get(state.setup.id));

/**
 * Gives a setup an id, which says where it is kept: by default as an equal board, or else as a new one.
 * @param {Setup} setup
 * @param {KeptBoard} [kept]
 * @returns {Setup}
 */
export function withId(setup, kept = keptOrNew(setup)) {
  const id = newKey("setup");
  // What this tab opens twice is kept once, or its own edits would look like another tab's.
  const known = [...keptById.values()].find((other) => isSameVersion(other, kept));
  keptById.set(id, known ?? kept);
  return { ...setup, id };
}

/**
 * The kept board that is the same as a setup, or else a new one.
 * @param {Setup} setup
 * @param {Game} [game] It must then be the same too.
 * @returns {KeptBoard}
 */
function keptOrNew(setup, game) {
  const plain = withoutIds(setup);
  const isLike = (/** @type {KeptBoard} */ { work }) =>
    isSame(work.setup, plain) && (!game || isSame(work.game?.rolls, game.rolls));
  return keptBoards().find(isLike) ?? notYetKept("board", { setup: plain });
}

/**
 * Takes up another board. The one before stays as it is kept.
 * @param {Setup} setup
 * @param {How} [how]
 * @param {Game} [game] One that is to go on there, and must not take another's place.
 */
export function openSetup(setup, how, game) {
  const isOpen = isSame(withoutIds(setup), withoutIds(state.setup));
  replace(isOpen ? state.setup : withId(setup, keptOrNew(setup, game)), how);
}

/**
 * The setup of a kept board, with any rules that have come since.
 * @param {KeptBoard} kept
 * @returns {Promise<Answer<{setup: Setup}> | null>}
 */
export async function setupOf(kept) {
  const { setup, game } = kept.work;
  const answer = await fromStored(setup);
  if (!answer?.ok) return answer;
  const isItsGame = game && gameKey(game.setup) === gameKey(setup);
  kept.work = withoutIds({
    setup: answer.setup,
    game: isItsGame ? { ...game, setup: answer.setup } : game,
  });
  return { ...answer, setup: withId(answer.setup, kept) };
}

/** The game that is kept with the board on the page. */
function keptGame() {
  const { game } = currentKept().work;
  return game && { ...game, setup: { ...game.setup, id: state.setup.id } };
}

/**
 * @param {Board[]} presets
 * @param {Board} blank
 */
export function startShelf(presets, blank) {
  /** These can be had again at any time. @param {Board} board */
  const isStock = (board) =>
    presets.some((preset) => isSame(board, plainBoard(preset))) ||
    isSame({ ...board, rules: blank.rules }, plainBoard(blank));

  /** @type {string | undefined} */
  let id;
  follow(["setup"], () => {
    if (id === state.setup.id) return;
    id = state.setup.id;
    const game = keptGame();
    if (game) update({ game });
  });

  follow(["setup", "game"], () => {
    const { setup } = state;
    const kept = currentKept();
    const { key } = kept;
    const game = state.game && state.game.setup.id === setup.id ? state.game : kept.work.game;
    const work = withoutIds({ setup, game });
    if (kept.changed || game?.rolls.length || !isStock(setup.board)) keep(kept, work);
    else kept.work = work;
    if (kept.key === key) return;
    const words = "This board was also changed in another tab. Both versions are in My boards.";
    update({ notice: { ...state.notice, words } });
  });
}
