// Sends questions to `ladders serve`.

import { refusal } from "./api.js";

/** @type {import("./api.js").Transport} */
export async function askServer(name, question, signal) {
  try {
    const response = await fetch(`api/${name}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(question),
      signal,
    });
    return { ...(await response.json()), ok: response.ok };
  } catch {
    const cure = "start “ladders serve” again; your board is safe";
    return refusal("the server is gone", cure);
  }
}
