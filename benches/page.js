// Times the page in Chromium: its download, an edit from the mouse to the screen, and a simulation beside
// a plain JavaScript loop. `benches/server.js` has the server under load.

import assert from "node:assert";
import { chromium } from "@playwright/test";
import { CHROMIUM } from "../crates/ladders-app/tests/browser/browsers.js";
import { HOSTS } from "../crates/ladders-app/tests/browser/hosts.js";
import { quantile } from "./quantile.js";

/** @import { Page } from "@playwright/test" */

const GAMES = 1e7;
/** Of one player's rolls on `classic`. */
const MEAN = 39.2251;

/** @param {Page} page */
async function firstOdds(page) {
  await page.locator("#mean-turns").getByText("turns").waitFor();
  const { time, bytes } = await page.evaluate(() => {
    const loaded = /** @type {PerformanceResourceTiming[]} */ (performance.getEntries());
    const bytes = loaded.reduce((sum, { encodedBodySize }) => sum + (encodedBodySize ?? 0), 0);
    return { time: performance.now(), bytes };
  });
  console.log(`  the first odds: ${(bytes / 1e6).toFixed(2)} MB, within ${time.toFixed(0)} ms`);
}

/** Runs in the page. It times the next edit: until its odds are there and painted, and its picture too. */
function timeEdit() {
  let began = 0;
  const begin = (/** @type {Event} */ event) => {
    began = event.timeStamp;
  };
  addEventListener("pointerup", begin, { once: true, capture: true });
  /** @param {string} css @returns {Promise<number[]>} */
  const timeChange = (css) =>
    new Promise((resolve) => {
      const watch = new MutationObserver(() => {
        watch.disconnect();
        const held = performance.now() - began;
        // A task that is queued in a frame runs once that frame has been painted.
        requestAnimationFrame(() => setTimeout(() => resolve([held, performance.now() - began])));
      });
      watch.observe(document.querySelector(css) ?? document, { childList: true, subtree: true });
    });
  return { times: Promise.all(["#mean-turns", "#picture"].map(timeChange)) };
}

/**
 * @param {Page} page
 * @param {string} how
 * @param {(to: number) => Promise<void>} finish Takes the jump that is held to a square, and lets go.
 */
async function edits(page, how, finish) {
  /** @type {number[][]} */
  const all = [];
  for (let edit = 0; edit < 101; edit++) {
    const ladder = page.locator('.ladder[data-from="2"]');
    const from = (await ladder.count()) ? Number(await ladder.getAttribute("data-to")) : 2;
    const to = from === 23 ? 22 : 23;
    await page.locator(`[data-at="${from}"]`).hover();
    await page.mouse.down();
    const timing = await page.evaluateHandle(timeEdit);
    await finish(to);
    all.push((await timing.evaluate(({ times }) => times)).flat());
    await page.locator(`.ladder[data-from="2"][data-to="${to}"]`).waitFor();
  }
  const stages = ["odds in the page", "odds painted", "picture in the page", "picture painted"];
  stages.forEach((stage, index) => {
    const times = all.map((times) => times[index]);
    const figures = `median ${quantile(times, 0.5)} ms, 90% within ${quantile(times, 0.9)} ms`;
    console.log(`  ${how}, ${stage}: ${figures}`);
  });
}

/** As a hand would, it rests before it lets go. @param {Page} page */
function drags(page) {
  return edits(page, "a drag", async (to) => {
    await page.locator(`[data-at="${to}"]`).hover();
    await page.waitForTimeout(100);
    await page.mouse.up();
  });
}

/** It lets go as it arrives, so the page can ask nothing beforehand. @param {Page} page */
function flicks(page) {
  return edits(page, "a flick", async (to) => {
    const box = await page.locator(`[data-at="${to}"]`).boundingBox();
    assert(box);
    const browser = await page.context().newCDPSession(page);
    const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    await page.waitForTimeout(100);
    await browser.send("Input.dispatchMouseEvent", {
      type: "mouseReleased",
      button: "left",
      ...middle,
    });
    await browser.detach();
  });
}

/**
 * Runs in the page: the loop that anyone would write.
 * @param {{games: number, jumps: number[][]}} task
 */
function plainLoop({ games, jumps }) {
  const began = performance.now();
  const leadsTo = Int32Array.from({ length: 101 }, (_, square) => square);
  for (const [from, to] of jumps) leadsTo[from] = to;
  let rolls = 0;
  for (let game = 0; game < games; game++) {
    for (let square = 0; square < 100; rolls++) {
      const next = square + 1 + Math.floor(Math.random() * 6);
      if (next <= 100) square = leadsTo[next];
    }
  }
  return { time: performance.now() - began, mean: rolls / games };
}

/** Runs in the page: from the press of the button to the row in the table. */
function pressSimulate() {
  const began = performance.now();
  return new Promise((resolve) => {
    new MutationObserver(() => {
      const mean = Number(document.querySelector("#runs tr:last-child td + td")?.textContent);
      resolve({ time: performance.now() - began, mean });
    }).observe(document.querySelector("#runs tbody") ?? document, { childList: true });
    [...document.querySelectorAll("button")]
      .find((one) => one.textContent === "10 million")
      ?.click();
  });
}

/** @param {Page} page */
async function simulation(page) {
  await page.locator("#players").fill("1");
  await page.locator("#players").blur();
  await page.getByText("Exact, for 1 player").waitFor();
  await page.getByRole("tab", { name: "Simulate" }).click();
  const jumps = await page
    .locator("#picture [data-to]")
    .evaluateAll((all) => all.map(({ dataset }) => [Number(dataset.from), Number(dataset.to)]));
  let [ours, plain] = [Infinity, Infinity];
  for (let round = 0; round < 5; round++) {
    const simulated = await page.evaluate(pressSimulate);
    const looped = await page.evaluate(plainLoop, { games: GAMES, jumps });
    for (const { mean } of [simulated, looped]) assert(Math.abs(mean - MEAN) < 0.05, `${mean}`);
    [ours, plain] = [Math.min(ours, simulated.time), Math.min(plain, looped.time)];
  }
  const ratio = `${(plain / ours).toFixed(1)} times as fast as a plain loop's ${plain.toFixed(0)} ms`;
  console.log(`  ${GAMES} games: ${ours.toFixed(0)} ms, ${ratio}`);
}

for (const via of ["site", "serve"]) {
  console.log(via);
  const { server, address } = await HOSTS[via]();
  const browser = await chromium.launch(CHROMIUM);
  try {
    for (const parts of [[firstOdds, drags, flicks], [simulation]]) {
      const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
      await page.goto(address);
      for (const part of parts) await part(page);
      await page.close();
    }
  } finally {
    await browser.close();
    server?.kill();
  }
}
