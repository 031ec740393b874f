// The controls of a game: Roll, or keys for what a real die showed, and Undo and Play again.

import { action, input, isForThePage, onClick, onSubmit, part, set } from "../dom.js";
import { showFaults } from "../faults.js";
import { follow, state, update } from "../state.js";
import { hasRightChoice } from "./card.js";
import {
  answer,
  canRoll,
  canUndoRoll,
  endByTime,
  enterFace,
  gameInPlay,
  HOLD_MS,
  isAtRest,
  isOver,
  newGame,
  refreshPosition,
  roll,
  undoRoll,
} from "./game.js";

function showKeys() {
  const keys = state.position?.keys ?? [];
  // While the keys stay the same, so does the one that has the keyboard.
  if (part("keys").dataset.faces === `${keys}`) return;
  part("keys").dataset.faces = `${keys}`;
  part("keys").replaceChildren(...keys.map((face) => action(`${face}`, () => enterFace(face))));
}

/** Shows the controls for what comes next: a roll, an answer or another game. */
function chooseControls() {
  const { position, moving, hasRealDie } = state;
  const { step = 0, steps = 0, keys, question = null } = moving ?? position ?? {};
  const hasEnded = isOver() && !moving;
  const isRolling = !hasEnded && question === null;
  const focused = document.activeElement;
  part("play-again").hidden = !hasEnded;
  part("judging").hidden = question === null || hasRightChoice(moving ?? position);
  part("time-up").hidden = hasEnded || state.setup.players === 1;
  // With a real die, Roll still plays the rolls of a list.
  part("roll").hidden = !isRolling || (hasRealDie && step === steps);
  part("entering").hidden = !isRolling || !hasRealDie;
  part("keys").hidden = !keys;
  part("typing").hidden = Boolean(keys);
  if (part("next").contains(focused) && focused?.closest("[hidden]")) {
    // After a roll, the next Enter must not pass a question or wipe out the winner.
    part(part("roll").hidden ? "turn" : "roll").focus({ preventScroll: true });
  }
}

function showControls() {
  const { position, isHeld, isPlaySlow, entered } = state;
  const { step = 0, steps = 0, dice = 1, keys, words, uses_signs } = position ?? {};
  chooseControls();
  const which = dice > 1 ? `die ${entered.length + 1} of ${dice}` : "the die";
  const asked = keys ? `What did ${which} show?` : "What was rolled?";
  part("entering-words").textContent = uses_signs ? "🎲 ?" : asked;
  part("entering-words").classList.toggle("plain", dice === 1);
  const rolling = uses_signs ? "…" : "Rolling…";
  part("roll").textContent = isHeld && isPlaySlow ? rolling : (words?.roll ?? "Roll");
  part("right").textContent = words?.right ?? "";
  part("wrong").textContent = words?.wrong ?? "";
  part("play-again").textContent = uses_signs ? "↻" : "Play again";
  part("play-progress").hidden = !isPlaySlow;
  // A button that is truly disabled would drop the keyboard's focus.
  for (const control of [part("roll"), part("enter-roll"), ...part("keys").children]) {
    set(control, { "aria-disabled": !canRoll() });
  }
  for (const id of ["right", "wrong", "play-again", "time-up"])
    set(part(id), { "aria-disabled": !isAtRest() });
  set(part("undo-roll"), { "aria-disabled": !canUndoRoll() });
  const unused = (position?.rolls.length ?? 0) - steps;
  const counts = `Roll ${step} of ${steps}${unused ? `, ${unused} unused` : ""}`;
  part("step").textContent = uses_signs ? `🎲 ${step}/${steps}` : counts;
}

function showPlayFaults() {
  showFaults("play-faults", state.playFaults);
  const isBehind = state.position?.step !== state.game?.step;
  if (state.playFaults.length && isBehind) {
    part("play-faults").append(action("Try again", refreshPosition, { class: "small" }));
  }
}

/** Space rolls, unless it would press something else. @param {KeyboardEvent} event */
function onKey(event) {
  const { key, repeat, target } = event;
  const controls = "button:not([role=tab]), select, summary, #card";
  const isOnControl = target instanceof Element && target.closest(controls);
  if (key !== " " || isOnControl || !isForThePage(event)) return;
  if (state.view !== "play" || !gameInPlay() || part("roll").hidden) return;
  event.preventDefault();
  if (!repeat) roll();
}

let undoneAt = -HOLD_MS;

/** A mouse or a key may go back quickly, but a finger's second tap is a slip. */
function pressUndo() {
  const isSoon = performance.now() - undoneAt < HOLD_MS;
  if (isSoon && matchMedia("(pointer: coarse)").matches) return;
  undoneAt = performance.now();
  undoRoll();
}

export function startRolling() {
  document.addEventListener("keydown", onKey);
  follow(["position"], showKeys);
  follow(["position", "moving", "isHeld", "isPlaySlow", "entered"], showControls);
  follow(["hasRealDie", "game", "isSettingUp", "setup"], showControls);
  follow(["playFaults"], showPlayFaults);
  onClick("roll", () => roll());
  onClick("play-again", newGame);
  onClick("right", () => answer(true));
  onClick("wrong", () => answer(false));
  onClick("time-up", endByTime);
  onClick("undo-roll", pressUndo);
  onClick("new-game", () => update({ isSettingUp: true, playFaults: [] }));
  onSubmit("typing", () => {
    if (!canRoll()) return;
    roll(input("typed-roll").value.trim().replace(/[ +]+/g, "+"));
    input("typed-roll").value = "";
  });
}
