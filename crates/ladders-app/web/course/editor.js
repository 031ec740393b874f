// The editor, which is CodeMirror. Nothing else in the page knows that.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
  undo,
} from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  defaultHighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { part } from "../dom.js";

/** The event of a change that was not typed. */
const OPENED = "opened";

/** The line that a trace is at, or 0. @type {import("@codemirror/state").StateEffectType<number>} */
const stepTo = StateEffect.define();
const stepLine = StateField.define({
  create: () => Decoration.none,
  update(marks, change) {
    const line = change.effects.find((effect) => effect.is(stepTo))?.value;
    if (line === undefined && !change.docChanged) return marks;
    if (!line) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "at-step" }).range(startOf(line)));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** @type {((isTyped: boolean) => void)[]} */
const listeners = [];

const extensions = [
  lintGutter(),
  lineNumbers(),
  history(),
  python(),
  indentUnit.of("    "),
  indentOnInput(),
  bracketMatching(),
  syntaxHighlighting(defaultHighlightStyle),
  stepLine,
  // With Ctrl, Enter is the page's: it runs the file.
  keymap.of([
    ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
    ...historyKeymap,
    indentWithTab,
  ]),
  EditorView.contentAttributes.of({
    id: "code",
    tabindex: "0",
    "aria-labelledby": "check-title",
    "aria-describedby": "editor-keys",
  }),
  // A file that is dropped here is opened by the page, and not put into the text.
  EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
  EditorView.updateListener.of(({ docChanged, transactions }) => {
    const isTyped = !transactions.some((change) => change.isUserEvent(OPENED));
    if (docChanged) for (const listener of listeners) listener(isTyped);
  }),
];

const view = new EditorView({ extensions, parent: part("editor") });

/** @param {number} line */
function lineAt(line) {
  return view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines)));
}

/** @param {number} line @returns {number} */
const startOf = (line) => lineAt(line).from;

export const code = () => view.state.doc.toString();

/** @param {number} line */
export const textOfLine = (line) => lineAt(line).text;

/** @param {(isTyped: boolean) => void} listener */
export function onEdit(listener) {
  listeners.push(listener);
}

/** Shows other code, with no Undo that leads back. @param {string} doc */
export function openCode(doc) {
  view.setState(EditorState.create({ doc, extensions }));
  for (const listener of listeners) listener(false);
}

/** Replaces all the code, as one step for Undo. @param {string} insert */
export function replaceCode(insert) {
  const changes = { from: 0, to: view.state.doc.length, insert };
  view.dispatch({ changes, userEvent: OPENED, annotations: isolateHistory.of("full") });
}

export function undoEdit() {
  undo(view);
  view.focus();
}

/** Underlines these lines, in place of any before. @param {{line: number, message: string}[]} faults */
export function markLines(faults) {
  const marks = faults.map(({ line, message }) => {
    const { from, to, text } = lineAt(line);
    const indent = text.length - text.trimStart().length;
    return { from: from + indent, to, message, severity: /** @type {const} */ ("error") };
  });
  view.dispatch(setDiagnostics(view.state, marks));
}

/** Scrolls the editor, and not the page. @param {number} line */
export function showLine(line) {
  const { top, height } = view.lineBlockAt(startOf(line));
  const { scrollTop, clientHeight } = view.scrollDOM;
  if (top < scrollTop || top + 2 * height > scrollTop + clientHeight) {
    view.scrollDOM.scrollTop = top - clientHeight / 2;
  }
}

/** Lights the line that a trace is at, or none for 0. @param {number} line */
export function lightLine(line) {
  view.dispatch({ effects: stepTo.of(line) });
  if (line) showLine(line);
}

/** @param {number} line */
export function goToLine(line) {
  view.dispatch({ selection: { anchor: lineAt(line).to }, scrollIntoView: true });
  view.focus();
}
