// Shows the checker's feedback: each test, its hints one at a time, and its lines in the editor.

import { action, html, part } from "../dom.js";
import { goToLine, markLines } from "./editor.js";
import { forgetTrace, showTrace } from "./trace.js";

/** @import { Call } from "./trace.js" */

/**
 * @typedef {object} Test
 * @property {string} heading
 * @property {string} words
 * @property {string} [first_hint] Where the fault lies, which `hint` then names.
 * @property {string} [hint]
 * @property {{words: string, call: Call}} [trace]
 */
/** @typedef {{fault: string, tests: Test[], closing: string[]}} Feedback */

const LINE = /\b[Ll]ine (\d+)/;

/** A line of the file that the words name becomes a way to it. @param {string} text */
function withLinks(text) {
  const link = (/** @type {string} */ words) =>
    action(words, () => goToLine(Number(LINE.exec(words)?.[1])), { class: "to-line" });
  return text.split(/(\b[Ll]ine \d+)/).map((words, index) => (index % 2 ? link(words) : words));
}

/** @param {string[]} hints */
function hintsOneByOne(hints) {
  const shown = html("div", { "aria-live": "polite" });
  const more = action(
    "Give me a hint",
    () => {
      const hint = html(
        "p",
        { class: "hint", tabindex: -1 },
        ...withLinks(`Hint: ${hints[shown.children.length]}`),
      );
      shown.append(hint);
      more.textContent = "Give me another hint";
      more.hidden = shown.children.length === hints.length;
      if (more.hidden) hint.focus();
    },
    { class: "small" },
  );
  return hints.length ? [shown, more] : [];
}

/** @param {Test} test */
function section({ heading, words, first_hint, hint, trace }) {
  const kind = heading.split(" ")[0].toLowerCase();
  const made = html("section", {}, html("h3", { class: kind }, `${heading}\n`));
  if (words) made.append(html("pre", {}, ...withLinks(`${words}\n`)));
  made.append(
    ...hintsOneByOne([first_hint, hint].filter((one) => one !== undefined).filter(Boolean)),
  );
  if (!trace?.call) return made;
  const table = html("pre", { class: "table", tabindex: 0 }, trace.words);
  const folded = html("details", {}, html("summary", {}, "What your code did, as a table"), table);
  const step = action("Step through this call", () => showTrace(trace.call, step, true), {
    class: "small step",
  });
  made.append(folded, step);
  return made;
}

/** @param {Feedback} feedback */
export async function showFeedback({ fault, tests, closing }) {
  forgetTrace();
  const top = fault ? [html("pre", { class: "failed" }, ...withLinks(`${fault}\n`))] : [];
  const notes = closing.slice(1).map((line) => html("p", {}, line));
  part("feedback").replaceChildren(...top, ...tests.map(section), ...notes);
  part("score").textContent = closing[0];

  const failed = tests.filter(({ heading }) => heading.startsWith("FAILED"));
  const steps = failed.flatMap(({ trace }) => trace?.call?.steps ?? []);
  const said = [fault, ...failed.map(({ words }) => words), ...steps.map((step) => step.fault)];
  const naming = said.flatMap((words) => words.split("\n")).filter((words) => LINE.test(words));
  markLines(naming.map((message) => ({ line: Number(LINE.exec(message)?.[1]), message })));
  const first = failed.find(({ trace }) => trace?.call)?.trace;
  const button = part("feedback").querySelector(".step");
  if (first && button) await showTrace(first.call, button, false);
}
