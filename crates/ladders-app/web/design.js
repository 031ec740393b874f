// The Design view: new jumps so that games end within a number of minutes.

import { Line } from "./api.js";
import { readBank, startBank, usualSeconds, wish, withBank } from "./bank.js";
import { fill, find, input, onClick, onSubmit, part } from "./dom.js";
import { showFaults } from "./faults.js";
import { gameKey, plainBoard } from "./setup.js";
import { openSetup } from "./shelf.js";
import { follow, state, update } from "./state.js";
import { counted } from "./words.js";

/** @import { Fault } from "./api.js" */
/** @import { Board, Setup } from "./setup.js" */

/**
 * @typedef {object} Design
 * @property {"working" | "stopped" | "failed" | "waiting" | "taken"} stage
 * @property {Setup} [asked] What it was made from.
 * @property {Setup} [setup] What was made.
 * @property {string} [words] How long its games take.
 * @property {Fault[]} [faults]
 */

const FIRST_MINUTES = 20;

/** @type {Line<{board: Board, mean: string, typical: string, long: string, asked: number | null, success: string}>} */
const line = new Line("design", find("design-progress", HTMLProgressElement));

async function design() {
  if (!(await readBank())) return part("bank-faults").scrollIntoView({ block: "nearest" });
  const asked = state.setup;
  const players = input("wish-players").valueAsNumber;
  const seconds_per_turn = input("wish-seconds").valueAsNumber;
  const within = input("wish-minutes").valueAsNumber;
  const size = input("wish-size").valueAsNumber || null;
  const wished = { ...asked, board: withBank(asked.board), players, seconds_per_turn };
  update({ design: { stage: "working" } });
  const answer = await line.ask({ setup: wished, within, size });
  if (!answer) return;
  const { faults } = answer;
  if (!answer.ok) return update({ design: { stage: "failed", faults } });

  const asks = answer.asked === null ? "" : `It asks about ${counted(answer.asked, "question")}. `;
  const words =
    `Nine games in ten for ${counted(players, "player")} are over within ${answer.long}. ` +
    `A typical one takes ${answer.typical}, and the average is ${answer.mean}. ${asks}` +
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
  openSetup({ ...state.setup, board, players, seconds_per_turn }, { notice });
  update({ design: { ...design, stage: "taken" } });
  part("design-next").scrollIntoView({ block: "nearest" });
}

function showWishes() {
  const usual = {
    "wish-minutes": FIRST_MINUTES,
    "wish-players": state.setup.players,
    "wish-seconds": usualSeconds(),
    "wish-size": "",
  };
  for (const [id, value] of Object.entries(usual)) fill(input(id), state.wishes[id] ?? value);
}

function startWishes() {
  for (const id of ["wish-minutes", "wish-players", "wish-seconds", "wish-size"]) {
    input(id).addEventListener("input", () => wish({ [id]: input(id).value }));
  }
  follow(["wishes", "bank"], showWishes);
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
  startBank();
  startWishes();
  onSubmit("wishes", design);
  onClick("go-print", () => part("save").click());
  onClick("stop-design", stop);
  onClick("take-design", take);
  for (const view of ["edit", "play"]) {
    onClick(`go-${view}`, () => {
      update({ view, notice: null });
      part(`tab-${view}`).focus();
    });
  }
}
