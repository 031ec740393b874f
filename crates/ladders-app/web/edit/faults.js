// The board's own faults: in a list, and beneath the fields that they concern.

import { action, part, showMistake } from "../dom.js";
import { faultItems } from "../faults.js";
import { edit, removeLabel } from "../setup.js";
import { follow, state } from "../state.js";
import { counted, sentence } from "../words.js";

/** @import { Fault } from "../api.js" */

/** A part that is off the board cannot be pointed at, so its fault offers to remove it. */
function listFaults() {
  const removable = state.faults.filter(
    ({ is_error, jump, label, mark }) => is_error && (jump ?? label ?? mark ?? null) !== null,
  );
  const offer = (/** @type {string} */ words, /** @type {Fault[]} */ parts) =>
    action(words, () => remove(parts), { class: "small" });
  const buttons = (/** @type {Fault} */ fault) =>
    removable.includes(fault) ? [offer("Remove it", [fault])] : [];
  part("faults").replaceChildren(...faultItems(state.faults, buttons));
  if (removable.length > 1) {
    part("faults").prepend(offer(`Remove these ${removable.length} parts`, removable));
  }
}

/** @param {Fault[]} faults */
function remove(faults) {
  const notice = { words: `Removed ${counted(faults.length, "faulty part")}.` };
  edit(
    ({ board }) => {
      for (const { jump, label, mark } of faults) {
        board.jumps = board.jumps.filter((other) => `${other}` !== `${jump}`);
        board.roll_again = board.roll_again.filter((square) => square !== mark);
        board.miss_turn = board.miss_turn.filter((square) => square !== mark);
        if (typeof label === "number") removeLabel(board, label);
      }
    },
    { notice },
  );
}

/** What a field holds but cannot give to the board. @param {Element} field */
function refusalOf(field) {
  if (!(field instanceof HTMLInputElement) || field.validity.valueMissing) return "";
  if (field.validity.stepMismatch) return "Give a whole number.";
  return field.validity.patternMismatch ? sentence(field.title) : field.validationMessage;
}

/** The fields that have words beneath them. @type {Set<Element>} */
const marked = new Set();

/** @param {Element[]} changed Fields that may hold what the board cannot take. */
function markFields(...changed) {
  const errors = state.faults.filter(({ is_error }) => is_error);
  const named = errors.flatMap(({ setting }) => document.getElementById(setting ?? "") ?? []);
  for (const field of new Set([...marked, ...named, ...changed])) {
    const fault = errors.find(({ setting }) => setting === field.id);
    // The engine has not seen a value that the field could not give.
    const isUnseen = field instanceof HTMLInputElement && field.validity.stepMismatch;
    const words = fault && !isUnseen ? sentence(fault.message) : refusalOf(field);
    const label = field.closest("label");
    if (label) showMistake(label, words);
    if (words) marked.add(field);
    else marked.delete(field);
  }
}

export function startFaults() {
  follow(["faults"], listFaults);
  follow(["faults", "square", "setup"], markFields);
  for (const id of ["edit", "house-rules", "quiz-rules"]) {
    part(id).addEventListener("change", ({ target }) => {
      if (target instanceof Element) markFields(target);
    });
  }
}
