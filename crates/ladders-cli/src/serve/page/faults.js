// Shows errors and warnings, each with its cure.

import { action, html, part } from "./dom.js";
import { setLabel, setMark, swapJump } from "./setup.js";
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

/** A part that is off the board cannot be pointed at, so its fault offers to remove it. @param {Fault} fault */
export function removal({ is_error, jump, label, mark }) {
  const offer = (/** @type {() => void} */ act) => [action("Remove it", act, { class: "small" })];
  if (!is_error) return [];
  if (jump) return offer(() => swapJump(jump, undefined));
  if (typeof label === "number") return offer(() => setLabel(label, ""));
  return typeof mark === "number" ? offer(() => setMark(mark, "")) : [];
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
