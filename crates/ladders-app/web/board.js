// Shows the library's picture of the board, under a layer of squares to point at.

import { find, parseSvg, part, set, svg } from "./dom.js";
import { follow, state } from "./state.js";
import { jumpWords } from "./words.js";

/** @typedef {{x: number, y: number}} Point */

export const overlay = find("overlay", SVGSVGElement);

/** @type {Map<number, {rect: SVGRectElement, middle: Point, said?: string}>} */
export const squares = new Map();

/** The picture's tag, title and shapes. Each is a line, but for a group whose tags have lines of their own. */
const MARKUP = /<g [^>]*>\n.*?\n<\/g>|<[^/][^\n]*/gs;

/** The markup of the picture that is shown. @type {{tag: string, shapes: string[]}} */
let shown = { tag: "", shapes: [] };
let layout = "";

function showPicture() {
  const [tag, _title, ...shapes] = state.picture.match(MARKUP) ?? [];
  if (!tag) return;
  if (tag !== shown.tag) {
    part("picture").replaceChildren(parse(tag, []));
    shown = { tag, shapes: [] };
  }
  const drawn = part("picture").children[0];
  patch(drawn, shapes);
  shown.shapes = shapes;
  set(overlay, { viewBox: drawn.getAttribute("viewBox") ?? "" });
  layOutSquares([...drawn.querySelectorAll("rect[data-square]")]);
}

/**
 * @param {string} tag
 * @param {string[]} shapes
 */
function parse(tag, shapes) {
  return parseSvg(`${tag}${shapes.join("")}</svg>`);
}

/**
 * Parses and puts in only the shapes that are new, since all of them would take more than a frame.
 * @param {Element} drawn
 * @param {string[]} shapes
 */
function patch(drawn, shapes) {
  const old = [...drawn.children];
  const spare = new Map(shown.shapes.map((shape, index) => [shape, old[index]]));
  const kept = shapes.map((shape) => {
    const element = spare.get(shape);
    spare.delete(shape);
    return element;
  });
  const stays = new Set(kept);
  for (const element of old) if (!stays.has(element)) element.remove();

  const missing = shapes.filter((_, index) => !kept[index]);
  const made = [...parse(shown.tag, missing).children].values();
  let next = drawn.firstElementChild;
  for (const element of kept) {
    if (element === next) next = element.nextElementSibling;
    else drawn.insertBefore(element ?? /** @type {Element} */ (made.next().value), next);
  }
}

/** @param {Element[]} tiles The picture's squares. */
function layOutSquares(tiles) {
  // While the squares stay where they are, so does the one that has the keyboard or a finger.
  const next = [
    tiles.length,
    tiles[0].getAttribute("data-square"),
    tiles[0].getAttribute("x"),
  ].join();
  if (next === layout) return;
  layout = next;
  squares.clear();
  for (const tile of tiles) {
    const names = ["x", "y", "width", "height", "data-square"];
    const [x, y, width, height, square] = names.map((name) => Number(tile.getAttribute(name)));
    const about = { role: "button", tabindex: -1, "data-at": square };
    const rect = svg("rect", { x, y, width, height, rx: 7, ...about });
    squares.set(square, { rect, middle: { x: x + width / 2, y: y + height / 2 } });
  }
  find("squares", SVGGElement).replaceChildren(...[...squares.values()].map(({ rect }) => rect));
}

/** Names each square for a screen reader, and marks those with faults. */
function describeSquares() {
  const { jumps, labels, roll_again, miss_turn } = state.setup.board;
  const errors = state.faults.filter(({ is_error }) => is_error);
  const faulty = errors.flatMap(({ jump, label, mark }) => [...(jump ?? []), label, mark]);
  for (const [square, one] of squares) {
    const words = [
      `Square ${square}`,
      ...jumps.filter((jump) => jump.includes(square)).map(jumpWords),
      roll_again.includes(square) && "roll again",
      miss_turn.includes(square) && "miss a turn",
      labels[square],
      faulty.includes(square) && "has a fault",
    ];
    const said = words.filter(Boolean).join(", ");
    if (said === one.said) continue;
    one.said = said;
    set(one.rect, { "aria-label": said });
    one.rect.classList.toggle("faulty", faulty.includes(square));
  }
}

/** @param {MouseEvent} event */
export function pointOf({ clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(overlay.getScreenCTM()?.inverse());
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

export function startBoard() {
  follow(["picture"], showPicture);
  follow(["picture", "faults"], describeSquares);
}
