// The chart at the end of a game: how the chances swung or, for a lone player, the way still to go.

import { Line } from "../api.js";
import { Canvas } from "../canvas.js";
import { find, part, set, svg } from "../dom.js";
import { showFaults } from "../faults.js";
import { nameOf } from "../setup.js";
import { follow, state } from "../state.js";
import { counted, number } from "../words.js";

/** @import { Size } from "../canvas.js" */
/** @typedef {{step: number, chances: number[], turns_to_go: number | null}} Standing */

/** @type {Line<{points: Standing[]}>} */
const line = new Line("swings", find("swings-progress", HTMLProgressElement));
const canvas = new Canvas(part("swings-chart"), draw);
/** @type {Standing[]} */
let points = [];

/** @param {Size} size */
function draw({ width, height, em }) {
  const last = points.at(-1);
  if (!last) return [];
  const isSolo = last.chances.length === 1;
  const valuesOf = (/** @type {Standing} */ point) =>
    isSolo ? [point.turns_to_go ?? 0] : point.chances;
  const highest = isSolo ? Math.ceil(Math.max(1, ...points.flatMap(valuesOf))) : 1;
  const left = 2.6 * em;
  const top = 0.5 * em;
  const bottom = height - 1.2 * em;
  const x = (/** @type {number} */ step) => left + ((width - left - 4) * step) / last.step;
  const y = (/** @type {number} */ value) => bottom - ((bottom - top) * value) / highest;

  const grid = [0, highest / 2, highest].flatMap((value) => {
    const place = { x: left - 0.4 * em, y: y(value) + 0.3 * em, "text-anchor": "end" };
    const words = isSolo ? number(value, 1) : `${100 * value}%`;
    return [
      svg("line", { x1: left, x2: width, y1: y(value), y2: y(value) }),
      svg("text", place, words),
    ];
  });
  const curves = last.chances.map((_, index) => {
    const corners = points.map((point) => `${x(point.step)},${y(valuesOf(point)[index])}`);
    const kind = index + 1 === state.position?.winner ? "swing winner" : "swing";
    return svg("polyline", { class: kind, "data-seat": index + 1, points: corners.join(" ") });
  });
  const usesSigns = state.position?.uses_signs;
  const start = svg("text", { x: left, y: height - 2 }, usesSigns ? "0" : "start");
  const rolls = usesSigns ? `🎲 ${last.step}` : counted(last.step, "roll");
  const end = svg("text", { x: width, y: height - 2, "text-anchor": "end" }, rolls);
  return [...grid, ...curves, start, end];
}

/** What the chart shows, in a sentence. @param {number} winner */
function summary(winner) {
  if (points[0].chances.length === 1) return "Turns still to go, on average, after each roll.";
  const lowest = Math.min(...points.map(({ chances }) => chances[winner - 1]));
  const chance = lowest < 0.005 ? "under 1" : `about ${number(100 * lowest)}`;
  return `How the chances swung: ${nameOf(winner)}’s lowest was ${chance}%.`;
}

async function refresh() {
  const { position, moving, setup } = state;
  const winner = moving ? null : position?.winner;
  line.hangUp();
  points = [];
  canvas.redraw();
  part("swings").hidden = !winner;
  part("swings-words").textContent = "How the chances swung";
  part("swings-words").classList.toggle("unseen", Boolean(position?.uses_signs));
  showFaults("swings-faults", []);
  if (!position || !winner) return;
  const answer = await line.ask({ setup, rolls: position.rolls.join(",") });
  if (!answer?.ok) return showFaults("swings-faults", answer?.faults ?? []);
  points = answer.points;
  part("swings-words").textContent = summary(winner);
  set(canvas.picture, { "aria-labelledby": "swings-words" });
  canvas.redraw();
}

export function startSwings() {
  follow(["position", "moving"], refresh);
}
