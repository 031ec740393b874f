// The setup in the page's address: `#v1.` and its JSON in URL-safe base 64. The version is the lowest
// format that holds the board. Links are kept in bookmarks, so every version is read for good.

import { fromBase64, toBase64 } from "./api.js";
import { formatOf, newestFormat } from "./rules.js";

/** @import { Setup } from "./setup.js" */

/** @param {Setup} setup */
export function toLink(setup) {
  const text = toBase64(new TextEncoder().encode(JSON.stringify(setup)));
  const version = formatOf(setup.board.rules);
  return `#v${version}.${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * @param {string} link
 * @returns {Setup | string} The setup, or why there is none.
 */
export function fromLink(link) {
  const [, version, text = ""] = /^#v(\d+)\.(.*)$/.exec(link) ?? [];
  if (Number(version) > newestFormat()) {
    return `this link is of version ${version}, and needs a newer ladders; this is another board`;
  }
  try {
    const bytes = fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
    const setup = JSON.parse(new TextDecoder().decode(bytes));
    if (isWhole(setup)) return setup;
  } catch {
    // The message below covers this too.
  }
  return "this link is damaged, perhaps cut short; this is another board";
}

/** Whether the views can show it. The server judges its values. @param {Setup} setup */
function isWhole({ board, players, seconds_per_turn, names }) {
  const squares = [...board.jumps.flat(), ...board.roll_again, ...board.miss_turn];
  const texts = [board.name ?? "", board.rules.die, ...Object.values(board.labels), ...names];
  return (
    [board.size, players, seconds_per_turn, ...squares].every(Number.isFinite) &&
    board.jumps.every((jump) => jump.length === 2) &&
    Array.isArray(names) &&
    texts.every((text) => typeof text === "string")
  );
}
