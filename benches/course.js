// Times the course's page in Chromium: the first check of a file, later ones, and a class of 200.

import assert from "node:assert";
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { CHROMIUM } from "../crates/ladders-app/tests/browser/browsers.js";
import { site } from "../crates/ladders-app/tests/browser/hosts.js";
import { quantile } from "./quantile.js";

const STUDENTS = 200;
/** A student reads for this long before the first check. */
const READING_MS = 10_000;

/** @param {string} name */
const solution = (name) =>
  readFileSync(new URL(`../python/tests/grade/solutions/${name}.py`, import.meta.url), "utf8");
const right = solution("plain");
const wrong = right.replace("square = finish - (square - finish)", "square = finish");

const { server, address } = await site();
const browser = await chromium.launch(CHROMIUM);
const page = await browser.newPage();
// The page asks before it discards the marks of a class.
page.on("dialog", (dialog) => dialog.accept());

/** Runs in the page: from the press of the button to the score. */
function pressCheck() {
  const began = performance.now();
  const score = document.querySelector("#score") ?? document;
  return new Promise((resolve) => {
    new MutationObserver(() => resolve([performance.now() - began, score.textContent])).observe(
      score,
      { childList: true },
    );
    document.getElementById("run-check")?.click();
  });
}

/**
 * @param {string} code
 * @param {number} points
 */
async function timeCheck(code, points) {
  await page.locator("#code").fill(code);
  const [time, score] = await page.evaluate(pressCheck);
  assert.equal(score, `Score: ${points} of 100`);
  return time;
}

/**
 * @param {string} what
 * @param {string} code
 * @param {number} points
 */
async function timeChecks(what, code, points) {
  const times = [];
  for (let check = 0; check < 11; check++) {
    // A student takes a moment to make a change.
    await page.waitForTimeout(1000);
    times.push(await timeCheck(code, points));
  }
  console.log(
    `a second check of ${what}: median ${quantile(times, 0.5)} ms, 90% within ${quantile(times, 0.9)} ms`,
  );
}

try {
  await page.goto(`${address}course.html`);
  const loaded = await page.evaluate(() => performance.now());
  await page.waitForTimeout(Math.max(0, READING_MS - loaded));
  console.log(`the first check, of a wrong file: ${(await timeCheck(wrong, 75)).toFixed(0)} ms`);
  await timeChecks("a right file", right, 100);
  await timeChecks("a wrong file", wrong, 75);

  await page.getByRole("tab", { name: "Mark a class" }).click();
  const began = performance.now();
  const file = (/** @type {number} */ student) => ({
    name: `${student}.py`,
    mimeType: "text/plain",
    buffer: Buffer.from(student % 2 ? right : wrong),
  });
  await page
    .locator("#class-file")
    .setInputFiles(Array.from({ length: STUDENTS }, (_, student) => file(student)));
  await page.getByText("The mean score is 87.5").waitFor({ timeout: 900_000 });
  console.log(
    `a class of ${STUDENTS}, half of them wrong: ${((performance.now() - began) / 1000).toFixed(0)} s`,
  );

  await page.getByRole("tab", { name: "Set up a course" }).click();
  await page.locator("#kind").selectOption("simulation");
  await page.locator("#name-play_game").waitFor();
  await page.getByRole("tab", { name: "Check a file" }).click();
  await timeChecks("a simulation", solution("tutorial"), 100);
} finally {
  await browser.close();
  server.kill();
}
