// Simulate, Explain and Design.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  command,
  enter,
  expectMean,
  expectStep,
  holdBack,
  openWith,
  preset,
  press,
  square,
  startGame,
  test,
  view,
} from "./fixtures.js";

test("simulations of 10 to 10^8 games close in on the exact curve", async ({ page }) => {
  await preset(page, "Mini");
  await view(page, "Simulate");
  await expect(page.locator("#simulate-chart path.curve")).toBeVisible();
  await press(page, "Watch it converge");
  const games = Array.from({ length: 8 }, (_, power) => (10 ** (power + 1)).toLocaleString("en"));
  await expect(page.locator("#runs td:first-child")).toHaveText(games, { timeout: 60_000 });
  await expect(page.locator("#simulate-chart path.bars")).toBeVisible();
  const mean = Number(await page.locator("#runs tr:last-child td:nth-child(2)").textContent());
  expect(mean).toBeCloseTo(command("solve mini").mean, 1);
  expect(new Set(await page.locator("#runs td:last-child").allTextContents()).size).toBe(1);
  await expect(page.locator("#interval")).toContainText(/The 95% interval is 9.6\d+ to 9.6\d+/);
  const band = await page.locator("#running-mean polygon").getAttribute("points");
  const heights = band.split(" ").map((point) => Number(point.split(",")[1]));
  const middle = heights.length / 2;
  expect(heights.at(-1) - heights[0]).toBeGreaterThan(
    100 * (heights[middle] - heights[middle - 1]),
  );
});

test("Explain lights a square's row, equation and arrows, and spreads its chances @tour", async ({
  page,
}) => {
  await view(page, "Explain");
  await expect(page.locator("#explain-faults")).toContainText("takes up to 40");
  await press(page, "Explain the board Mini");
  await expect(page.locator("#explanation")).toContainText("300/31");
  await press(page, "7");
  const equation = "6x₇ = 6 + 2x₂ + x₅ + x₆ + x₇";
  await expect(page.locator("#equation")).toHaveText(equation);
  await expect(page.locator("#explanation .lit").nth(1)).toHaveText(/7\s*0\s*0\s*1\/3/);
  await expect(page.locator("#explanation .lit").nth(2)).toContainText(equation);
  const rolls = ["1, 3", "2", "4", "5", "6"].map((faces) => `roll ${faces}`);
  await expect(page.locator("#arrows text")).toHaveText(rolls);

  const { x, y, width, height } = await page.locator('#picture [data-square="3"]').boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await expect(page.locator("#equation")).toContainText("6x₃ =");
  await page.locator("#after").focus();
  for (let roll = 0; roll < 3; roll++) await page.keyboard.press("ArrowRight");
  const chances = command("solve mini --after 3").after.filter(Boolean);
  const shown = chances.map((chance) => `${(100 * chance).toFixed(1)}%`);
  await expect(page.locator("#chances text")).toHaveText(shown);
});

test("the page makes the worksheet that the command makes", async ({ page }) => {
  await preset(page, "Mini");
  await view(page, "Explain");
  await page.locator("#worksheet summary").click();
  await page.locator("#sheet-size").fill("5");
  await press(page, "Make the boards");
  await expect(page.locator("#worksheet-faults")).toContainText("a larger size");
  await page.locator("#sheet-size").fill("9");
  await page.locator("#sheet-seed").fill("4");
  await press(page, "Make the boards");
  const saving = page.waitForEvent("download");
  await press(page, "Save the key");
  const key = readFileSync(await (await saving).path(), "utf8");
  for (const { mean } of command("worksheet --size 9 --seed 4").boards)
    expect(key).toContain(`<td>${mean}`);
});

test("a seed gives the tally that it gives in the command @tour", async ({ page }) => {
  const exactMean = async (games) => {
    await view(page, "Simulate");
    await enter(page, "seed", 2 ** 40 + 7);
    await press(page, games);
    return page.locator("#runs td:nth-child(2)");
  };
  // Ten thousand games make a mean of four decimals exact. Each rule takes another path in the engine.
  for (const [id, value, flags] of [
    ["overshoot", "bounce", "--overshoot bounce"],
    ["again", "highest", "--overshoot bounce --again highest"],
    ["capture", "on", "--overshoot bounce --again highest --capture"],
  ]) {
    await view(page, "Edit");
    await page.locator(`#${id}`).selectOption(value);
    await expect(page.locator("#odds")).toHaveAttribute("aria-busy", "false");
    const words = `classic --players 2 --count turns -n 1e4 --seed ${2 ** 40 + 7} ${flags}`;
    await expect(await exactMean("10,000")).toHaveText(
      command(`simulate ${words}`).mean.toFixed(4),
    );
  }
});

test("long work shows, holds up no edit, and stops @tour", async ({ page, via }) => {
  await enter(page, "players", 8);
  await page.locator("#capture").selectOption("on");
  await expect(page.locator("#method")).toContainText("Simulated");
  await view(page, "Simulate");
  const bar = page.locator("#simulate-progress");
  await press(page, "100 million");
  await expect(bar).toBeVisible();
  if (via !== "serve") await expect(bar).toHaveAttribute("value", /^0\.\d+/);
  await press(page, "Stop");
  await expect(bar).toBeHidden();
  await expect(page.locator("#simulated")).toHaveText("Stopped.");
  await press(page, "100 million");
  await press(page, "Undo");
  await expectMean(page, "classic --players 8");
});

test("Simulate names its players, and keeps its scale @serve", async ({ page }) => {
  for (const capture of [false, true]) {
    await openWith(page, { names: ["Ann", "Bob"], rules: { capture } });
    await view(page, "Simulate");
    await expect(page.locator("#simulate-title")).toContainText("for 2 players");
    const scales = [];
    for (const games of ["10", "10,000"]) {
      await press(page, games);
      await expect(page.locator("#simulate-chart span.bars")).toHaveText(`${games} games`);
      scales.push(await page.locator("#simulate-chart text").allTextContents());
    }
    expect(scales[0]).toContain("2%");
    expect(scales[0]).toEqual(scales[1]);
    await expect(page.locator("#simulate-seats")).toContainText(/Ann won [45].*Bob won [45]/);
  }
});

test("a design allows for capture, and says that it simulated @chromium", async ({ page }) => {
  test.slow();
  await page.locator("#capture").selectOption("on");
  await view(page, "Design");
  await enter(page, "wish-players", 4);
  await press(page, "Design a board");
  await expect(page.locator("#designed")).toContainText(/4 players are over within (1[89]|20)/, {
    timeout: 60_000,
  });
  await expect(page.getByText("standard error is at most")).toBeVisible();
  await press(page, "Go on editing");
  await expect(page.locator("#capture")).toHaveValue("on");
  await expect(page.locator("#mean")).toContainText(/1[0-3]/);
});

test("a board is designed to end within 20 minutes for 3 players, and can be edited", async ({
  page,
}) => {
  await view(page, "Design");
  await enter(page, "wish-players", 3);
  await press(page, "Design a board");
  await expect(page.locator("#designed")).toContainText(/3 players are over within (1[89]|20)/);
  const [, mean] = /average is (\S+)/.exec(await page.locator("#designed").textContent());
  await press(page, "Go on editing");
  await expect(page.locator("#mean")).toHaveText(`${mean} min`);
  await expect(page.locator("#seats li")).toHaveCount(3);
  await press(page, "Remove all jumps");
  await expect(page.locator("#picture .ladder")).toHaveCount(0);

  await view(page, "Design");
  await enter(page, "wish-minutes", 0.5);
  await enter(page, "wish-size", 400);
  await enter(page, "wish-players", 8);
  await press(page, "Design a board");
  await expect(page.locator("#design-faults .error")).toContainText(
    /impossible.* Ask for more minutes, or for fewer squares.$/,
  );
});

test("a design keeps the name and the labels, tells its spread, and can be played @serve", async ({
  page,
}) => {
  await openWith(page, { labels: { 5: "Hop", 100: "Home" }, answers: { 5: "Skip" } });
  await enter(page, "name", "Zoo");
  await view(page, "Design");
  await enter(page, "wish-seconds", 25);
  await press(page, "Design a board");
  await expect(page.locator("#designed")).toContainText("That assumes 25 seconds a turn");
  await expect(page.locator("#odds")).toHaveAttribute("aria-busy", "false");
  const [typical, long] = await page.locator("#typical, #long").allTextContents();
  const spread = `are over within ${long}. A typical one takes ${typical},`;
  await expect(page.locator("#designed")).toContainText(spread);
  await expect(page.locator("#picture")).toContainText(/Zoo.*Hop.*Home/s);
  await press(page, "Play it");
  await expect(page.locator("#board-name")).toContainText("Zoo");
  await view(page, "Edit");
  await expect(page.getByLabel("Answer of square 5")).toHaveValue("Skip");
  await expect(square(page, await page.locator("#size").inputValue())).toHaveAccessibleName(/Home/);
});

test("a game stays while a slow design goes on, which can be stopped from there @serve", async ({
  page,
}) => {
  await startGame(page);
  await press(page, "Roll");
  await expectStep(page, 1, 1);
  const release = await holdBack(page, "design");
  const designAndPlay = async () => {
    await view(page, "Design");
    await press(page, "Design a board");
    await view(page, "Play");
  };
  await designAndPlay();
  await expect(page.locator("#stop-design")).toBeInViewport({ ratio: 1 });
  await press(page, "Stop");
  await expect(page.locator("#designing")).toBeHidden();

  await designAndPlay();
  await release();
  await expect(page.locator("#designing")).toContainText("The designed board is ready");
  await press(page, "Roll");
  await expectStep(page, 2, 2);
  await press(page, "Use it");
  await expect(page.locator("#earlier")).toContainText("You have a game of 2 rolls");
});
