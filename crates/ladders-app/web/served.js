// Where the page begins under `ladders serve`. The static site begins in static.js.

import { askServer } from "./http.js";
import { start } from "./main.js";

start(askServer);
