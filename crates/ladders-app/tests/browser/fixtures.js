import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { test as base, expect } from "@playwright/test";
import { HOSTS, LADDERS } from "./hosts.js";

/** Each test has a host and an open page, on which nothing may throw or come from elsewhere. */
export const test = base.extend({
  via: ["serve", { option: true }],
  host: async ({ via }, use) => {
    const host = await HOSTS[via]();
    await use(host);
    host.server?.kill();
  },
  page: async ({ page, host }, use) => {
    const faults = [];
    const isOurs = (address) => /^(blob|data):/.test(address) || address.startsWith(host.address);
    page.on("pageerror", (error) => faults.push(error));
    page.on("console", (line) => /Security.Policy/.test(line.text()) && faults.push(line.text()));
    page.on("request", (asked) => isOurs(asked.url()) || faults.push(asked.url()));
    await page.goto(host.address);
    await expectOdds(page);
    await use(page);
    expect(faults).toEqual([]);
  },
});

export async function expectOdds(page) {
  await expect(page.locator("#method")).toHaveText("Exact, for 2 players");
  await expect(page.locator("#odds")).toHaveAttribute("aria-busy", "false");
}

/** What the command prints with --json. */
export function command(line) {
  return JSON.parse(execFileSync(LADDERS, [...line.split(" "), "--json"], { stdio: "pipe" }));
}

/** A board as the page holds it. */
export function boardOf(words) {
  const { format: _, warnings: __, ...board } = command(`check ${words}`);
  return board;
}

export const square = (page, number) => page.locator(`[data-at="${number}"]`);
export const jump = (page, from, to) =>
  page.locator(`#picture [data-from="${from}"][data-to="${to}"]`);
export const token = (page, seat) => page.locator(`#tokens [data-seat="${seat}"]`);
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const view = (page, name) => page.getByRole("tab", { name }).click();

export async function middle(page, number) {
  const box = await square(page, number).boundingBox();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export async function drag(page, from, to) {
  await square(page, from).hover();
  await page.mouse.down();
  const { x, y } = await middle(page, to);
  await page.mouse.move(x, y, { steps: 3 });
  await page.mouse.up();
}

/** It presses real keys, since Firefox does not take a field that a script has filled for changed. */
export async function enter(page, id, text) {
  const field = page.locator(`#${id}`);
  await field.selectText();
  await field.pressSequentially(`${text}`);
  await field.blur();
}

export async function preset(page, name) {
  await press(page, "Open");
  await press(page, name);
  await expect(page.locator("#picture")).toContainText(name);
}

/**
 * Goes to a link within the page. `goto` will not do, since the page rewrites its own address: Chromium
 * may take that for the arrival and return too soon, and Firefox may wait for ever.
 */
export function follow(page, link) {
  return page.evaluate((hash) => Object.assign(location, { hash }) && null, link);
}

/** Opens the classic board with some changes, by a link. */
export async function openWith(page, { rules, labels = {}, answers, ...setup }) {
  const classic = boardOf("classic");
  const board = { ...classic, labels, answers, rules: { ...classic.rules, ...rules } };
  const link = `#v2.${Buffer.from(JSON.stringify({ ...setup, board })).toString("base64url")}`;
  await follow(page, link);
  await expect(page.locator("#undo")).toBeEnabled();
  await expect(page.locator("#odds")).toHaveAttribute("aria-busy", "false");
}

/** The setup in a link of the newest version, if it is one. */
export function setupIn(link) {
  const [, deflated] = link.split("#v3.");
  return deflated && JSON.parse(inflateSync(Buffer.from(deflated, "base64url")));
}

/** Drops files on the page. Each is its name, and its text or bytes. */
export async function drop(page, files) {
  const packed = Object.entries(files).map(([name, contents]) => [
    name,
    [...Buffer.from(contents)],
  ]);
  const dataTransfer = await page.evaluateHandle((packed) => {
    const data = new DataTransfer();
    for (const [name, bytes] of packed) data.items.add(new File([new Uint8Array(bytes)], name));
    return data;
  }, packed);
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** Says yes, or types this text, to the next question that the browser puts. */
export const agree = (page, text) => page.once("dialog", (dialog) => dialog.accept(text));

/** All that the browser keeps for the page, as one text. */
export const stored = (page) => page.evaluate(() => JSON.stringify({ ...localStorage }));

export function pasteOn(page, css, text) {
  return page.locator(css).evaluate((target, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    // Firefox would empty the data of a ClipboardEvent that a script made.
    const paste = new Event("paste", { bubbles: true, cancelable: true });
    target.dispatchEvent(Object.assign(paste, { clipboardData }));
  }, text);
}

export async function startGame(page) {
  await view(page, "Play");
  await page.locator("#start-game").click();
  await expectStep(page, 0, 0);
}

export const expectStep = (page, step, steps) =>
  expect(page.locator("#step")).toHaveText(`Roll ${step} of ${steps}`);

/** In a game, puts these rolls in its place. */
export async function replay(page, rolls, button = "Replay") {
  await press(page, "Moves");
  await page.locator("#rolls").fill(rolls);
  await press(page, button);
}

/** Holds back the server's answers to one question, until what this returns is called. */
export async function holdBack(page, question) {
  await page.evaluate((question) => {
    const real = window.fetch;
    const released = new Promise((resolve) => Object.assign(window, { release: resolve }));
    window.fetch = async (route, options) => {
      if (route.endsWith(question)) await released;
      return real(route, options);
    };
  }, question);
  return () => page.evaluate(() => window.release());
}

/** The page's mean must be the one that the command gives for these words. */
export async function expectMean(page, words) {
  const { mean } = command(`solve ${words} --count turns`);
  const shown = Number(mean.toFixed(mean < 10 ? 3 : 2));
  await expect(page.locator("#mean-turns")).toHaveText(`${shown} turns`);
  await expect(page.locator("#odds")).toHaveAttribute("aria-busy", "false");
}

/** Debian's Firefox does not tell Playwright of a download, so its file is caught on the way. */
async function catchDownload(page, start) {
  await page.evaluate(() => {
    const real = URL.createObjectURL;
    URL.createObjectURL = (file) => real(Object.assign(window, { file }).file);
    window.caught = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = async function () {
        resolve([this.download, (await window.file.bytes()).toBase64()]);
      };
    });
  });
  await start();
  const [name, base64] = await page.evaluate(() => window.caught);
  return { suggestedFilename: () => name, saveAs: (path) => writeFileSync(path, base64, "base64") };
}

/** Presses a button, and gives the path of the file that comes. */
export async function save(page, name) {
  const [download] =
    test.info().project.use.browserName === "firefox"
      ? [await catchDownload(page, () => press(page, name))]
      : await Promise.all([page.waitForEvent("download"), press(page, name)]);
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}
