// Keeps the user's place. The address holds the setup, to be bookmarked and shared. All the rest is in
// the tab's history, for a reload, Back and Forward, and in storage, for the next visit.

import { fromLink, toLink } from "./link.js";
import { replace } from "./setup.js";
import { currentKept, setupOf, withId } from "./shelf.js";
import { follow, state, update } from "./state.js";
import { bookmark, lookUp, read, wasForgotten, write } from "./storage.js";

/** @import { KeptBoard } from "./shelf.js" */
/** @import { Bookmark } from "./storage.js" */
/** @import { Setup } from "./setup.js" */
/** @import { State } from "./state.js" */
/** @typedef {Pick<State, "view" | "isSettingUp" | "hasRealDie" | "wishes"> & {board: Bookmark<KeptBoard["work"]>}} Place */

/** The address follows once the edits pause. That takes time, and Safari allows only so many changes. */
const PAUSE_MS = 150;
const RETRY_MS = 2000;

/**
 * An address that stays until the next edit. A link with faults may be all that there is of somebody's
 * board. And a bookmark that is made on a first visit should open wherever they leave off.
 * @type {{link: string, setup?: Setup} | undefined}
 */
let held;
/** The address that the state goes with. While another is being read, nothing is written. */
let ownHash = location.hash;
let timer = 0;

/** @param {Place} place @returns {Promise<Partial<State>>} */
async function goBackTo({ board, view, isSettingUp, hasRealDie, wishes }) {
  const kept = lookUp(board);
  const answer = kept ? await setupOf(kept) : null;
  if (answer?.ok) return { setup: answer.setup, view, isSettingUp, hasRealDie, wishes };
  return { notice: answer && { faults: answer.faults } };
}

/** What the address and its entry of the history hold. @returns {Promise<Partial<State>>} */
async function readAddress() {
  const link = location.hash;
  clearTimeout(timer);
  held = undefined;
  const entry = history.state?.board ? await goBackTo(history.state) : {};
  if (entry.setup) return entry;
  const answer = link ? await fromLink(link) : null;
  if (!answer) return {};
  held = answer.faults.length ? { link } : undefined;
  const notice = held ? { faults: answer.faults } : null;
  return answer.ok ? { setup: withId(answer.setup), notice } : { notice };
}

/**
 * Where the page opens: at the address, or else where the user left off.
 * @param {Setup} first The setup of a first visit.
 * @returns {Promise<Partial<State>>}
 */
export async function firstPlace(first) {
  const found = await readAddress();
  if (found.setup) return found;
  const last = read("place");
  const left = last?.board ? await goBackTo(last) : {};
  if (!left.setup) held ??= { link: "" };
  return { ...left, ...found, setup: left.setup ?? withId(first) };
}

/** @returns {Place} */
function place() {
  const { view, isSettingUp, hasRealDie, wishes } = state;
  return { board: bookmark(currentKept()), view, isSettingUp, hasRealDie, wishes };
}

/** @param {string} [link] Without one, the address stays. */
function writeEntry(link) {
  if (wasForgotten() || location.hash !== ownHash) return;
  try {
    // With no place in its entry, a faulty link tells its fault again after a reload.
    history.replaceState(held?.link ? null : place(), "", link);
    ownHash = location.hash;
  } catch {
    writeLinkIn(RETRY_MS);
  }
}

/** @param {number} milliseconds */
function writeLinkIn(milliseconds) {
  const own = window.setTimeout(async () => {
    const link = held ? undefined : await toLink(state.setup);
    if (timer === own) writeEntry(link);
  }, milliseconds);
  clearTimeout(timer);
  timer = own;
}

function writeAddress() {
  const { setup } = state;
  if (held) held.setup ??= setup;
  if (held?.setup !== setup) held = undefined;
  document.title = `${setup.board.name ? `${setup.board.name} · ` : ""}Snakes and Ladders`;
  writeLinkIn(PAUSE_MS);
}

export function startAddress() {
  // To look at the page leaves nothing in storage.
  let isOnlyLooking = Boolean(held);
  /** @type {(keyof State)[]} */
  const besideSetup = ["view", "game", "isSettingUp", "hasRealDie", "wishes"];
  follow(["setup"], writeAddress);
  follow(besideSetup, () => writeEntry());
  follow(["setup", ...besideSetup], () => {
    if (!isOnlyLooking) write("place", place());
    isOnlyLooking = false;
  });
  window.addEventListener("beforeunload", () => {
    writeEntry();
    // An address that changed during a reload would lose its entry.
    writeLinkIn(RETRY_MS);
  });
  window.addEventListener("hashchange", async () => {
    const link = location.hash;
    const { setup, ...rest } = await readAddress();
    if (link !== location.hash) return;
    ownHash = link;
    if (setup) replace(setup);
    update(rest);
    writeAddress();
  });
}
