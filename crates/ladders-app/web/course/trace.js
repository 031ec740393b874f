// Steps through a failing call: the line in the editor, the variables and the token move together.

import { find, html, input, onClick, parseSvg, part, set, svg } from "../dom.js";
import { ask } from "./course.js";
import { lightLine, textOfLine } from "./editor.js";

/** @import { Answer } from "../api.js" */

/**
 * One line that ran, and how things stood after it.
 * @typedef {object} Step
 * @property {number} line
 * @property {Record<string, string>} variables
 * @property {number} letters_printed
 * @property {number} turn How many turns have begun.
 * @property {number | null} yours Where the student's code has the token, if that is known.
 * @property {string} fault
 */
/** @typedef {{steps: Step[], printed: string}} Call It also has what the engine needs for its board. */
/** @typedef {{words: string, way: number[]}} Turn What should happen, and the squares on the way. */

const overlay = find("overlay", SVGSVGElement);
const slider = input("step-slider");
const trace = part("trace");
/** @type {Call | undefined} */
let call;
/** @type {Turn[]} */
let turns = [];

/** Its lines are those of the code that was checked, so it goes when that changes. */
export function forgetTrace() {
  if (!call) return;
  call = undefined;
  trace.hidden = true;
  part("result").append(trace);
  // The editor takes no change while it is telling of one.
  queueMicrotask(() => call || lightLine(0));
}

/**
 * @param {Call} wanted
 * @param {Element} button The trace stands after it.
 * @param {boolean} isAsked Whether that was pressed.
 */
export async function showTrace(wanted, button, isAsked) {
  call = wanted;
  /** @type {Answer<{svg: string, turns: Turn[]}>} */
  const board = await ask("trace", { call });
  if (!board.ok || call !== wanted) return;
  const drawn = parseSvg(board.svg);
  part("picture").replaceChildren(drawn);
  set(overlay, { viewBox: drawn.getAttribute("viewBox") ?? "" });
  turns = board.turns;
  button.after(trace);
  trace.hidden = false;
  slider.max = `${call.steps.length - 1}`;
  showStep(
    Math.max(
      0,
      call.steps.findIndex(({ fault }) => fault),
    ),
  );
  if (isAsked) slider.focus();
}

/** @param {number} wanted */
function showStep(wanted) {
  if (!call) return;
  const { steps, printed } = call;
  const index = Math.max(0, Math.min(wanted, steps.length - 1));
  const { line, variables, letters_printed, turn, yours, fault } = steps[index];
  const place = `Step ${index + 1} of ${steps.length}`;
  slider.value = `${index}`;
  set(slider, { "aria-valuetext": place });
  set(part("back"), { "aria-disabled": index === 0 });
  set(part("forward"), { "aria-disabled": index === steps.length - 1 });
  lightLine(line);

  const isChanged = (/** @type {string} */ name) =>
    variables[name] !== steps[index - 1]?.variables[name];
  const row = (/** @type {string} */ name) =>
    html(
      "tr",
      { class: isChanged(name) ? "changed" : "" },
      html("th", {}, name),
      html("td", {}, variables[name]),
    );
  const names = Object.keys(variables);
  part("variables").replaceChildren(...names.map(row));
  part("step").textContent = `${place}, after line ${line}:`;
  part("step-code").textContent = textOfLine(line).trim();
  part("step-changes").textContent = names
    .filter(isChanged)
    .map((name) => `${name} is ${variables[name]}.`)
    .join(" ");
  part("step-wrong").textContent = fault.replaceAll("`", "");
  part("step-right").textContent = turn
    ? `What should happen in turn ${turn}: ${turns[turn - 1].words}`
    : "";
  const soFar = [...printed].slice(0, letters_printed).join("");
  part("step-printed").textContent = soFar && `Printed so far:\n${soFar}`;

  const way = turns[turn - 1]?.way ?? turns[0]?.way.slice(0, 1) ?? [];
  const isWrong = yours !== null && yours !== way.at(-1);
  overlay.replaceChildren(
    mark("wrong", "✗", isWrong ? [way[0], yours] : [], 20),
    mark("right", turn ? "✓" : "", way, -20),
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
    svg("circle", { cx: x, cy: y, r: 20 }),
    svg("text", { x, y }, sign),
  );
}

export function startTrace() {
  onClick("back", () => showStep(Number(slider.value) - 1));
  onClick("forward", () => showStep(Number(slider.value) + 1));
  slider.addEventListener("input", () => showStep(Number(slider.value)));
}
