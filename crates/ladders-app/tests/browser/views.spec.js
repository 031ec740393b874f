// Simulate and Design.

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
  await expect(page.locator("#designed")).toContainText(/4 players takes 1[45]/, {
    timeout: 60_000,
  });
  await expect(page.getByText("standard error is at most")).toBeVisible();
  await press(page, "Go on editing");
  await expect(page.locator("#capture")).toHaveValue("on");
  await expect(page.locator("#mean")).toContainText(/1[45]/);
});

test("a board is designed for 15 minutes and 3 players, and can be edited", async ({ page }) => {
  await view(page, "Design");
  await enter(page, "wish-players", 3);
  await press(page, "Design a board");
  await expect(page.locator("#designed")).toContainText(/3 players takes 1[45]/);
  await press(page, "Go on editing");
  await expect(page.locator("#mean")).toHaveText(/^(14\.[89]|15|15\.[12])\smin$/);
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
  const spread = `A typical one takes ${typical}, and nine in ten are over within ${long}.`;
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
