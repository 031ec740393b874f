// The Design view: a new board for a number of minutes.

import { Line } from "./api.js";
import { find, input, onSubmit, part } from "./dom.js";
import { showFaults } from "./faults.js";
import { current, follow, open } from "./setup.js";
import { counted } from "./words.js";

/** @import { Board } from "./setup.js" */

/** @type {Line<{board: Board, minutes: number | null}>} */
const line = new Line("design", find("design-progress", HTMLProgressElement));

/**
 * @param {string} words
 * @param {boolean} isBusy
 */
function showState(words, isBusy) {
  part("designed").textContent = words;
  part("stop-design").hidden = !isBusy;
  showFaults("design-faults", []);
}

async function design() {
  const minutes = input("wish-minutes").valueAsNumber;
  const players = input("wish-players").valueAsNumber;
  const size = input("wish-size").valueAsNumber;
  const setup = { ...current(), players };
  showState("Designing…", true);
  const answer = await line.ask({ setup, minutes, size: size || null });
  if (!answer) return;
  showState("", false);
  if (answer.ok) {
    open(answer.board, { players });
    const takes = `A game for ${counted(players, "player")} takes ${counted(answer.minutes ?? 0, "minute", 1)}`;
    const capture = setup.board.rules.capture
      ? " Capture is off, since the designer cannot allow for it."
      : "";
    part("designed").textContent = `${takes} on average on this board.${capture}`;
    part("make").textContent = "Design another";
    part("go-edit").hidden = false;
  }
  showFaults("design-faults", answer.faults);
}

export function startDesign() {
  onSubmit("wishes", design);
  part("stop-design").addEventListener("click", () => {
    line.hangUp();
    showState("Stopped.", false);
    part("make").focus();
  });
  // A board that comes late must not take the place of an edit.
  follow(() => {
    line.hangUp();
    showState("", false);
  });
}
