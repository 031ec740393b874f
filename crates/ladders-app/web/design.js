// The Design view: new jumps for a number of minutes.

import { Line } from "./api.js";
import { fill, find, input, isForThePage, onClick, onSubmit, part, textarea } from "./dom.js";
import { showFaults } from "./faults.js";
import { encoded, pastedText } from "./reading.js";
import { gameKey, plainBoard } from "./setup.js";
import { openSetup } from "./shelf.js";
import { follow, state, update } from "./state.js";
import { counted } from "./words.js";

/** @import { Fault } from "./api.js" */
/** @import { Board, Setup } from "./setup.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Design
 * @property {"working" | "stopped" | "failed" | "waiting" | "taken"} stage
 * @property {Setup} [asked] What it was made from.
 * @property {Setup} [setup] What was made.
 * @property {string} [words] How long its games take.
 * @property {Fault[]} [faults]
 */

const FIRST_MINUTES = 15;

/** @type {Line<{board: Board, mean: string, typical: string, long: string, success: string}>} */
const line = new Line("design", find("design-progress", HTMLProgressElement));

function givenQuestions() {
  const typed = textarea("questions").value;
  const file = input("question-file").files?.[0] ?? (typed.trim() && pastedText(typed));
  return encoded(file ? [file] : []);
}

async function design() {
  const asked = state.setup;
  const players = input("wish-players").valueAsNumber;
  const seconds_per_turn = input("wish-seconds").valueAsNumber;
  const minutes = input("wish-minutes").valueAsNumber;
  const size = input("wish-size").valueAsNumber || null;
  const questions = await givenQuestions();
  if (!questions.ok) return update({ design: { stage: "failed", faults: questions.faults } });
  const wished = { ...asked, players, seconds_per_turn };
  update({ design: { stage: "working" } });
  const answer = await line.ask({ setup: wished, minutes, size, questions: questions.files[0] });
  if (!answer) return;
  const { faults } = answer;
  if (!answer.ok) return update({ design: { stage: "failed", faults } });

  const words =
    `A game for ${counted(players, "player")} takes ${answer.mean} on average. ` +
    `A typical one takes ${answer.typical}, and nine in ten are over within ${answer.long}. ` +
    `That assumes ${counted(seconds_per_turn, "second", 3)} a turn${answer.success}.`;
  const setup = { ...wished, board: plainBoard(answer.board) };
  update({ design: { stage: "waiting", asked, setup, words, faults } });
  // A board that comes late must not take the place of an edit or of a game.
  if (state.view === "design" && state.setup === asked) take();
}

function take() {
  const { design } = state;
  if (!design?.setup) return;
  const { board, players, seconds_per_turn } = design.setup;
  const faults = state.view === "design" ? [] : design.faults;
  const isEdited = JSON.stringify(design.asked?.board) !== JSON.stringify(state.setup.board);
  const lost = isEdited ? " It lacks the edits that you made in the meantime." : "";
  const notice = { words: `The designed board is in place.${lost}`, faults };
  // The questions are its labels now, and may be edited there.
  if (Object.keys(board.labels).length) wish({ questions: "" });
  input("question-file").value = "";
  openSetup({ ...state.setup, board, players, seconds_per_turn }, { notice });
  update({ design: { ...design, stage: "taken" } });
  part("design-next").scrollIntoView({ block: "nearest" });
}

/** Designs a board for these questions, with the time and the players as they stand. @param {File} file */
export function designQuiz(file) {
  const given = new DataTransfer();
  given.items.add(file);
  input("question-file").files = given.files;
  find("quiz-wishes", HTMLDetailsElement).open = true;
  update({ view: "design", notice: null });
  part("make").click();
}

/** @param {State["wishes"]} more */
function wish(more) {
  update({ wishes: { ...state.wishes, ...more } });
}

function showWishes() {
  const { players, seconds_per_turn } = state.setup;
  const usual = {
    "wish-minutes": FIRST_MINUTES,
    "wish-players": players,
    "wish-seconds": seconds_per_turn,
    "wish-size": "",
  };
  for (const [id, value] of Object.entries(usual)) fill(input(id), state.wishes[id] ?? value);
  fill(textarea("questions"), state.wishes.questions);
  if (state.wishes.questions) find("quiz-wishes", HTMLDetailsElement).open = true;
}

function startWishes() {
  for (const id of ["wish-minutes", "wish-players", "wish-seconds", "wish-size", "questions"]) {
    const field = id === "questions" ? textarea(id) : input(id);
    field.addEventListener("input", () => wish({ [id]: field.value }));
  }
  follow(["wishes"], showWishes);
  // The players and their pace follow the board's, whenever those change.
  const paceOf = () => `${state.setup.players} ${state.setup.seconds_per_turn}`;
  let pace = paceOf();
  follow(["setup"], () => {
    if (pace === paceOf()) return;
    pace = paceOf();
    wish({ "wish-players": undefined, "wish-seconds": undefined });
  });
}

function stop() {
  line.hangUp();
  update({ design: { stage: "stopped" } });
}

/** Its figures hold for as long as its game is the one on the page. */
function showResult() {
  const { stage, setup, words = "", faults = [] } = state.design ?? {};
  const isInPlace =
    stage === "taken" &&
    setup?.seconds_per_turn === state.setup.seconds_per_turn &&
    gameKey(setup) === gameKey();
  part("designed").textContent = stage === "stopped" ? "Stopped." : isInPlace ? words : "";
  part("design-next").hidden = !isInPlace;
  part("make").textContent = isInPlace ? "Design another" : "Design a board";
  showFaults("design-faults", isInPlace || stage === "failed" ? faults : []);
}

/** This stays in sight in every view. */
function showProgress() {
  const stage = state.design?.stage ?? "";
  const failed = state.view === "design" ? undefined : "No board could be designed.";
  /** @type {Record<string, string | undefined>} */
  const byStage = { working: "Designing…", waiting: "The designed board is ready.", failed };
  const words = byStage[stage];
  part("designing").hidden = !words;
  part("designing-words").textContent = words ?? "";
  part("take-design").hidden = stage !== "waiting";
  part("stop-design").textContent = stage === "working" ? "Stop" : "Discard";
}

export function startDesign() {
  follow(["design", "setup"], showResult);
  follow(["design", "view"], showProgress);
  startWishes();
  onSubmit("wishes", design);
  onClick("go-print", () => part("save").click());
  // In this view, what is pasted on the page is a list of questions.
  document.addEventListener("paste", (event) => {
    if (state.view !== "design" || !isForThePage(event)) return;
    wish({ questions: event.clipboardData?.getData("text/plain") });
    part("make").click();
  });
  onClick("stop-design", stop);
  onClick("take-design", take);
  for (const view of ["edit", "play"]) {
    onClick(`go-${view}`, () => {
      update({ view, notice: null });
      part(`tab-${view}`).focus();
    });
  }
}
