// The teacher's form. It shows a course, and writes one as a settings file, which the engine then checks.

import { fill, html, input, part, select } from "../dom.js";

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
 */

/** @type {Settings} */
let shown;

/** The course's name for a function. @param {string} key */
export const nameOf = (key) => Object.fromEntries(shown.names)[key];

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
  if (isTyped) return;
  const { kind, file, overshoot, python, board, presets, names, tests, constructs } = settings;
  const { calls, penalty, ruff, seed, seconds } = settings;
  const boards = [...new Set([...presets, board])].map((name) => html("option", {}, name));
  select("board-name").replaceChildren(...boards);
  part("board-field").hidden = kind !== "simulation";
  for (const [id, value] of Object.entries({ kind, overshoot, "board-name": board }))
    fill(select(id), value);
  const typed = {
    file,
    "python-version": python,
    seed,
    seconds,
    penalty,
    calls: calls.join(", "),
    ruff: ruff.join(", "),
  };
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
    "": { seconds: Number(text("seconds")), hidden: ticked("hidden", shown.tests) },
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
