// The game at the table. It is a list of rolls and a place in that list, and the engine tells the rest.
// A roll that is taken back stays in the list, so rolling again gives the same.

import { Line } from "../api.js";
import { gameKey, playedParts } from "../setup.js";
import { openSetup } from "../shelf.js";
import { follow, state, update } from "../state.js";

/** @import { Fault } from "../api.js" */
/** @import { Setup } from "../setup.js" */

/**
 * @typedef {object} Game
 * @property {Setup} setup The one that it was last played with.
 * @property {string[]} rolls
 * @property {number} step How many of them have been played.
 * @property {number} [typed] How many of them came as a list, and so are no secret.
 * @property {string[]} [later] Rolls that were taken back with an answer before them, and come again.
 * @property {string} [deck] Where it took up the board's deck.
 * @property {string} [nextDeck] Where the next game goes on with that.
 * @property {boolean} [isTimeUp] Whether it was ended, so that the leader wins.
 * @property {{step: number, game: Game}} [replaced] The game that Undo brings back at that step.
 */

/**
 * @typedef {object} Move
 * @property {number} player
 * @property {string} dice
 * @property {number[]} walk The squares that the token steps on before any jump.
 * @property {number} to
 * @property {number[]} visited Those whose words are read out.
 * @property {{kind: string, from?: number, to?: number, player?: number}[]} events
 * @property {string[]} clauses The roll and all that it led to, in words.
 */

/**
 * @typedef {object} ShownCard
 * @property {number} square
 * @property {number | null} [number] Its number in the deck.
 * @property {string} text
 * @property {string[]} choices
 * @property {boolean[]} right For each choice.
 * @property {string | null} [answer]
 */

/**
 * @typedef {object} Position
 * @property {string[]} rolls
 * @property {number} step
 * @property {number} steps How many rolls can be played.
 * @property {number[]} squares
 * @property {number} player Who rolls next.
 * @property {number | null} question The square on which that player must first answer.
 * @property {ShownCard | null} card The question that is open, or was just judged.
 * @property {string | null} deck
 * @property {string | null} next_deck
 * @property {string[]} names
 * @property {string} turn Who is to roll or to answer, or who has won.
 * @property {Record<"roll" | "right" | "wrong" | "show_answer", string>} words
 * @property {boolean} uses_signs Whether the board has its own words, so that no English is spoken.
 * @property {boolean} is_time_up
 * @property {number | null} winner
 * @property {boolean} is_stalemate
 * @property {number[]} chances To win.
 * @property {string[]} percents The same in words.
 * @property {string | null} margin How far they may be off, unless they are exact.
 * @property {number} dice How many are rolled.
 * @property {number[] | null} keys The faces of one, if there are few.
 * @property {string[]} told
 * @property {Move | null} move
 */

/** A second tap within this time is a slip of the finger. */
export const HOLD_MS = 450;

/** How a roll ends if its question was judged. */
const ANSWER = /[yn]$/;

/** @type {Line<Position>} */
const line = new Line("play");
/** What the position in the state was worked out for. @type {{game?: Game, setup?: Setup}} */
let known = {};

/** The game, unless another is being set up, or the board or the players are no longer its own. */
export function gameInPlay() {
  const { game, isSettingUp } = state;
  return game && !isSettingUp && gameKey(game.setup) === gameKey() ? game : null;
}

export function isOver() {
  const { winner, is_stalemate, is_time_up } = state.position ?? {};
  return Boolean(winner || is_stalemate || is_time_up);
}

/** Whether the last press has had all its effect. */
export function isAtRest() {
  const { position, moving, isHeld } = state;
  return position?.step === gameInPlay()?.step && !moving && !isHeld;
}

export function canRoll() {
  return isAtRest() && !isOver() && state.position?.question === null;
}

/**
 * Makes this the game, if the engine can play it.
 * @param {Game} wanted
 * @param {{roll?: boolean, isActed?: boolean}} how Whether to play one more roll, and to act out the last.
 * @returns {Promise<Fault[]>}
 */
async function goTo(wanted, { roll = false, isActed = roll } = {}) {
  const { setup } = state;
  const { rolls, step, deck, isTimeUp: is_time_up } = wanted;
  const names = setup.names.map((name) => name.trim());
  const request = { setup, names, rolls: rolls.join(","), step, roll, deck, is_time_up };
  const answer = await line.ask(request, () => update({ isPlaySlow: true }));
  update({ isPlaySlow: false });
  if (!answer?.ok) return answer?.faults ?? [];
  const typed = wanted.typed && Math.min(wanted.typed, answer.rolls.length);
  const decks = { deck: answer.deck ?? undefined, nextDeck: answer.next_deck ?? undefined };
  const game = { ...wanted, ...decks, setup, rolls: answer.rolls, step: answer.step, typed };
  known = { game, setup };
  const moving = isActed ? state.position : null;
  update({ game, position: answer, moving, entered: [], isSettingUp: false, playFaults: [] });
  return [];
}

/** Allows no roll until the work is done and a moment has passed. @param {Promise<Fault[]>} work */
async function holdFor(work) {
  update({ isHeld: true, playFaults: [] });
  const moment = new Promise((resolve) => setTimeout(resolve, HOLD_MS));
  update({ playFaults: await work });
  await moment;
  update({ isHeld: false });
}

/** The latest game on this board. Another board's game stays with that board. */
function ownGame() {
  return state.game?.setup.id === state.setup.id ? state.game : null;
}

/** What lets Undo, at a step of the next game, bring back this one. @param {number} step */
function replacing(step) {
  const game = ownGame();
  if (!game) return undefined;
  return game.rolls.length ? { step, game: { ...game, replaced: undefined } } : game.replaced;
}

export function newGame() {
  if (state.isHeld) return;
  update({ notice: null });
  const deck = ownGame()?.nextDeck;
  holdFor(goTo({ setup: state.setup, rolls: [], step: 0, deck, replaced: replacing(0) }));
}

export function endByTime() {
  const game = gameInPlay();
  if (game && isAtRest() && !isOver()) holdFor(goTo({ ...game, isTimeUp: true }));
}

/** Goes on with a game, on the board and with the players that it had. @param {Game} game */
export function resume(game) {
  if (gameKey(game.setup) !== gameKey()) {
    // Its own board keeps the words that it has had since.
    const { board: old, players } = game.setup;
    const isOwn = game.setup.id === state.setup.id;
    const board = isOwn ? { ...state.setup.board, ...playedParts(old) } : old;
    const notice = { words: "The board, its rules and the players are again those of this game." };
    openSetup({ ...state.setup, board, players }, { notice }, game);
  }
  update({ game, isSettingUp: false });
}

/** @param {string} [shown] What a real die showed. */
export function roll(shown) {
  const game = gameInPlay();
  if (!game || !canRoll()) return;
  const { rolls, step } = game;
  const [next, ...later] = game.later ?? [];
  if (shown === undefined && step === rolls.length && next) {
    return void holdFor(goTo({ ...game, rolls: [...rolls, next], later }, { roll: true }));
  }
  if (shown === undefined || shown === rolls[step]) return void holdFor(goTo(game, { roll: true }));
  // A roll that was entered wrongly is simply put right, but a list that goes on can be had back.
  const replaced = rolls.length > step + 1 ? replacing(step + 1) : game.replaced;
  const entered = { ...game, rolls: [...rolls.slice(0, step), shown], later: [], replaced };
  holdFor(goTo(entered, { roll: true }));
}

/** Takes one of the real dice, and rolls when all are there. @param {number} face */
export function enterFace(face) {
  if (!canRoll()) return;
  const entered = [...state.entered, face];
  if (entered.length === state.position?.dice) roll(entered.join("+"));
  else update({ entered });
}

/** @param {boolean} isRight */
export function answer(isRight) {
  const game = gameInPlay();
  if (!game || !isAtRest() || state.position?.question === null) return;
  const rolls = game.rolls.with(-1, `${game.rolls.at(-1)}${isRight ? "y" : "n"}`);
  holdFor(goTo({ ...game, rolls }, { isActed: true }));
}

/**
 * @param {string} list Of rolls.
 * @param {boolean} toTheEnd
 */
export function replay(list, toTheEnd) {
  // No list has more rolls than letters.
  const all = list.length;
  const game = { setup: state.setup, rolls: [list], step: toTheEnd ? all : 0, typed: all };
  return goTo({ ...game, deck: ownGame()?.deck, replaced: replacing(0) });
}

export function canUndoRoll() {
  const game = gameInPlay();
  return Boolean(game && (game.step > 0 || game.isTimeUp || game.replaced || state.entered.length));
}

/** Takes back the latest of the end of time, a die that was entered, an answer, a roll and a new game. */
export function undoRoll() {
  const game = gameInPlay();
  if (!game) return;
  const { rolls, step, replaced, typed = 0 } = game;
  // In the middle of a list that was typed, the answers are part of the list.
  const isJudged = ANSWER.test(rolls[step - 1] ?? "") && (step > typed || step === rolls.length);
  if (game.isTimeUp) {
    update({ game: { ...game, isTimeUp: undefined } });
  } else if (state.entered.length) {
    update({ entered: state.entered.slice(0, -1) });
  } else if (isJudged) {
    const [asked, ...after] = rolls.slice(step - 1).map((roll) => roll.replace(ANSWER, ""));
    const later = [...after, ...(game.later ?? [])];
    update({ game: { ...game, rolls: [...rolls.slice(0, step - 1), asked], later } });
  } else if (replaced && step <= replaced.step) {
    resume(replaced.game);
    const offers = { "Return to the newer one": () => returnTo(game) };
    if (rolls.length) update({ notice: { words: "This is the game before.", offers } });
  } else if (step) {
    update({ game: { ...game, step: step - 1 } });
  }
}

/** @param {Game} game */
function returnTo(game) {
  update({ notice: null });
  resume(game);
}

export function redoRoll() {
  const game = gameInPlay();
  if (game && game.step < game.rolls.length) roll();
}

/** Brings the position up to date with the game, as after Undo, a reload or a new name. */
export async function refreshPosition() {
  const game = gameInPlay();
  if (!game || state.view !== "play") return line.hangUp();
  if (known.game === game && known.setup === state.setup) return;
  const isSameGame = known.game && gameKey(known.game.setup) === gameKey();
  update({ moving: null, position: isSameGame ? state.position : null });
  update({ playFaults: await goTo(game) });
}

export function startGame() {
  follow(["game", "setup", "view", "isSettingUp"], refreshPosition);
}
