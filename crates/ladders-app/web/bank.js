// The bank of questions in the Design view, and the table of what the engine understood of it.

import { Line } from "./api.js";
import { fill, find, html, input, isForThePage, onClick, part, select, textarea } from "./dom.js";
import { showFaults } from "./faults.js";
import { encoded, pastedText } from "./reading.js";
import { edit, FIRST_PLAYERS } from "./setup.js";
import { follow, state, update } from "./state.js";
import { counted } from "./words.js";

/** @import { Answer } from "./api.js" */
/** @import { Mend } from "./reading.js" */
/** @import { Board, Card } from "./setup.js" */
/** @import { State } from "./state.js" */

/** Cards, and the quiz and the pace that suit a deck. @typedef {{questions: Card[], quiz: string[], seconds_per_turn: number}} Bank */

/** Reading waits for a pause in the typing. */
const PAUSE_MS = 300;

/** @type {Line<Bank>} */
const line = new Line("questions");
let timer = 0;
/** What the last faulty file put in the box. */
let toMend = "";

/** @param {State["wishes"]} more */
export function wish(more) {
  update({ wishes: { ...state.wishes, ...more } });
}

/** Reads what is given, and tells whether a design can go on. */
export async function readBank() {
  clearTimeout(timer);
  const typed = textarea("questions").value;
  const file = input("question-file").files?.[0] ?? (typed.trim() && pastedText(typed));
  if (!file) {
    line.hangUp();
    update({ bank: null });
    return true;
  }
  const given = await encoded([file]);
  /** @type {(Answer<Bank> & {mend?: Mend}) | null} */
  const bank = given.ok ? await line.ask({ file: given.files[0] }) : given;
  if (!bank) return false;
  update({ bank });
  // The text of a faulty file comes into the box, to be mended, unless that would replace typed questions.
  if (bank.mend && input("question-file").value && (!typed.trim() || typed === toMend)) {
    input("question-file").value = "";
    fill(textarea("questions"), bank.mend.text);
    toMend = textarea("questions").value;
    wish({ questions: bank.mend.text });
  }
  return bank.ok;
}

/** The board with the bank as its deck. That makes it a quiz, unless the teacher said where to ask. @param {Board} board */
export function withBank(board) {
  const { bank, wishes } = state;
  if (!bank?.ok) return board;
  const isChosen = wishes["wish-quiz"] !== undefined || `${board.rules.quiz}` !== "";
  const rules = isChosen ? board.rules : { ...board.rules, quiz: bank.quiz };
  return { ...board, questions: bank.questions, rules };
}

/** Cards take longer than a bare roll, unless the teacher has set the pace. */
export function usualSeconds() {
  const { bank, setup } = state;
  const isUnchosen = setup.seconds_per_turn === FIRST_PLAYERS.seconds_per_turn;
  return bank?.ok && isUnchosen ? bank.seconds_per_turn : setup.seconds_per_turn;
}

/** Takes up a file of questions. @param {File} file */
export function offerBank(file) {
  const given = new DataTransfer();
  given.items.add(file);
  input("question-file").files = given.files;
  update({ view: "design", notice: null });
  readBank();
}

/** @param {Card} card */
function row({ text, choices = [], answer }) {
  const cell = (/** @type {string} */ words) => html("td", { dir: "auto" }, words);
  return html(
    "tr",
    {},
    cell(text),
    cell(choices.map((choice) => `• ${choice}`).join("\n")),
    cell(answer ?? ""),
  );
}

/** What the table last showed, since a board is copied at each edit. */
let shown = "";

function showBank() {
  const { bank, setup } = state;
  const { questions = [], rules } = withBank(setup.board);
  const cards = bank?.ok === false ? [] : questions;
  showFaults("bank-faults", bank?.faults ?? []);
  if (bank?.ok) fill(select("wish-quiz"), `${rules.quiz}`.replaceAll(",", ", ") || "none");
  part("deck").hidden = !cards.length;
  const whose = bank ? "This is what was understood" : "This board has a deck";
  part("deck-words").textContent = `${whose}: ${counted(cards.length, "question")}.`;
  const text = JSON.stringify(cards);
  if (text === shown) return;
  shown = text;
  part("understood").replaceChildren(...cards.map(row));
  part("deck").classList.toggle(
    "has-choices",
    cards.some(({ choices }) => choices?.length),
  );
  if (cards.length) find("quiz-wishes", HTMLDetailsElement).open = true;
}

function removeDeck() {
  input("question-file").value = "";
  wish({ questions: "", "wish-quiz": undefined });
  readBank();
  if (!state.setup.board.questions) return;
  const notice = { words: "Removed the deck of questions." };
  edit(({ board }) => Object.assign(board, { questions: undefined }), { notice });
}

export function startBank() {
  /** @type {string | undefined} */
  let text;
  follow(["wishes"], () => {
    if (text === state.wishes.questions) return;
    text = state.wishes.questions;
    fill(textarea("questions"), text);
    if (text) find("quiz-wishes", HTMLDetailsElement).open = true;
    clearTimeout(timer);
    timer = window.setTimeout(readBank, PAUSE_MS);
  });
  follow(["bank", "setup", "wishes"], showBank);
  const type = (/** @type {string} */ questions) => {
    input("question-file").value = "";
    wish({ questions });
  };
  textarea("questions").addEventListener("input", () => type(textarea("questions").value));
  // In this view, what is pasted on the page is added to the questions.
  document.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text/plain");
    if (state.view !== "design" || !isForThePage(event) || !pasted?.trim()) return;
    const typed = textarea("questions").value.trimEnd();
    type(typed ? `${typed}\n\n${pasted}` : pasted);
  });
  input("question-file").addEventListener("change", readBank);
  // This comes before the control's own handler, which edits the board.
  part("quiz-rules").addEventListener(
    "change",
    ({ target }) => {
      if (target !== select("wish-quiz")) return;
      const { value } = select("wish-quiz");
      wish({ "wish-quiz": value });
      fill(select("wish-quiz"), value);
    },
    { capture: true },
  );
  onClick("remove-deck", removeDeck);
}
