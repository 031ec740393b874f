// Shows the library's picture of the board, under a layer of squares to point at.

import { find, part, set, svg } from "./dom.js";
import { current } from "./setup.js";
import { jumpWords } from "./words.js";

/** @import { Fault } from "./api.js" */
/** @typedef {{x: number, y: number}} Point */

export const overlay = find("overlay", SVGSVGElement);

/** @type {Map<number, {rect: SVGRectElement, middle: Point}>} */
export const squares = new Map();

let layout = "";

/** @param {string} picture The text of an SVG file. */
export function showPicture(picture) {
  const drawn = new DOMParser().parseFromString(picture, "image/svg+xml").documentElement;
  drawn.querySelector("title")?.remove();
  const tiles = [...drawn.querySelectorAll("rect[data-square]")];
  overlay.setAttribute("viewBox", drawn.getAttribute("viewBox") ?? "");
  patch(part("picture").firstElementChild, drawn);

  // While the squares stay where they are, so does the one that has the keyboard or a finger.
  const next = `${tiles.length} ${tiles[0].getAttribute("data-square")}`;
  if (next === layout) return;
  layout = next;
  squares.clear();
  for (const tile of tiles) {
    const names = ["x", "y", "width", "height", "data-square"];
    const [x, y, width, height, square] = names.map((name) => Number(tile.getAttribute(name)));
    const rect = svg("rect", { x, y, width, height, rx: 7, role: "button", "data-at": square });
    squares.set(square, { rect, middle: { x: x + width / 2, y: y + height / 2 } });
  }
  find("squares", SVGGElement).replaceChildren(...[...squares.values()].map(({ rect }) => rect));
}

/**
 * Puts in only the shapes that changed, since laying out all the text afresh takes most of a frame.
 * @param {Element | null} shown
 * @param {Element} drawn
 */
function patch(shown, drawn) {
  if (!shown?.cloneNode().isEqualNode(drawn.cloneNode())) {
    return part("picture").replaceChildren(drawn);
  }
  const old = [...shown.children];
  const made = [...drawn.children];
  // Shapes come and go in the middle, where the jumps are, so the two are matched from both ends.
  const last = Math.min(old.length, made.length) - 1;
  const start = old.findIndex((shape, index) => index === last || !shape.isEqualNode(made[index]));
  const extra = made.length - old.length;
  old[start].before(...made.splice(start, Math.max(extra, 0)));
  for (const shape of old.splice(start, Math.max(-extra, 0))) shape.remove();
  old.forEach((shape, index) => {
    if (!shape.isEqualNode(made[index])) shape.replaceWith(made[index]);
  });
}

/** Names each square for a screen reader, and marks those with faults. @param {Fault[]} faults */
export function describeSquares(faults) {
  const { jumps, labels, roll_again, miss_turn } = current().board;
  const errors = faults.filter(({ is_error }) => is_error);
  const faulty = errors.flatMap(({ jump, label, mark }) => [...(jump ?? []), label, mark]);
  for (const [square, { rect }] of squares) {
    const words = [
      `Square ${square}`,
      ...jumps.filter((jump) => jump.includes(square)).map(jumpWords),
      roll_again.includes(square) && "roll again",
      miss_turn.includes(square) && "miss a turn",
      labels[square],
      faulty.includes(square) && "has a fault",
    ];
    set(rect, { "aria-label": words.filter(Boolean).join(", ") });
    rect.classList.toggle("faulty", faulty.includes(square));
  }
}

/** The square whose middle is nearest, if the point is on it. @param {Point} point */
export function squareAt({ x, y }) {
  for (const [square, { middle }] of squares) {
    if (Math.abs(middle.x - x) <= 50 && Math.abs(middle.y - y) <= 50) return square;
  }
  return undefined;
}

/** Points along a snake's body, from its head to its tail. @param {number} head */
export function alongSnake(head) {
  const outline = part("picture").querySelector(`.snake[data-from="${head}"] path`);
  if (!(outline instanceof SVGPathElement)) return [];
  // The outline runs down one side and back up the other.
  const step = outline.getTotalLength() / 2 / 24;
  return Array.from({ length: 24 }, (_, index) => outline.getPointAtLength(index * step));
}
