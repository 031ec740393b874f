// Makes a small board for each student, with a key.

import { Line } from "./api.js";
import { download, find, input, onClick, onSubmit, part } from "./dom.js";
import { showFaults } from "./faults.js";
import { state } from "./state.js";
import { counted } from "./words.js";

/** @type {Line<{sheets: string, key: string, seed: number}>} */
const line = new Line("worksheet", find("worksheet-progress", HTMLProgressElement));
let files = { sheets: "", key: "" };

async function make() {
  const names = ["count", "size", "ladders", "snakes", "seed"];
  const given = names.filter((name) => input(`sheet-${name}`).value);
  const numbers = Object.fromEntries(
    given.map((name) => [name, input(`sheet-${name}`).valueAsNumber]),
  );
  part("worksheet-files").hidden = true;
  part("worksheet-made").textContent = "";
  const answer = await line.ask({ setup: state.setup, ...numbers });
  if (!answer) return;
  showFaults("worksheet-faults", answer.faults);
  if (!answer.ok) return;
  files = answer;
  const boards = counted(numbers.count, "board");
  part("worksheet-made").textContent = `Made ${boards}, from seed ${answer.seed}.`;
  part("worksheet-files").hidden = false;
}

export function startWorksheet() {
  onSubmit("worksheet", make);
  for (const name of /** @type {const} */ (["sheets", "key"])) {
    const file = () => new Blob([files[name]], { type: "text/html" });
    onClick(`save-${name}`, () => download(file(), `${name}.html`));
  }
}
