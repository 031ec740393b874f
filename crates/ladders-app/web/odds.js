// What follows each edit: the picture, the faults and the figures.

import { Line } from "./api.js";
import { describeSquares, showPicture } from "./board.js";
import { Chart } from "./chart.js";
import { html, part, select } from "./dom.js";
import { markFields, showBoardFaults } from "./faults.js";
import { showSelection } from "./gestures.js";
import { current, follow, gameKey, nameOf } from "./setup.js";
import { counted, duration, number, percent } from "./words.js";

/**
 * Lengths are in turns, and describe the games that finish.
 * @typedef {object} Figures
 * @property {number | null} games How many they rest on, unless they are exact.
 * @property {number} finishing
 * @property {number | null} mean
 * @property {number | null} typical
 * @property {number | null} long
 * @property {number | null} nearly_all
 * @property {number[]} wins
 * @property {[number, number][]} shares
 */

/** @type {Line<{svg: string, figures: Figures | null}>} */
const line = new Line("odds");
const chart = new Chart(part("odds-chart"));
/** The latest game that had figures, and the one before it. @type {{key: string, figures: Figures}[]} */
let games = [];
/** @type {((figures: Figures | null) => void)[]} */
const followers = [];

/** It is called once the picture is up to date. @param {(figures: Figures | null) => void} follower */
export function followOdds(follower) {
  followers.push(follower);
}

async function refresh() {
  part("odds").setAttribute("aria-busy", "true");
  const answer = await line.ask({ setup: current(), heat: select("heat").value || null });
  if (!answer) return;
  if (answer.ok) showPicture(answer.svg);
  describeSquares(answer.faults);
  showSelection();
  showBoardFaults(answer.faults);
  markFields(answer.faults);

  const figures = answer.ok ? answer.figures : null;
  part("odds").classList.toggle("stale", !figures);
  part("method").textContent = method(figures);
  if (figures) {
    const key = gameKey();
    games = [{ key, figures }, ...games.filter((game) => game.key !== key)].slice(0, 2);
    show(figures, games[1]?.figures);
  }
  for (const follower of followers) follower(figures);
  part("odds").setAttribute("aria-busy", "false");
}

/** @param {Figures | null} figures */
function method(figures) {
  if (!figures) return "No odds until the fault is mended";
  const how = figures.games === null ? "Exact" : `Simulated from ${counted(figures.games, "game")}`;
  const finishing = figures.finishing < 1 - 1e-9 ? `; ${percent(figures.finishing)} finish` : "";
  return `${how}, for ${counted(figures.wins.length, "player")}${finishing}`;
}

/**
 * @param {Figures} figures
 * @param {Figures | undefined} before
 */
function show(figures, before) {
  const seconds = current().seconds_per_turn;
  for (const id of /** @type {const} */ (["typical", "long", "mean"])) {
    const turns = figures[id];
    part(id).textContent = turns === null ? "Never ends" : duration(turns * seconds);
    part(`${id}-turns`).textContent = turns === null ? "" : counted(turns, "turn", 2);
  }
  part("change").textContent = before ? change(figures, before, seconds) : "";
  chart.show({ figures, name: "Share of games" }, before && { figures: before, name: "Before" });
  const seat = (/** @type {number} */ chance, /** @type {number} */ index) => {
    const token = html("span", { class: "token", "data-seat": index + 1 });
    return html("li", {}, token, `${nameOf(index + 1)} wins `, html("b", {}, percent(chance)));
  };
  part("seats").replaceChildren(...(figures.wins.length > 1 ? figures.wins.map(seat) : []));
}

/**
 * @param {Figures} now
 * @param {Figures} before
 * @param {number} seconds
 */
function change(now, before, seconds) {
  if (now.mean === null || before.mean === null) return "";
  const turns = now.mean - before.mean;
  if (number(Math.abs(turns), 2) === "0")
    return "Since the game last changed: the same on average.";
  const about = now.games === null && before.games === null ? "" : "about ";
  const amount = `${counted(Math.abs(turns), "turn", 2)} (${duration(Math.abs(turns) * seconds)})`;
  return `Since the game last changed: ${about}${amount} ${turns > 0 ? "longer" : "shorter"} on average.`;
}

export function startOdds() {
  follow(refresh);
  select("heat").addEventListener("change", refresh);
}
