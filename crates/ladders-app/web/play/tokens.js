// The tokens on the board. They go where the engine's moves say.

import { alongSnake, overlay, squares } from "../board.js";
import { find, set, svg } from "../dom.js";
import { seats } from "../setup.js";
import { follow, state, update } from "../state.js";
import { token } from "../token.js";
import { gameInPlay } from "./game.js";

/** @import { Point } from "../board.js" */
/** @import { Move } from "./game.js" */

const STEP_MS = 170;
const LONGEST_WALK_MS = 1500;
const JUMP_MS = 800;
/** The width of a token at its full size, with a little air. */
const WIDTH = 74;

const layer = find("tokens", SVGGElement);
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const middleOf = (/** @type {number} */ square) => squares.get(square)?.middle ?? { x: 0, y: 0 };
const at = (/** @type {Point} */ { x, y }, scale = 1.1) =>
  `translate(${x}px, ${y}px) scale(${scale})`;

/**
 * Tokens that share a square stand side by side, and spill over its edges rather than hide each other.
 * @param {number} square
 * @param {number} index Among those tokens.
 * @param {number} count
 */
function placeOf(square, index, count) {
  const { x, y } = middleOf(square);
  if (square === 0) {
    // There is nothing beside the start, so they line up there.
    const apart = Math.min(WIDTH, (overlay.viewBox.baseVal.width - 80) / count);
    const inwards = x > 100 ? -1 : 1;
    return at({ x: x + inwards * index * apart, y }, apart / WIDTH);
  }
  const columns = Math.ceil(Math.sqrt(count));
  const rows = Math.ceil(count / columns);
  const apart = [82, 60, 54][columns - 1];
  const across = (index % columns) - (columns - 1) / 2;
  const down = Math.floor(index / columns) - (rows - 1) / 2;
  return at({ x: x + across * apart, y: y + down * apart }, apart / WIDTH);
}

/** Puts each token on its square, which breaks off any move. */
function placeTokens() {
  // To ask for animations has the browser work out every style, so an empty layer is not asked.
  const animations = layer.hasChildNodes() ? layer.getAnimations({ subtree: true }) : [];
  for (const animation of animations) animation.cancel();
  const shown = state.view === "play" && gameInPlay() ? (state.moving ?? state.position) : null;
  const standing = shown?.squares.slice(0, seats().length) ?? [];
  const placed = standing.map((square, index) => {
    const sharing = standing.flatMap((other, seat) => (other === square ? [seat] : []));
    const piece = set(token(index + 1), { "data-on": square });
    piece.style.transform = placeOf(square, sharing.indexOf(index), sharing.length);
    const isNext = index + 1 === (shown?.winner ?? shown?.player);
    if (isNext && sharing.length === 1) piece.prepend(svg("circle", { class: "halo", r: 50 }));
    return piece;
  });
  layer.replaceChildren(...placed);
}

/**
 * @param {number | undefined} seat
 * @param {Point[]} points
 * @param {number} duration
 */
async function carry(seat, points, duration) {
  const piece = layer.querySelector(`[data-seat="${seat}"]`);
  if (!(piece instanceof SVGGElement)) return;
  layer.append(piece);
  const frames = [piece.style.transform, ...points.map((point) => at(point))];
  piece.style.transform = frames[frames.length - 1];
  const keyframes = frames.map((transform) => ({ transform }));
  await piece.animate(keyframes, { duration, easing: "ease-in-out" }).finished;
}

/**
 * Shows each step, jump and capture of a move. It rejects if it is broken off.
 * @param {Move} move
 * @param {boolean} hasWalked Whether the token has come as far as its question already.
 */
async function act({ player, walk, to: end, events }, hasWalked) {
  if (stillness.matches) return;
  const each = Math.min(STEP_MS, LONGEST_WALK_MS / walk.length);
  for (const square of hasWalked ? [] : walk) await carry(player, [middleOf(square)], each);
  const hasJumped = events.some(({ kind }) => kind === "ladder" || kind === "snake");
  if (!hasJumped && walk.length && walk.at(-1) !== end)
    await carry(player, [middleOf(end)], JUMP_MS);
  for (const { kind, from = 0, to = 0, player: other } of events) {
    if (kind === "ladder") await carry(player, [middleOf(to)], JUMP_MS);
    if (kind === "snake") await carry(player, [...alongSnake(from), middleOf(to)], JUMP_MS);
    if (kind === "capture") await carry(other, [middleOf(to)], JUMP_MS);
  }
}

async function actLastMove() {
  const { moving, position } = state;
  if (!moving || !position?.move) return;
  await act(position.move, moving.question !== null).catch(() => {});
  if (state.moving === moving) update({ moving: null });
}

export function startTokens() {
  follow(["position", "moving", "picture", "setup", "isSettingUp", "view"], placeTokens);
  follow(["moving"], actLastMove);
}
