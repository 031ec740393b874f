// The card with a question, or with the words of the square that a token came to. It is large enough to
// be read across a room.

import { action, html, part, set } from "../dom.js";
import { follow, state } from "../state.js";
import { isAtRest, isOver, answer as judge } from "./game.js";

/** @import { Position, ShownCard } from "./game.js" */

const LARGEST_EM = 2.8;
const SMALLEST_EM = 0.8;
/** On a phone, more than this takes room from the board. */
const LONG_LETTERS = 130;

/** The choice that was pressed, and at which step of the game. @type {{step: number, index: number} | undefined} */
let pressed;

/**
 * @param {Position} position
 * @returns {ShownCard[]}
 */
export function cardsToRead({ move, card }) {
  if (card) return [card];
  const { labels, answers } = state.setup.board;
  const labelled = move?.visited.filter((square) => labels[square]?.trim()) ?? [];
  const words = { choices: [], right: [] };
  return labelled.map((square) => ({
    ...words,
    square,
    text: labels[square].trim(),
    answer: answers?.[square],
  }));
}

/** Whether the open question is judged by pressing one of its choices. @param {Position | null} position */
export function hasRightChoice(position) {
  return Boolean(position?.card?.right.includes(true));
}

function canChoose() {
  return isAtRest() && state.position?.question !== null && hasRightChoice(state.position);
}

/** A button that is truly disabled would drop the keyboard's focus. */
function enableChoices() {
  for (const button of part("card").querySelectorAll(".options button")) {
    set(button, { "aria-disabled": !canChoose() });
  }
}

/**
 * @param {ShownCard} card
 * @param {Position} position
 */
function choiceButtons({ choices, right }, { question, step }) {
  const isOpen = question !== null;
  const button = (/** @type {string} */ words, /** @type {number} */ index) => {
    const press = () => {
      if (!canChoose()) return;
      pressed = { step, index };
      part("turn").focus({ preventScroll: true });
      judge(right[index]);
    };
    const wasPressed = pressed?.step === step && pressed.index === index;
    const [verdict, sign] = right[index]
      ? ["right", "✓ "]
      : wasPressed
        ? ["wrong", "✗ "]
        : ["", ""];
    const about = { dir: "auto", class: isOpen ? "" : verdict };
    return action(isOpen ? words : sign + words, press, about);
  };
  return html("div", { class: "options" }, ...choices.map(button));
}

/**
 * @param {ShownCard} card
 * @param {Position} position
 */
function entry(card, position) {
  const { square, number, text, choices, answer } = card;
  const isLong = choices.length || text.length + (answer?.length ?? 0) > LONG_LETTERS;
  const name = number ? `Card ${number}` : `Square ${square}`;
  const title = html("h2", {}, position.uses_signs ? `${number ?? square}` : name);
  const heading = html("div", { class: "heading" }, title);
  const whole = html(
    "div",
    {},
    heading,
    html("p", { dir: "auto", class: isLong ? "long" : "" }, text),
  );
  if (choices.length) return set(whole, {}, choiceButtons(card, position));
  if (!answer) return whole;
  const shown = html("p", { class: "answer", dir: "auto", tabindex: -1 }, answer);
  // Once a question has been judged, its answer is no secret.
  if (position.card && position.question === null) return set(whole, {}, shown);
  const reveal = action(position.words.show_answer, () => {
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
  const { position, moving, setup } = state;
  // The right choice shows at once, while the token acts on it.
  const isShown = moving ? moving.question !== null : !isOver();
  const cards =
    position && isShown ? cardsToRead(position).map((card) => entry(card, position)) : [];
  if (position?.question !== null) pressed = undefined;
  part("card").replaceChildren(...cards);
  // On a board with labels its place is kept, so that the board does not change size at each move.
  const hasWords = Object.keys(setup.board.labels).length > 0 || Boolean(position?.deck);
  part("card").hidden = !cards.length && (!hasWords || (isOver() && !moving));
  fitText();
}

export function startCard() {
  follow(["position", "moving"], showCard);
  follow(["position", "moving", "isHeld"], enableChoices);
  new ResizeObserver(fitText).observe(part("card"));
}
