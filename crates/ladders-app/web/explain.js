// The Explain view: the way to a small board's mean, with each square's rolls and chances on the board.

import { Line } from "./api.js";
import { overlay, pointOf, squareAt, squares } from "./board.js";
import { action, find, input, parseHtml, part, set, svg } from "./dom.js";
import { showFaults } from "./faults.js";
import { follow, state } from "./state.js";
import { counted, number } from "./words.js";

/** @import { Point } from "./board.js" */

/**
 * @typedef {object} Explanation
 * @property {string} html
 * @property {number[]} states The finish is the last.
 * @property {{roll: string, to: number}[][]} outcomes For each state but the finish.
 * @property {number[][]} after By the number of rolls, the chance of each square.
 */

/** @type {Line<Explanation>} */
const line = new Line("explain");
const arrows = find("arrows", SVGGElement);
const chances = find("chances", SVGGElement);
/** @type {Explanation | undefined} */
let shown;
/** @type {number | undefined} */
let chosen;

async function explain() {
  if (state.view !== "explain") return line.hangUp();
  const answer = await line.ask({ setup: state.setup });
  if (!answer) return;
  shown = answer.ok ? answer : undefined;
  showFaults("explain-faults", answer.faults);
  part("explain-mini").hidden = answer.ok;
  for (const id of ["exploring", "explanation"]) part(id).hidden = !answer.ok;
  part("explanation").replaceChildren(...parseHtml(shown?.html ?? "").children);
  const choice = (/** @type {number} */ square) =>
    action(`${square}`, () => choose(square), { class: "small", value: square });
  const rolling = shown?.states.slice(0, -1) ?? [];
  part("states").replaceChildren(...rolling.map(choice));
  choose(rolling.find((square) => square === chosen) ?? rolling[0]);
  showChances();
}

/** Lights the rows that are headed by the square, alone or in a group. @param {number | undefined} square */
function choose(square) {
  chosen = square;
  for (const choice of part("states").children) {
    set(choice, { "aria-pressed": choice.getAttribute("value") === `${square}` });
  }
  const rows = [...part("explanation").querySelectorAll("tr")];
  const lit = rows.filter((row) => row.cells[0].textContent.split(", ").includes(`${square}`));
  for (const row of rows) row.classList.toggle("lit", lit.includes(row));
  const equation = lit.map((row) => row.cells[1].textContent).find((text) => text.includes("="));
  part("equation").textContent = equation ?? "";
  showArrows();
}

/** One arrow for each square that a roll leads to, with those rolls beside it. */
function showArrows() {
  const outcomes = shown?.outcomes[shown.states.indexOf(chosen ?? -1)] ?? [];
  const from = squares.get(chosen ?? -1)?.middle;
  const shapes = [...new Set(outcomes.map(({ to }) => to))].flatMap((square) => {
    const rolls = outcomes.filter(({ to }) => to === square).map(({ roll }) => roll.split(",")[0]);
    const to = squares.get(square)?.middle;
    return from && to ? [arrow(from, to, [...new Set(rolls)].join(", "))] : [];
  });
  arrows.replaceChildren(...shapes);
}

/**
 * It curves, so that those along one row stay apart. One that stays on its square is a loop.
 * @param {Point} from
 * @param {Point} to
 * @param {string} words
 */
function arrow(from, to, words) {
  const bend = {
    x: (from.x + to.x) / 2 + (to.y - from.y) / 4,
    y: (from.y + to.y) / 2 - (to.x - from.x) / 4,
  };
  const way = from === to ? "c-55,-5 -5,-55 0,-8" : `Q${bend.x},${bend.y} ${to.x},${to.y}`;
  return svg(
    "g",
    {},
    svg("path", { d: `M${from.x},${from.y}${way}`, "marker-end": "url(#arrowhead)" }),
    svg("text", { x: to.x + 45, y: to.y - 31 }, `roll ${words}`),
  );
}

function showChances() {
  const rolls = input("after").valueAsNumber;
  const after = shown?.after[rolls] ?? [];
  const percent = (/** @type {number} */ chance) =>
    chance > 0 && chance < 0.0005 ? "<0.1%" : `${number(100 * chance, 1)}%`;
  const shapes = [];
  const said = [];
  for (const [square, { middle }] of squares) {
    if (!after[square]) continue;
    // A disc's area is its chance.
    shapes.push(svg("circle", { cx: middle.x, cy: middle.y, r: 46 * Math.sqrt(after[square]) }));
    shapes.push(svg("text", { x: middle.x, y: middle.y + 20 }, percent(after[square])));
    said.push(`${percent(after[square])} on ${square}`);
  }
  chances.replaceChildren(...shapes);
  const words = `Where the token is after ${counted(rolls, "roll")}`;
  part("after-words").textContent = words;
  set(input("after"), { "aria-valuetext": `${words}: ${said.join(", ")}` });
}

export function startExplain() {
  follow(["view", "setup"], explain);
  follow(["picture"], showArrows);
  follow(["picture"], showChances);
  input("after").addEventListener("input", showChances);
  overlay.addEventListener("click", (event) => {
    const square = squareAt(pointOf(event));
    if (state.view === "explain" && shown?.states.slice(0, -1).includes(square ?? -1))
      choose(square);
  });
}
