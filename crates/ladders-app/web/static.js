// Where the page begins on the static site, and in the single file.

import { start } from "./main.js";
import { askWorker } from "./workers.js";

start(askWorker);

// The single file has no manifest, and needs no help to work offline.
if (document.querySelector("link[rel=manifest]")) {
  // Where the browser refuses, as in a private window, the page still works online.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
}
