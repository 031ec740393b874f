// The Simulate view: more and more games, beside the exact curve.

import { Line } from "./api.js";
import { Chart } from "./chart.js";
import { action, find, html, input, part } from "./dom.js";
import { showFaults } from "./faults.js";
import { followOdds } from "./odds.js";
import { current, gameKey } from "./setup.js";
import { counted, number } from "./words.js";

/** @import { Figures } from "./odds.js" */

const COUNTS = [10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8];
const MOST_ROWS = COUNTS.length;
/** Long enough for a class to take in each picture. */
const PAUSE = 900;

/** @type {Line<{figures: Figures, seed: number}>} */
const line = new Line("simulate", find("simulate-progress", HTMLProgressElement));
const chart = new Chart(part("simulate-chart"));
const runs = find("runs", HTMLTableElement);
/** @type {Figures | undefined} */
let exact;
let key = "";
let pause = 0;

const curve = () => exact && { figures: exact, name: "Exact chances" };

/** @param {number} [games] The number that is being played. */
function showBusy(games) {
  part("climb").textContent = games ? "Stop" : "Watch it converge";
  part("simulate").setAttribute("aria-busy", `${Boolean(games)}`);
}

export function stopSimulating() {
  if (part("simulate").getAttribute("aria-busy") === "true")
    part("simulated").textContent = "Stopped.";
  clearTimeout(pause);
  line.hangUp();
  showBusy();
}

/**
 * @param {number} games
 * @param {boolean} goesOn To ten times as many, and so on.
 */
async function run(games, goesOn) {
  if (!input("seed").reportValidity()) return stopSimulating();
  const seed = input("seed").value ? { seed: input("seed").valueAsNumber } : {};
  clearTimeout(pause);
  showBusy(games);
  part("simulated").textContent = `Playing ${counted(games, "game")}…`;
  [...part("counts").children].forEach((choice, index) => {
    choice.setAttribute("aria-pressed", `${COUNTS[index] === games}`);
  });
  // The axis stays that of the exact curve, so that only the bars move.
  const answer = await line.ask({ setup: current(), games, axis: exact?.nearly_all, ...seed });
  if (!answer) return;
  showFaults("simulate-faults", answer.faults);
  part("simulated").textContent = "";
  if (answer.ok) show(answer, games);
  const next = COUNTS[COUNTS.indexOf(games) + 1];
  if (goesOn && next && answer.ok && answer.figures.games === games) {
    pause = window.setTimeout(() => run(next, true), PAUSE);
  } else {
    showBusy();
  }
}

/**
 * @param {{figures: Figures, seed: number}} answer
 * @param {number} asked
 */
function show({ figures, seed }, asked) {
  const games = figures.games ?? 0;
  const { mean } = figures;
  chart.show({ figures, name: counted(games, "game") }, curve());
  const cut = games < asked ? `The page stopped after ${counted(games, "game")}. ` : "";
  const found =
    mean === null ? "No game finished." : `They took ${mean.toFixed(4)} turns on average.`;
  part("simulated").textContent = `${cut}${found} ${exactWords()}`;
  const off = mean !== null && exact?.mean ? Math.abs(mean - exact.mean).toFixed(4) : "–";
  const texts = [number(games), mean?.toFixed(4) ?? "–", off, `${seed}`];
  const cells = texts.map((text) => html("td", {}, text));
  const rows = [...runs.tBodies[0].rows, html("tr", {}, ...cells)];
  runs.tBodies[0].replaceChildren(...rows.slice(-MOST_ROWS));
  runs.hidden = false;
}

function exactWords() {
  if (!exact) return "The solver has no exact curve for this game.";
  return exact.mean === null ? "" : `The exact mean is ${exact.mean.toFixed(4)}.`;
}

export function startSimulate() {
  const words = (/** @type {number} */ games) =>
    games < 1e6 ? number(games) : `${games / 1e6} million`;
  const choice = (/** @type {number} */ games) =>
    action(words(games), () => run(games, false), { "aria-pressed": false });
  part("counts").replaceChildren(...COUNTS.map(choice));
  part("climb").addEventListener("click", () => {
    if (part("simulate").getAttribute("aria-busy") === "true") stopSimulating();
    else run(COUNTS[0], true);
  });
  followOdds((figures) => {
    if (key === gameKey() && figures) return;
    key = figures ? gameKey() : "";
    exact = figures?.games === null ? figures : undefined;
    stopSimulating();
    chart.show(undefined, curve());
    showFaults("simulate-faults", []);
    part("simulated").textContent = `Choose a number of games. ${exactWords()}`;
    for (const choice of part("counts").children) choice.setAttribute("aria-pressed", "false");
    runs.tBodies[0].replaceChildren();
    runs.hidden = true;
  });
}
