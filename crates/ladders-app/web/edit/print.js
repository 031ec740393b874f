// The fields for the board's own wording and layout, so that it can be wholly in any language.

import { fill, html, input, part, select } from "../dom.js";
import { edit, inWords, setPrint } from "../setup.js";
import { follow, state } from "../state.js";
import { jumpFrom } from "./jumps.js";

/** @import { Board } from "../setup.js" */

/** Each key of the table `print` that holds a text, with what the page calls it. */
const PRINTED_TEXTS = {
  start: "START",
  finish: "FINISH",
  roll_again: "Roll again",
  miss_turn: "Miss a turn",
  footer: "The rules below",
  questions: "Questions (heading)",
  answers: "Answers (heading)",
};

/** The same for the words of Play, which cannot be left out. */
const SPOKEN_TEXTS = {
  roll: "Roll",
  right: "Right",
  wrong: "Wrong",
  show_answer: "Show the answer",
  wins: "wins!",
};

/**
 * @param {string} key
 * @param {string} name
 */
function spokenField(key, name) {
  const field = html("input", { type: "text", dir: "auto", placeholder: "as usual" });
  field.addEventListener("input", () => {
    edit(({ board }) => setPrint(board, key, field.value || undefined), { field: key });
  });
  follow(["setup"], () => fill(field, state.setup.board.print?.[key]));
  return html("label", {}, `“${name}” in Play `, field);
}

/**
 * A text that is the usual one while its field is empty, and is left out when its box is not ticked.
 * @param {string} name
 * @param {(board: Board) => unknown} get
 * @param {(board: Board, text: string | undefined) => void} put
 */
function textField(name, get, put) {
  const box = html("input", { type: "checkbox" });
  const about = {
    rows: 1,
    dir: "auto",
    placeholder: "as usual",
    "aria-label": `Words for ${name}`,
  };
  const field = html("textarea", about);
  const take = () => {
    const text = box.checked ? field.value || undefined : "";
    edit(({ board }) => put(board, text), { field: box.checked ? name : "" });
  };
  box.addEventListener("change", take);
  field.addEventListener("input", take);
  follow(["setup"], () => {
    const text = get(state.setup.board);
    box.checked = text !== "";
    field.disabled = text === "";
    // What was typed stays in its field, for when the box is ticked again.
    if (text !== "") fill(field, text);
  });
  return html("div", {}, html("label", { class: "tick" }, box, name), field);
}

function toggleInWords() {
  const others = inWords(state.setup.board).filter((square) => square !== state.square);
  const squares = input("in-words").checked ? [...others, state.square] : others;
  edit(({ board }) => setPrint(board, "in_words", squares));
}

export function startPrint() {
  const title = textField(
    "The title",
    (board) => board.name,
    (board, text) => Object.assign(board, { name: text ?? null }),
  );
  const texts = Object.entries(PRINTED_TEXTS).map(([key, name]) =>
    textField(
      name,
      (board) => board.print?.[key],
      (board, text) => setPrint(board, key, text),
    ),
  );
  part("printed-texts").append(title, ...texts);
  const spoken = Object.entries(SPOKEN_TEXTS).map(([key, name]) => spokenField(key, name));
  part("spoken-texts").append(...spoken);

  const side = select("first-square");
  side.addEventListener("change", () => {
    edit(({ board }) => setPrint(board, "first_square", side.value || undefined));
  });
  input("columns").addEventListener("change", () => {
    if (!input("columns").reportValidity()) return;
    edit(({ board }) => setPrint(board, "columns", input("columns").valueAsNumber || undefined));
  });
  input("chutes").addEventListener("change", () => {
    edit(({ board }) => setPrint(board, "chutes", input("chutes").checked || undefined));
  });
  input("in-words").addEventListener("change", toggleInWords);
  follow(["setup", "square"], () => {
    fill(side, state.setup.board.print?.first_square);
    fill(input("columns"), state.setup.board.print?.columns);
    input("chutes").checked = Boolean(state.setup.board.print?.chutes);
    input("in-words").checked = inWords(state.setup.board).includes(state.square);
    part("in-words-field").hidden = !jumpFrom(state.square);
  });
}
