// Shows a failed call on its board, step by step.

import { action, find, parseSvg, part, set, svg } from "../dom.js";
import { ask } from "./course.js";
import { nameOf } from "./settings.js";

/** @import { Answer } from "../api.js" */

/**
 * @typedef {object} Step
 * @property {string} words What should happen.
 * @property {number} from
 * @property {number[]} by
 * @property {number} right
 * @property {number | null} yours
 * @property {string | null} fault
 */

const overlay = find("overlay", SVGSVGElement);
/** @type {Step[]} */
let steps = [];
let shown = 0;

/** @param {{test: string}[]} calls */
export async function showCalls(calls) {
  const choice = (/** @type {{test: string}} */ call) =>
    action(nameOf(call.test), () => showCall(call), { class: "small", "data-test": call.test });
  part("traced").replaceChildren(...calls.map(choice));
  if (calls.length) await showCall(calls[0]);
}

/** @param {{test: string}} call */
async function showCall(call) {
  /** @type {Answer<{svg: string, steps: Step[]}>} */
  const traced = await ask("trace", { call });
  if (!traced.ok || part("result").hidden) return;
  for (const choice of part("traced").children) {
    set(choice, { "aria-pressed": choice.getAttribute("data-test") === call.test });
  }
  const drawn = parseSvg(traced.svg);
  part("picture").replaceChildren(drawn);
  set(overlay, { viewBox: drawn.getAttribute("viewBox") ?? "" });
  steps = traced.steps;
  part("trace").hidden = false;
  showStep(
    Math.max(
      0,
      steps.findIndex(({ fault }) => fault),
    ),
  );
}

/** @param {number} index */
function showStep(index) {
  shown = Math.max(0, Math.min(index, steps.length - 1));
  const step = steps.at(shown);
  set(part("back"), { "aria-disabled": shown === 0 });
  set(part("forward"), { "aria-disabled": shown >= steps.length - 1 });
  part("step").textContent = step ? `Step ${shown + 1} of ${steps.length}` : "";
  part("step-right").textContent = step?.words ?? "There are no rolls, so the token does not move.";
  part("step-wrong").textContent = step?.fault ?? "";
  overlay.replaceChildren();
  if (!step) return;
  const { from, by, right, yours } = step;
  const isWrong = yours !== null && yours !== right;
  overlay.append(
    mark("wrong", "✗", isWrong ? [from, yours] : [], 20),
    mark("right", "✓", [from, ...by, right], -20),
    mark("from", "", from === right ? [] : [from], -20),
  );
}

/**
 * A token on the last of some squares, with the way that it came.
 * @param {string} kind
 * @param {string} sign
 * @param {number[]} squares
 * @param {number} shift Along a diagonal, so that two marks fit on one square, and two ways beside each other.
 */
function mark(kind, sign, squares, shift) {
  const points = [];
  for (const square of squares) {
    const tile = part("picture").querySelector(`rect[data-square="${square}"]`);
    // The words tell of a square that is off the board.
    if (!(tile instanceof SVGRectElement)) return "";
    points.push([tile.x.baseVal.value + 52 + shift, tile.y.baseVal.value + 54 - shift]);
  }
  const [x, y] = points.at(-1) ?? [];
  if (!points.length) return "";
  const way = svg("polyline", { points: points.join(" ") });
  return svg(
    "g",
    { class: kind, "data-on": `${squares.at(-1)}` },
    way,
    svg("circle", { cx: x, cy: y, r: sign ? 20 : 9 }),
    svg("text", { x, y }, sign),
  );
}

export function startTrace() {
  part("back").addEventListener("click", () => showStep(shown - 1));
  part("forward").addEventListener("click", () => showStep(shown + 1));
}
