// The Simulate view: more and more games, beside the exact curve.

import { Line } from "./api.js";
import { Chart } from "./chart.js";
import { action, find, html, input, part } from "./dom.js";
import { showFaults } from "./faults.js";
import { RunningMean } from "./running.js";
import { nameOf, seats } from "./setup.js";
import { follow, state } from "./state.js";
import { tokenIcon } from "./token.js";
import { counted, number } from "./words.js";

/** @import { Figures } from "./odds.js" */
/** @typedef {{figures: Figures, running: import("./running.js").Mark[], interval: string, seed: number}} Simulation */

const COUNTS = [10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8];
const MOST_ROWS = COUNTS.length;
/** Long enough for a class to take in each picture. */
const PAUSE = 900;

/** @type {Line<Simulation>} */
const line = new Line("simulate", find("simulate-progress", HTMLProgressElement));
const chart = new Chart(part("simulate-chart"));
const runningMean = new RunningMean(part("running-mean"));
const runs = find("runs", HTMLTableElement);
/** The game that the runs are of. @type {string | undefined} */
let key;
/** Each seat's share of the wins in the latest run. @type {string[]} */
let wins = [];
let pause = 0;

/** The odds set the chart's scale, even if they are simulated, so that only the bars move. */
const scale = () => state.odds?.figures ?? undefined;
const exact = () => (scale()?.games === null ? scale() : undefined);

/** @param {import("./chart.js").Series} [bars] */
function showChart(bars) {
  const figures = exact();
  chart.show(bars, figures && { figures, name: "Exact chances" }, scale());
}

function showPlayers() {
  const player = (/** @type {number} */ seat) => {
    const item = html("li", {}, tokenIcon(seat), nameOf(seat));
    const chance = exact()?.wins[seat - 1];
    if (wins.length > 1) item.append(" won ", html("b", {}, wins[seat - 1]));
    if (wins.length > 1 && chance) item.append(` (exact ${chance})`);
    return item;
  };
  part("simulate-title").textContent = `Play many games for ${counted(seats().length, "player")}`;
  part("simulate-seats").replaceChildren(...seats().map(player));
}

/** @param {number} [games] The number that is being played. */
function showBusy(games) {
  part("climb").textContent = games ? "Stop" : "Watch it converge";
  part("simulate").setAttribute("aria-busy", `${Boolean(games)}`);
}

function stopSimulating() {
  if (part("simulate").getAttribute("aria-busy") === "true")
    part("simulated").textContent = "Stopped.";
  clearTimeout(pause);
  line.hangUp();
  showBusy();
}

const typedSeed = () => (input("seed").value ? { seed: input("seed").valueAsNumber } : {});

/**
 * @param {number} games
 * @param {boolean} goesOn To ten times as many, and so on.
 * @param {{seed?: number}} seed To go on with the same one is to add to the same games.
 */
async function run(games, goesOn, seed = typedSeed()) {
  if (!input("seed").reportValidity()) return stopSimulating();
  clearTimeout(pause);
  showBusy(games);
  part("simulated").textContent = `Playing ${counted(games, "game")}…`;
  [...part("counts").children].forEach((choice, index) => {
    choice.setAttribute("aria-pressed", `${COUNTS[index] === games}`);
  });
  const answer = await line.ask({ setup: state.setup, games, axis: scale()?.nearly_all, ...seed });
  if (!answer) return;
  showFaults("simulate-faults", answer.faults);
  part("simulated").textContent = "";
  if (answer.ok) show(answer, games);
  const next = COUNTS[COUNTS.indexOf(games) + 1];
  if (goesOn && next && answer.ok && answer.figures.games === games) {
    pause = window.setTimeout(() => run(next, true, { seed: answer.seed }), PAUSE);
  } else {
    showBusy();
  }
}

/**
 * @param {Simulation} answer
 * @param {number} asked
 */
function show({ figures, running, interval, seed }, asked) {
  const games = figures.games ?? 0;
  const { mean } = figures;
  showChart({ figures, name: counted(games, "game") });
  wins = figures.wins;
  showPlayers();
  const cut = games < asked ? `The page stopped after ${counted(games, "game")}. ` : "";
  const found =
    mean === null ? "No game finished." : `They took ${mean.toFixed(4)} turns on average.`;
  part("simulated").textContent = `${cut}${found} ${exactWords()}`;
  part("interval").textContent = interval;
  const truth = exact()?.mean;
  runningMean.show(running, truth);
  const off = mean !== null && truth ? Math.abs(mean - truth).toFixed(4) : "–";
  const texts = [number(games), mean?.toFixed(4) ?? "–", off, `${seed}`];
  const cells = texts.map((text) => html("td", {}, text));
  const rows = [...runs.tBodies[0].rows, html("tr", {}, ...cells)];
  runs.tBodies[0].replaceChildren(...rows.slice(-MOST_ROWS));
  runs.hidden = false;
}

function exactWords() {
  const mean = exact()?.mean;
  if (mean === undefined) return "The solver has no exact curve for this game.";
  return mean === null ? "" : `The exact mean is ${mean.toFixed(4)}.`;
}

/** Runs are kept for as long as the game stays the same. */
function followGame() {
  const next = state.odds?.figures ? state.odds.key : undefined;
  if (next && next === key) return showPlayers();
  key = next;
  wins = [];
  stopSimulating();
  showChart();
  runningMean.show([]);
  part("interval").textContent = "";
  showPlayers();
  showFaults("simulate-faults", []);
  part("simulated").textContent = `Choose a number of games. ${exactWords()}`;
  for (const choice of part("counts").children) choice.setAttribute("aria-pressed", "false");
  runs.tBodies[0].replaceChildren();
  runs.hidden = true;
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
  follow(["odds"], followGame);
  follow(["view"], () => state.view === "simulate" || stopSimulating());
}
