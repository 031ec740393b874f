// What is being worked on, and its history. Every view follows it.

/** @typedef {string | number | number[] | boolean | null} RuleValue */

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
 * @property {Record<string, RuleValue>} rules
 */

/** @typedef {{board: Board, players: number, seconds_per_turn: number, names: string[]}} Setup */

const MOST_UNDONE = 500;
export const FIRST_PLAYERS = { players: 2, seconds_per_turn: 10, names: [] };

/** @type {Setup[]} */
let history = [];
let now = -1;
/** The field whose typing made the latest edit. */
let typedIn = "";
/** @type {(() => void)[]} */
const followers = [];

export const current = () => history[now];
export const isReady = () => now >= 0;
export const canStep = (/** @type {number} */ by) => now + by in history;

/** @param {() => void} follower */
export function follow(follower) {
  followers.push(follower);
}

/** Undoes or redoes. @param {number} by */
export function step(by) {
  if (!canStep(by)) return;
  now += by;
  typedIn = "";
  for (const follower of followers) follower();
}

/**
 * @param {Setup} setup
 * @param {string} field Edits that are typed into one field, one after another, are undone as one.
 */
export function replace(setup, field = "") {
  if (JSON.stringify(setup) === JSON.stringify(current())) return;
  const kept = field && field === typedIn ? now : now + 1;
  history = [...history.slice(0, kept), setup].slice(-MOST_UNDONE);
  now = history.length - 1;
  step(0);
  typedIn = field;
}

/**
 * @param {(setup: Setup) => void} change
 * @param {string} [field]
 */
export function edit(change, field) {
  const setup = structuredClone(current());
  change(setup);
  replace(setup, field);
}

/** A board that came from the engine, less what the page does not keep. @param {Board} board */
export function plainBoard({ name, size, jumps, roll_again, miss_turn, labels, answers, rules }) {
  return { name, size, jumps, roll_again, miss_turn, labels, answers, rules };
}

/**
 * Takes up a board that came from the engine, for the players that there are.
 * @param {Board} board
 * @param {Partial<Setup>} more
 */
export function open(board, more = {}) {
  replace({ ...(current() ?? FIRST_PLAYERS), ...more, board: plainBoard(board) });
}

/** Text that changes whenever the course of a game could. */
export function gameKey() {
  const { board, players } = current();
  return JSON.stringify([{ ...board, name: null, labels: null, answers: null }, players]);
}

/** @param {number} seat Counted from 1. */
export function nameOf(seat) {
  return current().names[seat - 1]?.trim() || `Player ${seat}`;
}

/** The jump that begins on a square or, if none does, one that ends there. @param {number} square */
export function jumpAt(square) {
  const { jumps } = current().board;
  return jumps.find(([from]) => from === square) ?? jumps.find(([, to]) => to === square);
}

/**
 * @param {[number, number] | undefined} old
 * @param {[number, number] | undefined} made
 */
export function swapJump(old, made) {
  edit(({ board }) => {
    board.jumps = board.jumps.filter((jump) => `${jump}` !== `${old}`);
    if (made && made[0] !== made[1]) board.jumps.push(made);
    board.jumps.sort((a, b) => a[0] - b[0]);
  });
}

/**
 * @param {number} square
 * @param {string} mark The list that is to have the square, if any.
 */
export function setMark(square, mark) {
  edit(({ board }) => {
    for (const list of /** @type {const} */ (["roll_again", "miss_turn"])) {
      board[list] = board[list].filter((marked) => marked !== square);
      if (list === mark) board[list].push(square);
    }
  });
}

/**
 * @param {number} square
 * @param {string} text
 */
export function setLabel(square, text) {
  edit(({ board }) => {
    if (text) board.labels[square] = text;
    else removeLabel(board, square);
  }, `label ${square}`);
}

/**
 * Its answer goes with it.
 * @param {Board} board
 * @param {number} square
 */
export function removeLabel(board, square) {
  delete board.labels[square];
  delete board.answers?.[square];
  if (!Object.keys(board.answers ?? {}).length) delete board.answers;
}
