// Playwright drives only its own build of WebKit. Debian's speaks WebDriver, and gets this short tour.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { expect, test } from "@playwright/test";
import { pasteOverAll } from "./courses.js";
import { command } from "./fixtures.js";
import { HOSTS } from "./hosts.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** `send(route, body)` gives a command to a new browser. */
const testInWebKit = test.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures from this pattern.
  send: async ({}, use) => {
    const port = await freePort();
    const words = ["--auto-servernum", "WebKitWebDriver", `--port=${port}`];
    const driver = spawn("xvfb-run", words, { detached: true, stdio: "ignore" });
    const post = async (route, body) => {
      const options = { method: "POST", body: JSON.stringify(body) };
      const response = await fetch(`http://127.0.0.1:${port}/${route}`, options);
      const { value } = await response.json();
      if (!response.ok) throw new Error(`${route}: ${JSON.stringify(value)}`);
      return value;
    };
    try {
      await expect(() => fetch(`http://127.0.0.1:${port}/status`)).toPass({ timeout: 30_000 });
      const { sessionId } = await post("session", { capabilities: {} });
      await use((route, body = {}) => post(`session/${sessionId}/${route}`, body));
    } finally {
      process.kill(-driver.pid);
    }
  },
});

for (const [via, start] of Object.entries(HOSTS)) {
  testInWebKit(`it edits, simulates, plays, designs and saves: ${via}`, async ({ send }) => {
    const run = (work, ...args) =>
      send("execute/sync", { script: `(${work})(...arguments)`, args });
    const read = (script) => send("execute/sync", { script: `return ${script}`, args: [] });
    const text = (css) => expect.poll(() => read(`document.querySelector('${css}')?.textContent`));
    const find = (value) => send("element", { using: "css selector", value });
    const click = async (css) => send(`element/${Object.values(await find(css))}/click`);
    const turns = (words) => `${Number(command(`solve ${words}`).mean.toFixed(2))} turns`;

    const host = await start();
    try {
      await send("window/rect", { width: 1366, height: 900 });
      await send("url", { url: host.address });
      await text('#odds[aria-busy="false"] #mean-turns').toBe(turns("classic --players 2"));

      const moveTo = async (square) => {
        return { type: "pointerMove", origin: await find(`[data-at="${square}"]`), x: 0, y: 0 };
      };
      const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
      const actions = [await moveTo(2), down, await moveTo(23), up];
      await send("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
      const edited = "classic --players 2 --jumps 2:23";
      await text('#odds[aria-busy="false"] #mean-turns').toBe(turns(edited));
      expect(await read("getSelection().toString()")).toBe("");
      await send("refresh");
      await text('#odds[aria-busy="false"] #mean-turns').toBe(turns(edited));

      await click("#tab-simulate");
      await run(() => Object.assign(document.getElementById("seed"), { value: 7 }));
      await click("#counts :nth-child(4)");
      const { mean } = command(`simulate ${edited} -n 1e4 --seed 7`);
      await text("#runs td:nth-child(2)").toBe(mean.toFixed(4));

      await click("#tab-play");
      await click("#start-game");
      await text('#roll[aria-disabled="false"]').toBe("Roll");
      await click("#roll");
      await text("#step").toBe("Roll 1 of 1");
      await send("refresh");
      await text("#step").toBe("Roll 1 of 1");

      await click("#tab-design");
      await click("#make");
      await text("#designed").toMatch(/2 players are over within (1[89]|20)/);

      // WebDriver cannot take a download, so the file is caught on its way.
      await run(() => {
        const real = URL.createObjectURL;
        URL.createObjectURL = (file) => real(Object.assign(window, { saved: file }).saved);
        HTMLAnchorElement.prototype.click = () =>
          Object.assign(window, { size: window.saved.size });
      });
      await click("#save");
      await click('[data-ending="png"]');
      await expect.poll(() => read("window.size ?? 0")).toBeGreaterThan(200_000);
    } finally {
      host.server?.kill();
    }
  });
}

testInWebKit("an endless loop costs only its own function's points", async ({ send }) => {
  const run = (work, ...args) =>
    send("execute/sync", { script: `return (${work})(...arguments)`, args });
  const text = (id) => run((id) => document.getElementById(id)?.textContent ?? null, id);
  const plain = new URL("../../../../python/tests/grade/solutions/plain.py", import.meta.url);
  const endless = "    for _ in iter(int, 1):\n        pass\n    finish = len";
  const code = readFileSync(plain, "utf8").replace("    finish = len", endless);

  const host = await HOSTS.site();
  try {
    await send("url", { url: `${host.address}course.html` });
    await expect.poll(() => text("loading")).toBe(null);
    // Loops that were left running would slow each check more than the one before.
    for (const _ of ["first", "second"]) {
      await run(pasteOverAll, code);
      await run(() => {
        document.getElementById("score").textContent = "";
        document.getElementById("run-check").click();
      });
      await expect.poll(() => text("score"), { timeout: 90_000 }).not.toBe("");
      expect(await text("score")).toBe("Score: 75 of 100");
    }
  } finally {
    host.server.kill();
  }
});
