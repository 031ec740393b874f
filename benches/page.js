// Times the page: an edit from the mouse to the screen, and a class that edits while one simulates.
// It reads the server's memory from /proc, and so needs Linux.

import assert from "node:assert";
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { launchOptions, serve } from "../crates/ladders-cli/tests/page/server.js";

const CLIENTS = 30;
const SECONDS = 60;

const { server, address } = await serve();

/**
 * @param {number[]} times
 * @param {number} q
 */
function quantile(times, q) {
  return times.toSorted((a, b) => a - b)[Math.floor(q * times.length)].toFixed(0);
}

/**
 * @param {string} route
 * @param {object} question
 */
async function ask(route, question) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(question);
  const response = await fetch(`${address}api/${route}`, { method: "POST", headers, body });
  assert(response.ok);
  return response.json();
}

async function edits() {
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.goto(address);
  const times = [];
  for (let edit = 0; edit < 101; edit++) {
    const [from, to] = edit % 2 ? [23, 22] : [edit ? 22 : 2, 23];
    await page.locator(`[data-at="${from}"]`).hover();
    await page.mouse.down();
    await page.locator(`[data-at="${to}"]`).hover();
    const timing = await page.evaluateHandle((to) => {
      let began = 0;
      addEventListener(
        "pointerup",
        (event) => {
          began = event.timeStamp;
        },
        { once: true },
      );
      const time = new Promise((resolve) => {
        const look = () => {
          if (!document.querySelector(`.ladder[data-from="2"][data-to="${to}"]`)) {
            return void requestAnimationFrame(look);
          }
          // A task that is queued in a frame runs once that frame has been painted.
          setTimeout(() => resolve(performance.now() - began));
        };
        look();
      });
      return { time };
    }, to);
    await page.mouse.up();
    times.push(Number(await timing.evaluate(({ time }) => time)));
  }
  await browser.close();
  console.log(`an edit: median ${quantile(times, 0.5)} ms, 90% within ${quantile(times, 0.9)} ms`);
}

/** Each client makes its next edit as soon as the last is answered. */
async function crowd() {
  const { board } = (await ask("presets", {})).presets[3];
  const [setup, ends] = [{ board, players: 2, seconds_per_turn: 10 }, Date.now() + 1000 * SECONDS];
  /** @type {number[]} */
  const times = [];
  const editing = Array.from({ length: CLIENTS }, async (_, client) => {
    const edited = { ...setup, board: { ...board, jumps: [...board.jumps, [2, 10 + client]] } };
    while (Date.now() < ends) {
      const began = performance.now();
      const { figures } = await ask("odds", { setup: edited });
      times.push(performance.now() - began);
      assert(Math.abs(figures.wins[0] + figures.wins[1] - 1) < 1e-9);
    }
  });
  const simulating = async () => {
    const exact = (await ask("odds", { setup })).figures.mean;
    while (Date.now() < ends) {
      const { figures } = await ask("simulate", { setup, games: 1e8 });
      assert(figures.games === 1e8 && Math.abs(figures.mean - exact) < 0.02);
    }
  };
  /** @type {string[]} */
  const memory = [];
  const watch = setInterval(() => {
    const status = readFileSync(`/proc/${server.pid}/status`, "utf8");
    memory.push((Number(/VmRSS:\s*(\d+)/.exec(status)?.[1]) / 1000).toFixed(0));
  }, 10_000);
  await Promise.all([...editing, simulating()]);
  clearInterval(watch);
  const figures = `median ${quantile(times, 0.5)} ms, 99% within ${quantile(times, 0.99)} ms`;
  console.log(`${CLIENTS} clients: ${times.length} edits, no errors, ${figures}`);
  console.log(`the server's memory every ten seconds: ${memory.join(", ")} MB`);
}

try {
  await edits();
  await crowd();
} finally {
  server.kill();
}
