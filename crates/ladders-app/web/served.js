// Where the page begins under `ladders serve`. The static site begins in ladders-wasm.

import { askServer } from "./http.js";
import { start } from "./main.js";

start(askServer);
