// Shows errors and warnings, each with its cure.

import { action, html, part } from "./dom.js";
import { edit, removeLabel } from "./setup.js";
import { sentence } from "./words.js";

/** @import { Fault } from "./api.js" */

const MOST_SHOWN = 5;

/**
 * @param {string} id Where.
 * @param {Fault[]} faults
 * @param {(fault: Fault) => Node[]} buttons
 */
export function showFaults(id, faults, buttons = () => []) {
  const shown = faults.slice(0, MOST_SHOWN).map((fault) => {
    const { is_error, message, cure, place, excerpt } = fault;
    const cause = html("b", {}, sentence(message));
    const words = html("p", {}, place ? `${place}: ` : "", cause, cure ? ` ${sentence(cure)}` : "");
    const item = html("div", { class: is_error ? "error" : "warning" }, words, ...buttons(fault));
    if (excerpt) item.append(html("pre", {}, excerpt[0], html("mark", {}, excerpt[1]), excerpt[2]));
    return item;
  });
  const more = faults.length - shown.length;
  part(id).replaceChildren(...shown, ...(more ? [html("div", {}, `And ${more} more.`)] : []));
}

/** A part that is off the board cannot be pointed at, so its fault offers to remove it. @param {Fault[]} faults */
export function showBoardFaults(faults) {
  const removable = faults.filter(
    ({ is_error, jump, label, mark }) => is_error && (jump ?? label ?? mark ?? null) !== null,
  );
  const offer = (/** @type {string} */ words, /** @type {Fault[]} */ parts) =>
    action(words, () => remove(parts), { class: "small" });
  showFaults("faults", faults, (fault) =>
    removable.includes(fault) ? [offer("Remove it", [fault])] : [],
  );
  if (removable.length > 1)
    part("faults").prepend(offer(`Remove these ${removable.length} parts`, removable));
}

/** @param {Fault[]} faults */
function remove(faults) {
  edit(({ board }) => {
    for (const { jump, label, mark } of faults) {
      board.jumps = board.jumps.filter((other) => `${other}` !== `${jump}`);
      board.roll_again = board.roll_again.filter((square) => square !== mark);
      board.miss_turn = board.miss_turn.filter((square) => square !== mark);
      if (typeof label === "number") removeLabel(board, label);
    }
  });
}

/** Puts each error of a setting beneath its field. @param {Fault[]} faults */
export function markFields(faults) {
  for (const label of part("settings").querySelectorAll("label")) {
    const field = label.control;
    const fault = faults.find(({ is_error, setting }) => is_error && setting === field?.id);
    label.querySelector(".mistake")?.remove();
    field?.setAttribute("aria-invalid", `${Boolean(fault)}`);
    if (fault)
      label.append(
        html("span", { class: "mistake", "aria-hidden": true }, sentence(fault.message)),
      );
  }
}
