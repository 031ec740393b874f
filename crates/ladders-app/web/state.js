// All that the page knows. Handlers update it, and views follow it.

/** @import { Answer, Fault } from "./api.js" */
/** @import { Bank } from "./bank.js" */
/** @import { Design } from "./design.js" */
/** @import { Odds } from "./odds.js" */
/** @import { Game, Position } from "./play/game.js" */
/** @import { Rule } from "./rules.js" */
/** @import { Setup } from "./setup.js" */

/**
 * A word on what has just happened, with what can be done about it.
 * @typedef {object} Notice
 * @property {string} [words]
 * @property {Fault[]} [faults]
 * @property {Record<string, () => void>} [offers] By the words on their buttons.
 */

/**
 * @typedef {object} State
 * @property {Rule[]} rules The engine's table of them.
 * @property {string} view
 * @property {Setup} setup The board and its players.
 * @property {Setup[]} past What Undo brings back, the latest last.
 * @property {Setup[]} future What Redo brings back, the nearest last.
 * @property {number} square The one that is selected for editing.
 * @property {string} heat What the heat map shows, if it is on.
 * @property {string} picture The board, as the text of an SVG file.
 * @property {Odds | null} odds
 * @property {Fault[]} faults Those of the board, or why it has no odds or no picture.
 * @property {"fresh" | "asked" | "slow" | "failed"} progress Of the odds and the picture together.
 * @property {Notice | null} notice
 * @property {Record<string, string | undefined>} wishes What was typed in Design, by the ids of its fields.
 * @property {Answer<Bank> | null} bank What was understood of the questions there.
 * @property {Design | null} design
 * @property {Game | null} game
 * @property {boolean} isSettingUp Whether a new game was asked for.
 * @property {boolean} hasRealDie Whether the players enter their rolls.
 * @property {Position | null} position
 * @property {Position | null} moving The position before, while the last move is acted out.
 * @property {number[]} entered The real dice of the next roll that have been entered so far.
 * @property {boolean} isHeld Whether the last press is too recent for another.
 * @property {boolean} isPlaySlow Whether the position is late in coming.
 * @property {Fault[]} playFaults
 */

/** It is changed only by `update`, and no value in it is changed in place. @type {Readonly<State>} */
export const state = {
  rules: [],
  view: "edit",
  // No view runs before the first board is here.
  setup: /** @type {Setup} */ ({}),
  past: [],
  future: [],
  square: 1,
  heat: "",
  picture: "",
  odds: null,
  faults: [],
  progress: "asked",
  notice: null,
  wishes: {},
  bank: null,
  design: null,
  game: null,
  isSettingUp: false,
  hasRealDie: false,
  position: null,
  moving: null,
  entered: [],
  isHeld: false,
  isPlaySlow: false,
  playFaults: [],
};

/** @type {{keys: (keyof State)[], follower: () => void}[]} */
const followers = [];

/**
 * Runs a view now, and again whenever one of these parts of the state changes.
 * @param {(keyof State)[]} keys
 * @param {() => void} follower
 */
export function follow(keys, follower) {
  followers.push({ keys, follower });
  follower();
}

/** @param {Partial<State>} changes */
export function update(changes) {
  const before = { ...state };
  const after = { ...Object.assign(state, changes) };
  for (const { keys, follower } of followers) {
    if (keys.some((key) => before[key] !== after[key])) follower();
  }
}
