// The setup in the page's address: `#v2.` and its JSON in URL-safe base 64. The engine reads its board.

import { Line, refusal } from "./api.js";
import { fromUrlSafe, toUrlSafe } from "./base64.js";
import { FIRST_PLAYERS, plainBoard } from "./setup.js";
import { state } from "./state.js";

/** @import { Answer } from "./api.js" */
/** @import { Board, Setup } from "./setup.js" */

/** @type {Line<{board: Board}>} */
const reader = new Line("link");

/** @param {Setup} setup */
export function toLink(setup) {
  return `#v${state.format}.${toUrlSafe(setup)}`;
}

/**
 * @param {string} link
 * @returns {Promise<Answer<{setup: Setup}> | null>}
 */
export async function fromLink(link) {
  const [, version, text = ""] = /^#v(\d+)\.(.*)$/.exec(link) ?? [];
  if (Number(version) > state.format) {
    const cause = `this link is of version ${version}, and needs a newer ladders`;
    return refusal(cause, "this is another board");
  }
  const setup = decode(text);
  if (!setup) return refusal("this link is damaged, perhaps cut short", "this is another board");
  const answer = await reader.ask({ board: setup.board });
  if (!answer) return null;
  if (answer.ok) return { ...answer, setup: { ...setup, board: plainBoard(answer.board) } };
  const { faults } = refusal("this link’s board cannot be opened", "this is another board");
  return { ok: false, faults: [...faults, ...answer.faults] };
}

/**
 * @param {string} text
 * @returns {Setup | undefined} Its board is yet to be looked at.
 */
function decode(text) {
  try {
    const given = fromUrlSafe(text);
    const players = given.players ?? FIRST_PLAYERS.players;
    const seconds_per_turn = given.seconds_per_turn ?? FIRST_PLAYERS.seconds_per_turn;
    const names = given.names ?? FIRST_PLAYERS.names;
    const { board, tokens } = given;
    const isSound =
      board instanceof Object &&
      [players, seconds_per_turn].every(Number.isFinite) &&
      names.every(isText) &&
      (tokens ?? []).every(isText);
    return isSound ? { players, seconds_per_turn, names, board, tokens } : undefined;
  } catch {
    return undefined;
  }
}

/** @param {unknown} value */
const isText = (value) => typeof value === "string";
