import { execFileSync } from "node:child_process";
import { test as base, expect } from "@playwright/test";
import { LADDERS, serve } from "./server.js";

/** Each test has a server and an open page, on which nothing may throw or come from elsewhere. */
export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures from this pattern.
  served: async ({}, use) => {
    const served = await serve();
    await use(served);
    served.server.kill();
  },
  page: async ({ page, served }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    page.on(
      "console",
      (line) => line.text().includes("Security Policy") && faults.push(line.text()),
    );
    page.on(
      "request",
      (asked) => asked.url().includes(served.address.slice(0, -1)) || faults.push(asked.url()),
    );
    await page.goto(served.address);
    await expect(page.locator("#method")).toHaveText("Exact, for 2 players");
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** What the command prints with --json. */
export function command(line) {
  return JSON.parse(execFileSync(LADDERS, [...line.split(" "), "--json"], { stdio: "pipe" }));
}

export const square = (page, number) => page.locator(`[data-at="${number}"]`);
export const jump = (page, from, to) =>
  page.locator(`#picture [data-from="${from}"][data-to="${to}"]`);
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

export async function enter(page, id, text) {
  await page.locator(`#${id}`).fill(`${text}`);
  await page.locator(`#${id}`).blur();
}

export async function preset(page, name) {
  await press(page, "Open");
  await press(page, name);
  await expect(page.locator("#picture")).toContainText(name);
}

/** The page's mean must be the one that the command gives for these words. */
export async function expectMean(page, words) {
  const { mean } = command(`solve ${words} --count turns`);
  await expect(page.locator("#mean-turns")).toHaveText(`${Number(mean.toFixed(2))} turns`);
}
