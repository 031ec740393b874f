// What follows each edit: the picture, the faults and the figures.

import { Line } from "./api.js";
import { describeSquares, showPicture } from "./board.js";
import { Chart } from "./chart.js";
import { action, html, part, select } from "./dom.js";
import { markFields, showBoardFaults } from "./faults.js";
import { showSelection } from "./gestures.js";
import { current, follow, gameKey, nameOf } from "./setup.js";

/**
 * Lengths are in turns, and describe the games that finish.
 * @typedef {object} Figures
 * @property {number | null} games How many they rest on, unless they are exact.
 * @property {number | null} mean
 * @property {string} method
 * @property {({time: string, turns: string} | null)[]} lengths A typical game, a long one, and the mean.
 * @property {string[]} wins
 * @property {number | null} nearly_all The length at which a chart may end.
 * @property {number} bar_width
 * @property {number[]} bars Each one's share of all games.
 */

/** @type {Line<{figures: Figures | null, change: string | null}>} */
const oddsLine = new Line("odds");
/** @type {Line<{svg: string}>} */
const pictureLine = new Line("picture");
const chart = new Chart(part("odds-chart"));
/** The latest game that had figures, and the one before it. @type {{key: string, figures: Figures}[]} */
let games = [];
/** @type {((figures: Figures | null) => void)[]} */
const followers = [];

/** It is called once the picture is up to date. @param {(figures: Figures | null) => void} follower */
export function followOdds(follower) {
  followers.push(follower);
}

/** The odds and the picture are asked for apart, so that neither waits for the other. */
async function refresh() {
  part("odds").setAttribute("aria-busy", "true");
  const [odds, picture] = await Promise.all([refreshFigures(), refreshPicture()]);
  if (!odds || !picture) return;
  // What stops the odds is also what stops the picture's footer, and is told once.
  const isTold = odds.faults.some(({ is_error }) => is_error);
  const faults = [
    ...odds.faults,
    ...picture.faults.filter(({ is_error }) => !(is_error && isTold)),
  ];
  describeSquares(faults);
  showSelection();
  showBoardFaults(faults);
  markFields(faults);
  if (!odds.ok || !picture.ok)
    part("faults").append(action("Try again", refresh, { class: "small" }));
  for (const follower of followers) follower(odds.ok ? odds.figures : null);
  part("odds").setAttribute("aria-busy", "false");
}

async function refreshPicture() {
  const answer = await pictureLine.ask({ setup: current(), heat: select("heat").value || null });
  if (answer?.ok) showPicture(answer.svg);
  return answer;
}

async function refreshFigures() {
  const key = gameKey();
  const before = games.find((game) => game.key !== key);
  const earlier = before && { mean: before.figures.mean, games: before.figures.games };
  const answer = await oddsLine.ask({ setup: current(), earlier });
  if (!answer) return null;
  const figures = answer.ok ? answer.figures : null;
  part("odds").classList.toggle("stale", !figures);
  part("method").textContent = figures?.method ?? "No odds until the fault is mended";
  part("change").textContent = (answer.ok && answer.change) || "";
  if (figures) {
    games = before ? [{ key, figures }, before] : [{ key, figures }];
    show(figures, before?.figures);
  }
  return answer;
}

/**
 * @param {Figures} figures
 * @param {Figures | undefined} before
 */
function show(figures, before) {
  ["typical", "long", "mean"].forEach((id, index) => {
    part(id).textContent = figures.lengths[index]?.time ?? "Never ends";
    part(`${id}-turns`).textContent = figures.lengths[index]?.turns ?? "";
  });
  chart.show({ figures, name: "Share of games" }, before && { figures: before, name: "Before" });
  const seat = (/** @type {string} */ chance, /** @type {number} */ index) => {
    const token = html("span", { class: "token", "data-seat": index + 1 });
    return html("li", {}, token, `${nameOf(index + 1)} wins `, html("b", {}, chance));
  };
  part("seats").replaceChildren(...(figures.wins.length > 1 ? figures.wins.map(seat) : []));
}

export function startOdds() {
  follow(refresh);
  select("heat").addEventListener("change", refresh);
}
