// The buttons and the keys for undoing.

import { button, isTyping, onClick } from "./dom.js";
import { gameInPlay, redoRoll, undoRoll } from "./play/game.js";
import { redo, undo } from "./setup.js";
import { follow, state } from "./state.js";

/** The field whose typing has not reached the board, and so is the browser's to undo. @type {EventTarget | null} */
let draft = null;

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, shiftKey, ctrlKey, metaKey, target } = event;
  const way = { z: shiftKey ? "redo" : "undo", y: "redo" }[key?.toLowerCase()];
  if (!way || !(ctrlKey || metaKey) || document.querySelector("dialog[open]")) return;
  if (target === draft && isTyping(target) && (target.value || way === "redo")) return;
  event.preventDefault();
  const isPlaying = state.view === "play" && gameInPlay();
  if (way === "undo") (isPlaying ? undoRoll : undo)();
  else (isPlaying ? redoRoll : redo)();
}

export function startUndo() {
  onClick("undo", undo);
  onClick("redo", redo);
  document.addEventListener("keydown", onKey);
  // This comes before the field's own listener, whose edit then shows that it holds no draft.
  const noteDraft = (/** @type {Event} */ { target }) => {
    draft = target;
  };
  document.addEventListener("input", noteDraft, { capture: true });
  follow(["setup"], () => {
    draft = null;
  });
  follow(["past", "future"], () => {
    button("undo").disabled = !state.past.length;
    button("redo").disabled = !state.future.length;
  });
}
