// The course that is in force, and the address that holds it: `#student1.` or `#teacher1.`, and its JSON
// in URL-safe base 64. Links are kept in mails and bookmarks, so every version is read for good.

import { Line, refusal } from "../api.js";
import { fromUrlSafe, toUrlSafe } from "../base64.js";

/** @import { Answer } from "../api.js" */

/** @typedef {{name: string, base64: string}} Packed A file. */
/** @typedef {{settings: string, board?: Packed}} Course The text of its settings, and any board file. */

export const state = { course: /** @type {Course} */ ({ settings: "" }), isForStudent: false };

/**
 * Asks the engine.
 * @template T
 * @param {string} wanted
 * @param {object} [more]
 */
export async function ask(wanted, more = {}) {
  const answer = await new Line("course").ask({ ...state.course, wanted, ...more });
  return /** @type {Answer<T>} */ (answer);
}

/** @param {"student" | "teacher"} role */
export function linkFor(role) {
  const json = new TextEncoder().encode(JSON.stringify(state.course));
  return new URL(`#${role}1.${toUrlSafe(json)}`, location.href).href;
}

/** @param {string} text */
function decode(text) {
  try {
    return JSON.parse(new TextDecoder().decode(fromUrlSafe(text)));
  } catch {
    return undefined;
  }
}

/**
 * What follows the link, such as the full stop of a sentence, is passed over.
 * @param {string} link
 * @returns {Answer<typeof state>}
 */
export function fromLink(link) {
  const [, role, version, text = ""] = /^#(student|teacher)(\d+)\.([\w-]*)/.exec(link) ?? [];
  if (Number(version) > 1) {
    return refusal(
      `this link is of version ${version}, and needs a newer ladders`,
      "reload the page",
    );
  }
  const given = decode(text);
  if (typeof given?.settings !== "string") {
    return refusal(
      "this link is damaged, perhaps cut short",
      "ask for it again, and copy all of it",
    );
  }
  const course = { settings: given.settings, board: given.board };
  return { ok: true, faults: [], course, isForStudent: role === "student" };
}
