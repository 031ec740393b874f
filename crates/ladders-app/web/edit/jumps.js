// Adds, moves and removes jumps, and says what that did.

import { edited, inWords, replace, setPrint, undo } from "../setup.js";
import { state } from "../state.js";
import { jumpWords } from "../words.js";

/** @import { Notice } from "../state.js" */
/** @typedef {[number, number]} Jump */

/** @param {number} square */
export function jumpFrom(square) {
  return state.setup.board.jumps.find(([from]) => from === square);
}

/** The jump that begins on a square or, if none does, one that ends there. @param {number} square */
export function jumpAt(square) {
  return jumpFrom(square) ?? state.setup.board.jumps.find(([, to]) => to === square);
}

/** One that goes nowhere is none. @param {Jump | undefined} jump */
const ifReal = (jump) => (jump?.[0] === jump?.[1] ? undefined : jump);

/**
 * The setup with one jump in the place of another.
 * @param {Jump | undefined} old
 * @param {Jump | undefined} made
 */
export function swapped(old, made) {
  const added = ifReal(made);
  return edited(({ board }) => {
    board.jumps = board.jumps.filter((jump) => `${jump}` !== `${old}`);
    if (added) board.jumps.push(added);
    if (added && old && inWords(board).includes(old[0])) {
      setPrint(board, "in_words", [...new Set([...inWords(board), added[0]])]);
    }
    board.jumps.sort((a, b) => a[0] - b[0]);
  });
}

/**
 * @param {Jump | undefined} old
 * @param {Jump | undefined} made
 * @param {Notice["offers"]} [offers]
 */
export function swapJump(old, made, offers) {
  const added = ifReal(made);
  if (`${old}` === `${added}`) return;
  replace(swapped(old, added), { notice: { words: swapWords(old, added), offers } });
}

/**
 * @param {Jump | undefined} old
 * @param {Jump | undefined} added
 */
function swapWords(old, added) {
  if (old && added) return `The ${jumpWords(old)} is now a ${jumpWords(added)}.`;
  if (old) return `Removed the ${jumpWords(old)}.`;
  return added && `Added a ${jumpWords(added)}.`;
}

/**
 * What a drag between two squares means: it moves the end of a jump, or else makes a new one.
 * @param {number} from
 * @param {number} to
 * @returns {{old: Jump | undefined, made: Jump}}
 */
export function dragged(from, to) {
  const old = jumpAt(from);
  if (!old) return { old, made: [from, to] };
  return { old, made: old[0] === from ? [to, old[1]] : [old[0], to] };
}

/**
 * @param {number} from
 * @param {number} to
 */
export function dragJump(from, to) {
  const { old, made } = dragged(from, to);
  if (!old || old[0] === from) return swapJump(old, made);
  // A jump can begin where another ends, so this drag may have been meant as a new one.
  const addInstead = () => {
    undo();
    swapJump(undefined, [from, to]);
  };
  swapJump(old, made, { [`Add a ${jumpWords([from, to])} instead`]: addInstead });
}
