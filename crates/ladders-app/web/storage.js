// What both pages keep in the browser's own storage. docs/page.md has the format.

import { onClick, part } from "./dom.js";

const PREFIX = "ladders.";
const VERSION = 1;
/** Other tabs hear of this key, and so forget too. */
const FORGOTTEN = `${PREFIX}forgotten`;

/**
 * One piece of work, as this tab last saw it.
 * @template Work
 * @typedef {object} Kept
 * @property {string} key Its kind, a dot, and a name of its own.
 * @property {number} changed When it was last written, or 0 if it never was.
 * @property {Work} work
 */

/** @template Work @typedef {{key: string, changed: number, work?: Work}} Bookmark */

/** What the browser would not take, by key. This tab still reads it from here. @type {Map<string, string>} */
const unsaved = new Map();
/** Once all is forgotten, nothing that is still in the page may be written. */
let isForgotten = false;

/** A record of any version. @param {string} key */
function stored(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

function storedKeys() {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return ours.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** A record of a newer version is left alone. @param {string} key */
export function read(key) {
  const record = stored(key);
  return record?.version === VERSION ? record : undefined;
}

/**
 * @param {string} key
 * @param {object} record
 */
export function write(key, record) {
  if (isForgotten) return;
  unsaved.set(key, JSON.stringify({ version: VERSION, ...record }));
  saveAll();
}

/** @param {string} key */
export function remove(key) {
  unsaved.delete(key);
  if (storedKeys().includes(key)) localStorage.removeItem(PREFIX + key);
  saveAll();
}

function saveAll() {
  for (const [key, text] of unsaved) {
    try {
      localStorage.setItem(PREFIX + key, text);
      unsaved.delete(key);
    } catch {
      // The storage is full or refused, and the page says so below.
    }
  }
  part("unkept").hidden = !unsaved.size;
}

/** JSON that does not depend on the order of keys. @param {unknown} value */
function sortedJson(value) {
  const isObject = (/** @type {unknown} */ one) => one instanceof Object && !Array.isArray(one);
  const sorted = (/** @type {object} */ one) =>
    Object.fromEntries(Object.entries(one).sort(([a], [b]) => (a < b ? -1 : 1)));
  return JSON.stringify(value, (_, one) => (isObject(one) ? sorted(one) : one));
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export function isSame(one, other) {
  return sortedJson(one) === sortedJson(other);
}

/**
 * @param {Kept<unknown>} one
 * @param {Kept<unknown>} other
 */
export function isSameVersion(one, other) {
  return one.key === other.key && one.changed === other.changed;
}

/** @param {string} kind */
export function newKey(kind) {
  return `${kind}.${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
}

/**
 * @template Work
 * @param {string} kind
 * @param {Work} work
 * @returns {Kept<Work>}
 */
export function notYetKept(kind, work) {
  return { key: newKey(kind), changed: 0, work };
}

/**
 * Writes the work, unless it is as it was. If another tab has changed it meanwhile, both versions stay.
 * @template Work
 * @param {Kept<Work>} kept It is brought up to date, and in that case gets a new key.
 * @param {Work} work
 */
export function keep(kept, work) {
  const changed = stored(kept.key)?.changed ?? -1;
  if (changed >= kept.changed && isSame(work, kept.work)) return;
  if (changed > kept.changed) kept.key = newKey(kept.key.split(".")[0]);
  kept.changed = Math.max(Date.now(), kept.changed + 1);
  kept.work = work;
  write(kept.key, { changed: kept.changed, work });
}

/**
 * What finds a piece of work again. It holds a copy only if the browser has none, so what is deleted is gone.
 * @template Work
 * @param {Kept<Work>} kept
 * @returns {Bookmark<Work>}
 */
export function bookmark({ key, changed, work }) {
  return changed && !unsaved.has(key) ? { key, changed } : { key, changed, work };
}

/**
 * The work, with anything that another tab has done to it since.
 * @template Work
 * @param {Bookmark<Work>} mark
 * @returns {Kept<Work> | undefined}
 */
export function lookUp(mark) {
  const record = read(mark.key);
  const { changed, work } = record?.changed >= mark.changed ? record : mark;
  return work && { key: mark.key, changed, work };
}

/**
 * All work of one kind, the newest first.
 * @param {string} kind
 * @returns {Kept<any>[]}
 */
export function allKept(kind) {
  const keys = new Set([...storedKeys(), ...unsaved.keys()]);
  const ofKind = [...keys].filter((key) => key.startsWith(`${kind}.`));
  const records = ofKind.map((key) => ({ key, ...read(key) })).filter(({ work }) => work);
  const kept = records.map(({ key, changed, work }) => ({ key, changed, work }));
  return kept.sort((a, b) => b.changed - a.changed);
}

/** The address and its entry in the history hold work too. */
function startAfresh() {
  isForgotten = true;
  unsaved.clear();
  history.replaceState(null, "", location.pathname);
  location.reload();
}

function forgetEverything() {
  const question = "Forget every board, game, course and piece of code that this browser keeps?";
  if (!confirm(`${question} Files that you saved stay.`)) return;
  unsaved.clear();
  for (const key of storedKeys()) remove(key);
  canWrite(FORGOTTEN);
  startAfresh();
}

/** It leaves nothing behind. @param {string} key */
function canWrite(key) {
  try {
    localStorage.setItem(key, "yes");
    localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

/** Whether all was forgotten, and the page is about to load again. */
export const wasForgotten = () => isForgotten;

/** @param {() => void} saveFile Offers the work in hand as a file. */
export function startStorage(saveFile) {
  if (!canWrite(`${PREFIX}trial`)) part("unkept").hidden = false;
  onClick("save-unkept", saveFile);
  onClick("forget", forgetEverything);
  addEventListener(
    "storage",
    ({ key, newValue }) => key === FORGOTTEN && newValue && startAfresh(),
  );
  addEventListener("beforeunload", (event) => {
    // Only work has a dot in its key. Where the user left off is not worth a question.
    if ([...unsaved.keys()].some((key) => key.includes("."))) event.preventDefault();
  });
}
