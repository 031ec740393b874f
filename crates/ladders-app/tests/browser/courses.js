// What the tests of the course's page share.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "@playwright/test";
import { press, save, test, view } from "./fixtures.js";
import { LADDERS } from "./hosts.js";

export const GRADE = fileURLToPath(new URL("../../../../python/tests/grade", import.meta.url));
export const solution = (name) => readFileSync(`${GRADE}/solutions/${name}.py`, "utf8");
export const PLAIN = solution("plain");
export const BOUNCE = "square = finish - (square - finish)";
export const inMove = (line) => PLAIN.replace("    finish = len", `    ${line}\n    finish = len`);
export const ENDLESS = inMove("all(True for _ in iter(int, 1))");
/** Python's first start is slow on a busy machine. */
export const SLOW = { timeout: 90_000 };

export function write(name, contents) {
  const path = test.info().outputPath(name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents);
  return path;
}

export const grade = (...words) =>
  spawnSync(LADDERS, ["grade", ...words], { encoding: "utf8" }).stdout;
export const words = (text) => text.trim().split(/\s+/).join(" ");

export async function open(page, host, settings) {
  const link =
    settings && `#teacher1.${Buffer.from(JSON.stringify({ settings })).toString("base64url")}`;
  await page.goto(`${host.address}course.html${link ?? ""}`);
  await expect(page.locator("#loading")).toHaveCount(0);
}

/** Runs in the page. Playwright's `fill` would add a line in Firefox, and WebDriver has no clipboard. */
export function pasteOverAll(code) {
  const editor = document.getElementById("code");
  const options = { bubbles: true, cancelable: true };
  editor.focus();
  editor.dispatchEvent(new KeyboardEvent("keydown", { ...options, key: "a", ctrlKey: true }));
  const clipboardData = { getData: () => code };
  editor.dispatchEvent(Object.assign(new Event("paste", options), { clipboardData }));
}

export async function setCode(page, code) {
  await page.locator("#code").waitFor();
  await page.evaluate(pasteOverAll, code);
}

export async function check(page, code) {
  await view(page, "Check a file");
  return paste(page, code);
}

/** Gives all that the feedback says, hints and tables included. */
export async function paste(page, code) {
  await setCode(page, code);
  await page.locator("#score").evaluate((score) => score.replaceChildren());
  await press(page, "Check");
  await expect(page.locator("#score")).not.toBeEmpty(SLOW);
  const hint = page.getByRole("button", { name: /^Give me/ });
  while (await hint.count()) await hint.first().click();
  const parts = page.locator(
    "#feedback > *:not(section), #feedback section > :is(h3, pre), .hint, pre.table",
  );
  const [score, ...rest] = await page.locator("#score").or(parts).allTextContents();
  return words([...rest, score].join(" "));
}

/** The editor draws only the lines that are in view, so this asks for a file. */
export async function codeIn(page) {
  return readFileSync(await save(page, "Save"), "utf8");
}

export const studentsLink = (settings) =>
  `#student1.${Buffer.from(JSON.stringify({ settings })).toString("base64url")}`;

/** Gives the path of a zip with a folder for each of these. */
export function zipClass(sources, file = "chutes.py") {
  for (const [name, code] of Object.entries(sources)) write(`class/${name}/${file}`, code);
  const folder = test.info().outputPath("class");
  execFileSync("python3", ["-m", "zipfile", "-c", `${folder}.zip`, folder]);
  return `${folder}.zip`;
}

export async function mark(page, zip) {
  await view(page, "Mark a class");
  await page.locator("#class-file").setInputFiles(zip);
}

/** Closes the page, and comes back by the plain address. */
export async function comeBack(page, host) {
  await page.goto("about:blank");
  await open(page, host);
}
