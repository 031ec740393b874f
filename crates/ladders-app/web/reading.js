// Has the engine read files, takes up what they hold, and says what that changed.

import { Line, refusal } from "./api.js";
import { toBase64 } from "./base64.js";
import { edit, plainBoard, replace } from "./setup.js";
import { state } from "./state.js";
import { counted } from "./words.js";

/** @import { Answer, Fault } from "./api.js" */
/** @import { Board } from "./setup.js" */

/**
 * @typedef {object} Reading
 * @property {Board} board
 * @property {boolean} is_bare Whether it was pasted text with nothing but jumps.
 * @property {boolean} lacks_rules Whether it was pasted text that names no rule.
 * @property {Fault[]} faults
 */

/** A faulty file as text, with the line of its first error. @typedef {{file: number, text: string, line: number | null}} Mend */

const MOST_BYTES = 2 ** 20;

/** @type {Line<Reading>} */
const reader = new Line("read");

/** @param {string} text */
export const pastedText = (text) => new File([text], "pasted text");

/**
 * Files as the engine takes them.
 * @param {File[]} files
 * @returns {Promise<Answer<{files: {name: string, base64: string}[]}>>}
 */
export async function encoded(files) {
  if (files.reduce((bytes, file) => bytes + file.size, 0) > MOST_BYTES) {
    return refusal("that is past the page’s limit of 1 MiB", "use the command for it");
  }
  const encode = async (/** @type {File} */ file) => ({
    name: file.name,
    base64: toBase64(new Uint8Array(await file.arrayBuffer())),
  });
  try {
    return { ok: true, files: await Promise.all(files.map(encode)), faults: [] };
  } catch {
    return refusal("that cannot be read as a file", "choose it again");
  }
}

/**
 * @param {File[]} files
 * @param {object} about
 * @returns {Promise<(Answer<Reading> & {mend?: Mend}) | null>}
 */
export async function read(files, about) {
  const given = await encoded(files);
  if (!given.ok) return given;
  const asked = state.setup;
  const answer = await reader.ask({ files: given.files, ...about });
  if (state.setup === asked) return answer;
  return refusal("the board was changed while that was being read", "try again");
}

/** @param {Reading} reading */
export function takeLabels({ board: { labels, answers }, faults }) {
  const old = state.setup.board.labels;
  const changed = Object.keys(labels).filter((square) => labels[square] !== old[square]);
  const replaced = changed.filter((square) => square in old).length;
  const added = `Added ${counted(changed.length - replaced, "label")}`;
  const words = replaced ? `${added}, and replaced ${replaced}.` : `${added}.`;
  edit(({ board }) => Object.assign(board, { labels, answers }), { notice: { words, faults } });
}

/** @param {Reading} reading */
export function takeBoard({ board, is_bare, lacks_rules, faults }) {
  const old = state.setup.board;
  if (is_bare) {
    const { size, jumps } = board;
    const swapped = `Put ${counted(jumps.length, "jump")} in the place of ${old.jumps.length}`;
    const words = `${swapped}, on ${counted(size, "square")}. The rules stay.`;
    return edit(({ board }) => Object.assign(board, { size, jumps }), {
      notice: { words, faults },
    });
  }
  const { players, seconds_per_turn } = state.setup;
  const pace = `${counted(players, "player")} at ${counted(seconds_per_turn, "second", 3)} a turn`;
  const times = `Times are for ${pace}, which a board file does not hold.`;
  const opened = lacks_rules ? { ...board, rules: old.rules } : board;
  const words = `Opened ${board.name || "the board"}. ${lacks_rules ? "The rules stay. " : ""}${times}`;
  openBoard(opened, { words, faults });
}

/**
 * Takes up another board. If its rules differ, it offers the old ones.
 * @param {Board} board
 * @param {{words: string, faults?: Fault[]}} notice
 * @param {number} players
 */
export function openBoard(board, { words, faults }, players = state.setup.players) {
  const { rules } = state.setup.board;
  const setup = { ...state.setup, players, board: plainBoard(board) };
  if (JSON.stringify(rules) === JSON.stringify(board.rules)) {
    return replace(setup, { notice: { words, faults } });
  }
  const offers = { "Keep my rules": () => edit(({ board }) => Object.assign(board, { rules })) };
  replace(setup, { notice: { words: `${words} It has other rules.`, faults, offers } });
}
