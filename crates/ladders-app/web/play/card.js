// The card with the words of the square that a token came to, large enough to be read across a room.

import { action, html, part } from "../dom.js";
import { follow, state } from "../state.js";
import { isOver } from "./game.js";

/** @import { Position } from "./game.js" */

const LARGEST_EM = 2.8;
const SMALLEST_EM = 0.8;
/** On a phone, more than this takes room from the board. */
const LONG_LETTERS = 130;

/** @param {Position} position */
export function wordsToRead({ move, question, own_question }) {
  const { labels, answers } = state.setup.board;
  const labelOf = (/** @type {number} */ square) =>
    labels[square]?.trim() || (square === question ? own_question : "");
  const labelled = move?.visited.filter(labelOf) ?? [];
  return labelled.map((square) => ({ square, label: labelOf(square), answer: answers?.[square] }));
}

/** @param {{square: number, label: string, answer?: string}} words */
function entry({ square, label, answer }) {
  const isLong = label.length + (answer?.length ?? 0) > LONG_LETTERS;
  const heading = html("div", { class: "heading" }, html("h2", {}, `Square ${square}`));
  const whole = html(
    "div",
    {},
    heading,
    html("p", { dir: "auto", class: isLong ? "long" : "" }, label),
  );
  if (!answer) return whole;
  const reveal = action("Show the answer", () => {
    const shown = html("p", { class: "answer", dir: "auto", tabindex: -1 }, answer);
    const hadFocus = document.activeElement === reveal;
    reveal.remove();
    whole.append(shown);
    fitText();
    if (hadFocus) shown.focus();
  });
  heading.append(reveal);
  return whole;
}

/** Sets the words in the largest type in which all of them show. */
function fitText() {
  const card = part("card");
  for (let size = LARGEST_EM; size >= SMALLEST_EM; size *= 0.93) {
    card.style.setProperty("--size", `${size}em`);
    if (card.scrollHeight <= card.clientHeight) return;
  }
}

function showCard() {
  const { position, moving } = state;
  const words = position && !moving && !isOver() ? wordsToRead(position) : [];
  part("card").replaceChildren(...words.map(entry));
  // On a board with labels its place is kept, so that the board does not change size at each move.
  const hasLabels = Object.keys(state.setup.board.labels).length > 0;
  part("card").hidden = !words.length && (!hasLabels || (isOver() && !moving));
  // Once a question has been judged, its answer is no secret.
  const isJudged = position?.move?.events.some(({ kind }) => kind === "answer");
  if (isJudged) part("card").querySelector("button")?.click();
  fitText();
}

export function startCard() {
  follow(["position", "moving"], showCard);
  new ResizeObserver(fitText).observe(part("card"));
}
