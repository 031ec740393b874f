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

  const side = select("first-square");
  side.addEventListener("change", () => {
    edit(({ board }) => setPrint(board, "first_square", side.value || undefined));
  });
  input("in-words").addEventListener("change", toggleInWords);
  follow(["setup", "square"], () => {
    fill(side, state.setup.board.print?.first_square);
    input("in-words").checked = inWords(state.setup.board).includes(state.square);
    part("in-words-field").hidden = !jumpFrom(state.square);
  });
}
