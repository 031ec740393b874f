// What the table needs to know at a glance: who rolled what, whose turn it is, and how everybody stands.

import { announce, html, part, set } from "../dom.js";
import { follow, state } from "../state.js";
import { tokenIcon } from "../token.js";
import { counted, sentence } from "../words.js";
import { cardsToRead } from "./card.js";
import { die } from "./die.js";
import { gameInPlay } from "./game.js";

/** @import { Position } from "./game.js" */

/** With more letters than this, whose turn it is takes smaller type. */
const LONG_TURN = 22;

/** @param {Position} position */
function happenings({ move, step, steps, uses_signs }) {
  if (uses_signs) return move?.clauses ?? [];
  const wayBack = state.game?.replaced?.step === step ? ["Undo brings back the game before"] : [];
  const opening = steps ? `${counted(steps, "roll")} to replay` : "a new game";
  return [...(move?.clauses ?? [opening]), ...wayBack].map(sentence);
}

/** @param {Position} position */
function showEntered({ player, dice, names, uses_signs }) {
  const faces = Array.from({ length: dice }, (_, index) => `${state.entered[index] ?? "?"}`);
  part("dice-shown").replaceChildren(...faces.map(die));
  set(part("last"), { "data-seat": player });
  part("happened").textContent =
    `${names[player - 1]} ${uses_signs ? "🎲" : "is entering a roll"}…`;
}

function showLastRoll() {
  const { position, moving, entered } = state;
  if (position && entered.length) return showEntered(position);
  const move = position?.move;
  part("dice-shown").replaceChildren(...(move?.dice.split("+") ?? ["?"]).map(die));
  set(part("last"), {
    "data-seat": move?.player ?? 0,
    "data-moving": Boolean(moving),
    "data-answered": typeof moving?.question === "number",
  });
  // Where the token ends up is not given away while it is on its way.
  const verb = position?.uses_signs ? "🎲" : "rolled";
  const rolled = move && moving && [`${moving.names[move.player - 1]} ${verb} ${move.dice}…`];
  const [first = "", ...rest] = rolled || (position ? happenings(position) : []);
  part("happened").replaceChildren(html("b", {}, first), ` ${rest.join(" ")}`);
}

function showTurn() {
  const shown = state.moving ?? state.position;
  const seat = shown ? (shown.winner ?? shown.player) : 0;
  set(part("next"), { "data-seat": seat });
  part("game").classList.toggle("won", Boolean(shown?.winner || shown?.is_time_up));
  part("turn-token").replaceChildren(seat ? tokenIcon(seat) : "");
  const words = shown?.turn ?? "";
  part("turn").textContent = words;
  part("turn").classList.toggle("long", words.length > LONG_TURN);
}

function showRacers() {
  const shown = state.moving ?? state.position;
  const { squares = [], chances = [], percents = [], player, winner, margin } = shown ?? {};
  const racer = (/** @type {number} */ square, /** @type {number} */ index) => {
    const seat = index + 1;
    const row = html("li", { "data-seat": seat, "aria-current": seat === (winner ?? player) });
    const name = html("span", { class: "name" }, shown?.names[index] ?? "");
    const place = html(
      "span",
      { class: "place" },
      `${shown?.uses_signs ? "" : "Square "}${square}`,
    );
    row.append(tokenIcon(seat), name, place);
    if (squares.length === 1 || shown?.is_time_up) return row;
    row.append(html("b", {}, percents[index]));
    row.style.setProperty("--chance", `${100 * chances[index]}%`);
    return row;
  };
  part("racers").replaceChildren(...squares.map(racer));
  const note = `Percentages are chances to win${margin ? `, ${margin}` : ""}.`;
  const hasNote = squares.length > 1 && !shown?.uses_signs && !shown?.is_time_up;
  part("chances-note").textContent = hasNote ? note : "";
  part("racers").classList.toggle("rough", Boolean(margin));
}

/** A screen reader hears each move once, whole, and then whose turn it is. */
function announceMove() {
  const { position, moving, view } = state;
  if (!position || moving || view !== "play" || !gameInPlay()) return;
  const read = cardsToRead(position).flatMap(({ square, number, text, choices }) => [
    number || position.uses_signs ? text : `Square ${square} says: ${text}`,
    ...choices,
  ]);
  announce([...happenings(position), ...read, position.turn].join("\n"));
}

export function startTable() {
  for (const view of [showLastRoll, showTurn, showRacers, announceMove]) {
    follow(["position", "moving"], view);
  }
  follow(["entered"], showLastRoll);
}
