// Changes the board and its players, and takes changes back.

import { state, update } from "./state.js";

/** @import { Notice } from "./state.js" */
/** @typedef {string | number | number[] | string[] | boolean | null} RuleValue */
/** The table `print`. @typedef {Record<string, PrintValue>} Print */
/** @typedef {string | number | boolean | number[] | undefined} PrintValue */
/** @typedef {{text: string, choices?: string[], answer?: string | null}} Card */

/**
 * A board file, which may have faults.
 * @typedef {object} Board
 * @property {string | null} name
 * @property {number} size
 * @property {[number, number][]} jumps
 * @property {number[]} roll_again
 * @property {number[]} miss_turn
 * @property {Record<string, string>} labels
 * @property {Record<string, string>} [answers] It is left out if there are none.
 * @property {Card[]} [questions] Its deck, likewise.
 * @property {Print} [print] Likewise.
 * @property {Record<string, RuleValue>} rules
 */

/**
 * @typedef {object} Setup
 * @property {string} [id] It tells where the setup is kept, and stays through every edit.
 * @property {Board} board
 * @property {number} players
 * @property {number} seconds_per_turn
 * @property {string[]} names
 * @property {string[]} [tokens] The picture that each bears, if any does.
 */

const MOST_UNDONE = 500;
export const MOST_PLAYERS = 8;
export const FIRST_PLAYERS = { players: 2, seconds_per_turn: 10, names: [] };

/** The field whose typing made the latest edit. */
let typedIn = "";

export function undo() {
  const setup = state.past.at(-1);
  if (!setup) return;
  typedIn = "";
  const future = [...state.future, state.setup];
  update({ setup, past: state.past.slice(0, -1), future, notice: null });
}

export function redo() {
  const setup = state.future.at(-1);
  if (!setup) return;
  typedIn = "";
  const past = [...state.past, state.setup];
  update({ setup, past, future: state.future.slice(0, -1), notice: null });
}

/**
 * @typedef {object} How
 * @property {string} [field] Edits that are typed into one field, one after another, are undone as one.
 * @property {Notice} [notice] What to say of the edit. Undo is offered with it.
 */

/**
 * @param {Setup} setup
 * @param {How} how
 */
export function replace(setup, { field = "", notice } = {}) {
  if (JSON.stringify(setup) === JSON.stringify(state.setup)) {
    if (notice) update({ notice: { words: "That changed nothing.", faults: notice.faults } });
    return;
  }
  const goesOn = field && field === typedIn;
  let past = goesOn ? state.past : [...state.past, state.setup].slice(-MOST_UNDONE);
  // What was typed and then rubbed out leaves nothing to undo.
  const isRubbedOut = goesOn && JSON.stringify(setup) === JSON.stringify(past.at(-1));
  if (isRubbedOut) past = past.slice(0, -1);
  const offers = { "Undo that": undo, ...notice?.offers };
  typedIn = isRubbedOut ? "" : field;
  update({ setup, past, future: [], notice: notice ? { ...notice, offers } : null });
}

/**
 * @param {(setup: Setup) => void} change
 * @param {How} [how]
 */
export function edit(change, how) {
  replace(edited(change), how);
}

/** A copy of the setup, with this change. @param {(setup: Setup) => void} change */
export function edited(change) {
  const setup = structuredClone(state.setup);
  change(setup);
  // Words that stood for a jump go with it.
  const hasJump = (/** @type {number} */ square) =>
    setup.board.jumps.some(([from]) => from === square);
  setPrint(setup.board, "in_words", inWords(setup.board).filter(hasJump));
  return setup;
}

/** A board that came from the engine, less what the page does not keep. @param {Board} board */
export function plainBoard(board) {
  const { name, size, jumps, roll_again, miss_turn, labels, answers, print, rules } = board;
  const { questions } = board;
  return { name, size, jumps, roll_again, miss_turn, labels, answers, questions, print, rules };
}

/** The parts of a board that decide the course of a game. @param {Board} board */
export function playedParts({ size, jumps, roll_again, miss_turn, rules, labels, answers }) {
  const parts = { size, jumps, roll_again, miss_turn, rules };
  return playsLabels(rules) ? { ...parts, labels, answers } : parts;
}

/** @param {Board["rules"]} rules */
export function playsLabels(rules) {
  return state.rules.some(
    ({ key, word_that_plays_labels: word }) => word && `${rules[key]}`.includes(word),
  );
}

/** Text that changes whenever the course of a game could. A question may be reworded. */
export function gameKey({ board, players } = state.setup) {
  const { labels, answers: _, ...parts } = { answers: {}, labels: {}, ...playedParts(board) };
  return JSON.stringify([parts, Object.keys(labels), players]);
}

/** The squares whose jumps are shown as words. @param {Board} board */
export function inWords({ print }) {
  return Array.isArray(print?.in_words) ? print.in_words : [];
}

/**
 * Sets one key of the table `print`, which is left out while it says nothing.
 * @param {Board} board
 * @param {string} key
 * @param {PrintValue} value
 */
export function setPrint(board, key, value) {
  board.print = { ...board.print, [key]: value };
  if (value === undefined || (Array.isArray(value) && !value.length)) delete board.print[key];
  if (!Object.keys(board.print).length) delete board.print;
}

/** Each seat's number, from 1. */
export function seats() {
  return Array.from({ length: Math.min(state.setup.players, MOST_PLAYERS) }, (_, seat) => seat + 1);
}

/** @param {number} seat */
export function nameOf(seat) {
  return state.setup.names[seat - 1]?.trim() || `Player ${seat}`;
}

/**
 * Sets a square's label or its answer. An empty text removes it.
 * @param {Board} board
 * @param {"labels" | "answers"} table
 * @param {number} square
 * @param {string} text
 */
export function setText(board, table, square, text) {
  /** @type {Record<string, string>} */
  const texts = { ...board[table], [square]: text };
  if (!text) delete texts[square];
  board[table] = texts;
  if (!Object.keys(board.answers ?? {}).length) delete board.answers;
}

/**
 * Its answer goes with it.
 * @param {Board} board
 * @param {number} square
 */
export function removeLabel(board, square) {
  setText(board, "labels", square, "");
  setText(board, "answers", square, "");
}
