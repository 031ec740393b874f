// The card of odds: how long a game takes, and who wins it.

import { Chart } from "../chart.js";
import { html, part, renew, set } from "../dom.js";
import { nameOf } from "../setup.js";
import { follow, state } from "../state.js";
import { tokenIcon } from "../token.js";

const chart = new Chart(part("odds-chart"));

function method() {
  if (state.progress === "slow") return "Working…";
  if (!state.odds) return state.progress === "failed" ? "No odds: the engine failed" : "";
  return state.odds.figures?.method ?? "No odds until the fault is mended";
}

function showProgress() {
  const { progress } = state;
  set(part("odds"), { "aria-busy": progress === "asked" || progress === "slow" });
  part("odds").classList.toggle("slow", progress === "slow");
  part("method").textContent = method();
}

function showFigures() {
  const { figures, before, change } = state.odds ?? {};
  part("figures").hidden = !figures;
  part("change").textContent = change ?? "";
  if (!figures) return;
  ["typical", "long", "mean"].forEach((id, index) => {
    part(id).textContent = figures.lengths[index]?.time ?? "Never ends";
    part(`${id}-turns`).textContent = figures.lengths[index]?.turns ?? "";
  });
  chart.show({ figures, name: "Share of games" }, before && { figures: before, name: "Before" });
  const seat = (/** @type {string} */ chance, /** @type {number} */ index) =>
    html("li", {}, tokenIcon(index + 1), `${nameOf(index + 1)} wins `, html("b", {}, chance));
  renew(part("seats"), figures.wins.length > 1 ? figures.wins.map(seat) : []);
}

export function startFigures() {
  follow(["progress", "odds"], showProgress);
  follow(["odds"], showFigures);
}
