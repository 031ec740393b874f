// Picks jumps up and puts them down, by mouse, finger or keyboard.

import { pointOf, squareAt, squares } from "../board.js";
import { announce, find, isTyping, part, set } from "../dom.js";
import { foresee } from "../odds.js";
import { follow, state, update } from "../state.js";
import { jumpWords } from "../words.js";
import { dragged, dragJump, jumpAt, swapJump, swapped } from "./jumps.js";

/** @import { Point } from "../board.js" */

/** @type {Record<string, Point | undefined>} */
const ARROWS = {
  ArrowLeft: { x: -100, y: 0 },
  ArrowRight: { x: 100, y: 0 },
  ArrowUp: { x: 0, y: -100 },
  ArrowDown: { x: 0, y: 100 },
};
/** A finger picks a square up by resting on it for this long, and within this many pixels. */
const HOLD_MS = 400;
const HOLD_PIXELS = 10;
/** A square that is only crossed is not worth a request. */
const AIM_MS = 25;

const layer = find("squares", SVGGElement);
/** The square that was picked up. @type {number | undefined} */
let held;
/** @type {SVGRectElement | undefined} */
let selected;
/** The one that it is being held over. @type {number | undefined} */
let aim;
/** A finger that is down, and may yet be a tap, a swipe or a hold. @type {PointerEvent | undefined} */
let resting;

/** The board is one stop for the Tab key, at the selected square. */
function showSelection() {
  const stop = (squares.get(state.square) ?? squares.get(1))?.rect;
  if (stop === selected) return;
  for (const rect of [selected, stop]) {
    rect?.setAttribute("tabindex", rect === stop ? "0" : "-1");
    rect?.classList.toggle("selected", rect === stop);
  }
  selected = stop;
}

/** @param {number | undefined} square */
function select(square) {
  if (square === undefined) return;
  // What was typed for the last square must reach it first.
  if (isTyping(document.activeElement)) document.activeElement.blur();
  // To move the focus lays out the page, which costs nothing before the page has changed.
  squares.get(square)?.rect.focus({ preventScroll: true });
  update({ square });
}

/**
 * @param {string} id
 * @param {Point} [from]
 * @param {Point} [to] Without both ends, the line is hidden.
 */
function showLine(id, from, to) {
  const line = from && to && { x1: from.x, y1: from.y, x2: to.x, y2: to.y };
  set(find(id, SVGLineElement), { visibility: line ? "visible" : "hidden", ...line });
}

/** Draws a line from the end that stays to the one that is being carried. @param {Point} [to] */
function pull(to) {
  const fixed =
    held === undefined ? undefined : (jumpAt(held)?.find((end) => end !== held) ?? held);
  showLine("pull", squares.get(fixed ?? -1)?.middle, to);
  aimAt(to && squareAt(to));
}

/** Where the hand rests, it may well let go. @param {number | undefined} square */
function aimAt(square) {
  if (square === aim) return;
  aim = square;
  setTimeout(() => {
    if (aim !== square || held === undefined || square === undefined || square === held) return;
    const { old, made } = dragged(held, square);
    foresee(swapped(old, made));
  }, AIM_MS);
}

/** @param {number | undefined} square */
function pickUp(square) {
  select(square);
  held = square;
  layer.classList.toggle("holding", square !== undefined);
}

/** @param {number} [square] Where, unless it is given up. */
function putDown(square) {
  if (held !== undefined && square !== undefined && square !== held) {
    const [from, to] = dragged(held, square).made;
    select(from);
    dragJump(held, square);
    // A plain line stands for the jump until the engine has drawn it.
    if (isWorking()) showLine("sketch", squares.get(from)?.middle, squares.get(to)?.middle);
  }
  resting = undefined;
  pickUp(undefined);
  pull();
}

const isWorking = () => state.progress === "asked" || state.progress === "slow";

/** @param {KeyboardEvent} event */
function onKey(event) {
  const square = Number(event.target instanceof Element && event.target.getAttribute("data-at"));
  const arrow = ARROWS[event.key];
  const here = squares.get(square)?.middle;
  const jump = jumpAt(square);
  if (arrow && here) {
    const next = squareAt({ x: here.x + arrow.x, y: here.y + arrow.y }) ?? square;
    select(next);
    pull(squares.get(next)?.middle);
  } else if (["Enter", " "].includes(event.key) && held === undefined) {
    pickUp(square);
    const what = jump ? `the ${jumpWords(jump)}` : "a new jump";
    announce(`Holding ${what}. Move, and press Enter again.`);
  } else if (["Enter", " ", "Escape"].includes(event.key)) {
    putDown(event.key === "Escape" ? undefined : square);
  } else if (["Delete", "Backspace"].includes(event.key) && jump) {
    putDown();
    swapJump(jump, undefined);
  } else {
    return;
  }
  event.preventDefault();
}

/** @param {PointerEvent} event */
function onDown(event) {
  if (event.button !== 0 || !event.isPrimary) return;
  const square = squareAt(pointOf(event));
  if (event.pointerType === "mouse") {
    layer.setPointerCapture(event.pointerId);
    return pickUp(square);
  }
  resting = event;
  setTimeout(() => {
    if (resting !== event) return;
    resting = undefined;
    pickUp(square);
  }, HOLD_MS);
}

/** @param {PointerEvent} event */
function onMove(event) {
  const { clientX, clientY } = resting ?? event;
  const moved = Math.hypot(event.clientX - clientX, event.clientY - clientY);
  if (moved > HOLD_PIXELS) resting = undefined;
  if (event.buttons) pull(pointOf(event));
}

/** @param {PointerEvent} event */
function onUp(event) {
  const square = squareAt(pointOf(event));
  if (resting && square !== undefined) tap(square);
  putDown(square);
}

/** On a phone, a square's fields may be out of sight. @param {number} square */
function tap(square) {
  select(square);
  const fields = part("one-square");
  if (fields.getBoundingClientRect().bottom < innerHeight - part("dock").offsetHeight) return;
  const goThere = () => {
    update({ notice: null });
    fields.scrollIntoView({ block: "nearest" });
  };
  const words = `Square ${square}. For a jump, hold it and drag.`;
  update({ notice: { words, offers: { "Change it": goThere } } });
}

export function startGestures() {
  follow(["picture", "square"], showSelection);
  follow(["picture"], () => showLine("sketch"));
  follow(["progress"], () => isWorking() || showLine("sketch"));
  layer.addEventListener("keydown", onKey);
  layer.addEventListener("pointerdown", onDown);
  layer.addEventListener("pointermove", onMove);
  layer.addEventListener("pointerup", onUp);
  layer.addEventListener("pointercancel", () => putDown());
  // A second finger, wherever it is, makes a pinch.
  document.addEventListener("pointerdown", ({ isPrimary }) => isPrimary || putDown());
  // The browser scrolls, zooms and opens its menu as it likes, until something is held.
  for (const kind of ["touchmove", "contextmenu"]) {
    const keep = (/** @type {Event} */ event) => held === undefined || event.preventDefault();
    part("board").addEventListener(kind, keep, { passive: false });
  }
  // On an SVG element, this listener would make a stop for the Tab key.
  part("board").addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget instanceof Node && !layer.contains(relatedTarget)) putDown();
  });
}
