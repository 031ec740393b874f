// Has the engine read files, takes up what they hold, and says what that changed.

import { Line, refusal } from "./api.js";
import { toBase64 } from "./base64.js";
import { edit, edited, plainBoard, playsLabels } from "./setup.js";
import { openSetup } from "./shelf.js";
import { state } from "./state.js";
import { isSame } from "./storage.js";
import { counted } from "./words.js";

/** @import { Answer, Fault } from "./api.js" */
/** @import { Board } from "./setup.js" */

/**
 * @typedef {object} Reading
 * @property {Board} board
 * @property {boolean} is_bare Whether it was pasted text with nothing but jumps.
 * @property {boolean} lacks_rules Whether it names no rule.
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
 * @returns {Promise<(Answer<Reading> & {mend?: Mend, words?: number}) | null>}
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
    const setup = edited(({ board }) => Object.assign(board, { size, jumps }));
    return openSetup(setup, { notice: { words, faults } });
  }
  const { players, seconds_per_turn } = state.setup;
  const pace = `${counted(players, "player")} at ${counted(seconds_per_turn, "second", 3)} a turn`;
  const times = `Times are for ${pace}, which a board file does not hold.`;
  const notice = { words: `Opened ${board.name || "the board"}. ${times}`, faults };
  (lacks_rules ? openUnderMyRules : openBoard)(board, notice);
}

/**
 * Takes up a board that names no rule. A quiz on labels ends if the board has none.
 * @param {Board} board
 * @param {{words: string, faults?: Fault[]}} notice
 */
export function openUnderMyRules(board, { words, faults }) {
  const rules = { ...state.setup.board.rules };
  const endsQuiz = playsLabels(rules) && !Object.keys(board.labels).length;
  for (const rule of state.rules) if (endsQuiz && rule.is_of_quiz) rules[rule.key] = rule.default;
  const stay = `The rules stay${endsQuiz ? ", but for the quiz" : ""}.`;
  const offers = offerOf("Use the usual rules", board.rules, rules);
  const setup = { ...state.setup, board: plainBoard({ ...board, rules }) };
  openSetup(setup, { notice: { words: `${words} ${stay}`, faults, offers } });
}

/**
 * Takes up a board with its own rules. If those differ, it offers the old ones.
 * @param {Board} board
 * @param {{words: string, faults?: Fault[]}} notice
 * @param {number} players
 */
export function openBoard(board, { words, faults }, players = state.setup.players) {
  const offers = offerOf("Keep my rules", state.setup.board.rules, board.rules);
  const notice = { words: offers ? `${words} It has other rules.` : words, faults, offers };
  openSetup({ ...state.setup, players, board: plainBoard(board) }, { notice });
}

/**
 * @param {string} words
 * @param {Board["rules"]} rules
 * @param {Board["rules"]} taken There is no offer of the same.
 */
function offerOf(words, rules, taken) {
  if (isSame(rules, taken)) return undefined;
  return { [words]: () => edit(({ board }) => Object.assign(board, { rules })) };
}
