// The teacher's form. It shows a course, and writes one as a settings file, which the engine then checks.

import { fill, html, input, part, select, showMistake, textarea } from "../dom.js";
import { counted, sentence } from "../words.js";

/** @import { Fault } from "../api.js" */

/**
 * @typedef {object} Settings All of them, with the defaults filled in.
 * @property {string} kind
 * @property {string} file
 * @property {string} overshoot
 * @property {string} python
 * @property {string} board
 * @property {string[]} presets
 * @property {[string, string][]} names
 * @property {{key: string, points: number | null, is_hidden: boolean}[]} tests
 * @property {{key: string, words: string, is_banned: boolean}[]} constructs
 * @property {string[]} calls
 * @property {number | null} penalty
 * @property {string[]} ruff
 * @property {string} seed
 * @property {number} seconds
 * @property {boolean} partial
 * @property {boolean} hints
 * @property {{title?: string, due?: string, introduction?: string, words: string}} handout
 */

/** @type {Settings} */
let shown;

/**
 * @param {string} id
 * @param {boolean} checked
 * @param {Record<string, string>} [more]
 */
function checkbox(id, checked, more = {}) {
  return Object.assign(html("input", { type: "checkbox", id, ...more }), { checked });
}

/**
 * @param {Settings} settings
 * @param {boolean} isTyped Whether they came from the form, which then has them already.
 */
export function showSettings(settings, isTyped) {
  shown = settings;
  part("file-name").textContent = settings.file;
  markFields(() => "");
  if (isTyped) return;
  const { kind, file, overshoot, python, board, presets, names, tests, constructs } = settings;
  const { calls, penalty, ruff, seed, seconds, partial, hints, handout } = settings;
  const boards = [...new Set([...presets, board])].map((name) => html("option", {}, name));
  select("board-name").replaceChildren(...boards);
  part("board-field").hidden = kind !== "simulation";
  for (const [id, value] of Object.entries({
    kind,
    overshoot,
    "board-name": board,
    words: handout.words,
  }))
    fill(select(id), value);
  const typed = {
    file,
    "python-version": python,
    seed,
    seconds,
    penalty,
    calls: calls.join(", "),
    ruff: ruff.join(", "),
    title: handout.title,
    due: handout.due,
  };
  fill(textarea("introduction"), handout.introduction);
  input("partial").checked = partial;
  input("hints").checked = hints;
  for (const [id, value] of Object.entries(typed)) fill(input(id), value);

  const nameField = (/** @type {[string, string]} */ [key, value]) =>
    html(
      "label",
      {},
      key,
      html("input", { id: `name-${key}`, value, required: "", autocapitalize: "off" }),
    );
  part("names").replaceChildren(...names.map(nameField));
  part("tests").replaceChildren(...tests.map(testRow));
  const bans = constructs.map(({ key, words, is_banned }) =>
    html("label", {}, checkbox(`ban-${key}`, is_banned), words.replaceAll("`", "")),
  );
  part("constructs").replaceChildren(...bans);
}

/** Takes back what was changed in the form since it last showed a sound course. */
export function showAgain() {
  showSettings(shown, false);
}

/** @param {Settings} settings */
export function titleOf({ kind, file }) {
  return `${file}, the ${kind} exercise`;
}

/** What most often tells one course from another. @param {Settings} settings */
export function inShort(settings) {
  const { kind, board, names, overshoot, tests } = settings;
  const menu = [...select("overshoot").options];
  const rule = menu.find(({ value }) => value === overshoot)?.text.toLowerCase();
  const total = tests.reduce((sum, { points }) => sum + (points ?? 0), 0);
  const parts = [
    `${titleOf(settings)}${kind === "simulation" ? ` on ${board}` : ""}`,
    names.map(([, name]) => `${name}()`).join(", "),
    `too high a roll ${rule}`,
    counted(total, "point", 2),
  ];
  return parts.join("; ");
}

/** @param {(field: HTMLInputElement) => string} mistakeOf */
function markFields(mistakeOf) {
  for (const field of part("settings").querySelectorAll("input")) {
    const label = field.closest("label");
    if (label) showMistake(label, mistakeOf(field));
    else field.setAttribute("aria-invalid", `${Boolean(mistakeOf(field))}`);
  }
}

/** @param {HTMLInputElement} field */
function nameOfField(field) {
  return (
    field.getAttribute("aria-label") ?? field.closest("label")?.firstChild?.textContent?.trim()
  );
}

/** The faults of fields whose values cannot be written as settings. @returns {Fault[]} */
export function unfitFields() {
  const cause = (/** @type {HTMLInputElement} */ { validity, type }) => {
    if (validity.valid) return "";
    if (validity.badInput || type === "number") return "this needs a number";
    return validity.valueMissing ? "this is empty" : "this needs a whole number of up to 18 digits";
  };
  markFields((field) => cause(field) && sentence(cause(field)));
  const unfit = [...part("settings").querySelectorAll("input")].filter(cause);
  return unfit.map((field) => ({
    is_error: true,
    message: cause(field),
    place: nameOfField(field),
  }));
}

/**
 * Puts the engine's faults at the form's fields, in place of the lines that were written for those.
 * @param {Fault[]} faults
 * @param {string} toml What `writeSettings` gave.
 * @returns {Fault[]}
 */
export function atField(faults, toml) {
  return faults.map((fault) => {
    const [, line, message = fault.message] = /^.*?line (\d+): (.*)/s.exec(fault.message) ?? [];
    const field = fieldOf(toml.split("\n").slice(0, Number(line)));
    markFields((one) => (one === field ? sentence(message) : ""));
    return { ...fault, message, place: field && nameOfField(field) };
  });
}

/** The field that the last of these lines was written from, if it is one to type in. @param {string[]} lines */
function fieldOf(lines) {
  const [key] = lines.at(-1)?.split(" = ") ?? [""];
  const table = lines.findLast((line) => line.startsWith("["));
  const prefix = { "[exercise.names]": "name-", "[points]": "points-" }[table ?? ""] ?? "";
  const id = { python: "python-version", select: "ruff" }[key] ?? prefix + key;
  const field = document.getElementById(id);
  return field instanceof HTMLInputElement ? field : undefined;
}

/** @param {Settings["tests"][number]} test */
function testRow({ key, points, is_hidden }) {
  const about = {
    id: `points-${key}`,
    type: "number",
    step: "any",
    required: "",
    "aria-label": `Points for ${key}`,
  };
  const cells = [
    key,
    points === null ? "" : html("input", { ...about, value: points }),
    checkbox(`hidden-${key}`, is_hidden, { "aria-label": `Hide ${key}` }),
  ];
  return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
}

/** The form as TOML, which spells these values as JSON does. */
export function writeSettings() {
  const text = (/** @type {string} */ id) => input(id).value.trim();
  const list = (/** @type {string} */ id) => text(id).match(/[^\s,;]+/g) ?? [];
  const ticked = (/** @type {string} */ kind, /** @type {{key: string}[]} */ all) =>
    all.map(({ key }) => key).filter((key) => input(`${kind}-${key}`).checked);
  const scored = shown.tests.filter(({ points }) => points !== null);
  const tables = {
    "": {
      seconds: Number(text("seconds")),
      hidden: ticked("hidden", shown.tests),
      partial: input("partial").checked,
      hints: input("hints").checked,
    },
    handout: {
      title: text("title") || null,
      due: text("due") || null,
      introduction: textarea("introduction").value.trim() || null,
      words: select("words").value,
    },
    exercise: {
      kind: shown.kind,
      file: text("file"),
      overshoot: select("overshoot").value,
      python: text("python-version"),
      board: shown.kind === "simulation" ? select("board-name").value : null,
    },
    "exercise.names": Object.fromEntries(shown.names.map(([key]) => [key, text(`name-${key}`)])),
    points: Object.fromEntries(scored.map(({ key }) => [key, Number(text(`points-${key}`))])),
    bans: {
      constructs: ticked("ban", shown.constructs),
      calls: list("calls"),
      penalty: text("penalty") ? Number(text("penalty")) : null,
    },
    ruff: { select: list("ruff") },
  };
  // A seed may be too long for JavaScript's numbers.
  let toml = `seed = ${BigInt(text("seed"))}\n`;
  for (const [name, table] of Object.entries(tables)) {
    if (name) toml += `\n[${name}]\n`;
    for (const [key, value] of Object.entries(table)) {
      if (value !== null) toml += `${key} = ${JSON.stringify(value)}\n`;
    }
  }
  return toml;
}
