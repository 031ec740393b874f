// A setup as the end of an address: `#v3.`, then its JSON, deflated, in URL-safe base 64.
// Versions 1 and 2 are not deflated. The engine reads the board.

import { Line, refusal } from "./api.js";
import { fromUrlSafe, toUrlSafe } from "./base64.js";
import { FIRST_PLAYERS, plainBoard } from "./setup.js";

/** @import { Answer } from "./api.js" */
/** @import { Board, Setup } from "./setup.js" */

const VERSION = 3;
/** A short link can inflate to gigabytes. */
const MOST_BYTES = 8 * 2 ** 20;
const ANOTHER = "this is another board";

/** @type {Line<{board: Board}>} */
const reader = new Line("link");

/** @param {Setup} setup */
export async function toLink(setup) {
  const json = new Blob([JSON.stringify({ ...setup, id: undefined })]).stream();
  const deflated = new Response(json.pipeThrough(new CompressionStream("deflate")));
  return `#v${VERSION}.${toUrlSafe(new Uint8Array(await deflated.arrayBuffer()))}`;
}

/**
 * What follows the link, such as the full stop of a sentence, is passed over.
 * @param {string} link
 * @returns {Promise<Answer<{setup: Setup}> | null>}
 */
export async function fromLink(link) {
  const [, version, text = ""] = /^#v(\d+)\.([\w-]*)/.exec(link) ?? [];
  if (Number(version) > VERSION) {
    return refusal(`this link is of version ${version}, and needs a newer ladders`, ANOTHER);
  }
  const given = await decode(text, Number(version) >= 3).catch(() => undefined);
  return checked(given, "this link is damaged, perhaps cut short", "this link’s board");
}

/** @param {unknown} given A setup from the browser's storage. */
export function fromStored(given) {
  return checked(given, "the board that was kept is damaged", "the board that was kept");
}

/**
 * @param {string} text
 * @param {boolean} isDeflated
 */
async function decode(text, isDeflated) {
  let room = MOST_BYTES;
  const limit = new TransformStream({
    transform(chunk, onward) {
      room -= chunk.length;
      if (room < 0) throw new RangeError("the link holds too much");
      onward.enqueue(chunk);
    },
  });
  const bytes = new Blob([fromUrlSafe(text)]).stream();
  const json = isDeflated ? bytes.pipeThrough(new DecompressionStream("deflate")) : bytes;
  return new Response(json.pipeThrough(limit)).json();
}

/**
 * @param {any} given
 * @param {string} ifDamaged
 * @param {string} itsBoard
 * @returns {Promise<Answer<{setup: Setup}> | null>}
 */
async function checked(given, ifDamaged, itsBoard) {
  const players = given?.players ?? FIRST_PLAYERS.players;
  const seconds_per_turn = given?.seconds_per_turn ?? FIRST_PLAYERS.seconds_per_turn;
  const names = given?.names ?? FIRST_PLAYERS.names;
  const tokens = given?.tokens ?? undefined;
  const isSound =
    given?.board instanceof Object &&
    [players, seconds_per_turn].every(Number.isFinite) &&
    [names, tokens ?? []].every(isListOfTexts);
  if (!isSound) return refusal(ifDamaged, ANOTHER);

  const answer = await reader.ask({ board: given.board });
  if (!answer) return null;
  if (!answer.ok) {
    const { faults } = refusal(`${itsBoard} cannot be opened`, ANOTHER);
    return { ok: false, faults: [...faults, ...answer.faults] };
  }
  const setup = { players, seconds_per_turn, names, board: plainBoard(answer.board), tokens };
  return { ...answer, setup };
}

/** @param {unknown} value */
function isListOfTexts(value) {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}
