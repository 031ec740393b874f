import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { command, drag, enter, expectMean, preset, press, test, view } from "./fixtures.js";

const token = (page, seat) => page.locator(`#tokens [data-seat="${seat}"]`);

async function replay(page, rolls) {
  await view(page, "Play");
  await page.locator("#rolls").fill(rolls);
  await press(page, "Replay");
}

/** From now on, the page lists the square on which each animation ends. */
async function watchAnimations(page) {
  await page.evaluate(() => {
    const real = Element.prototype.animate;
    window.ends = [];
    Element.prototype.animate = function (frames, options) {
      const [x, y] = frames
        .at(-1)
        .transform.match(/[\d.]+/g)
        .map(Number);
      const rects = [...document.querySelectorAll("[data-at]")];
      window.ends.push(
        Number(
          rects.find((rect) => {
            const [left, top] = [rect.x.baseVal.value, rect.y.baseVal.value];
            return left < x && x < left + 100 && top < y && y < top + 100;
          }).dataset.at,
        ),
      );
      return real.call(this, frames, options);
    };
  });
}

test("simulations of 10 to 10^8 games close in on the exact curve", async ({ page }) => {
  await preset(page, "Mini");
  await view(page, "Simulate");
  await expect(page.locator("#simulate-chart path.curve")).toBeVisible();
  await press(page, "Watch it converge");
  const games = Array.from({ length: 8 }, (_, power) => (10 ** (power + 1)).toLocaleString("en"));
  await expect(page.locator("#runs td:first-child")).toHaveText(games, { timeout: 60_000 });
  await expect(page.locator("#simulate-chart path.bars")).toBeVisible();
  const mean = Number(await page.locator("#runs tr:last-child td:nth-child(2)").textContent());
  expect(mean).toBeCloseTo(command("solve mini --players 2").mean, 1);
});

test("a seed gives the tally that it gives in the command", async ({ page }) => {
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

test("long work shows, holds up no edit, and stops", async ({ page, via }) => {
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

test("named players roll until one wins", async ({ page }) => {
  await preset(page, "Mini");
  await page.locator("#overshoot").selectOption("win");
  await view(page, "Play");
  await page.getByLabel("Name of player 1").fill("Ann");
  await page.getByLabel("Name of player 2").fill("Bob");
  await expect(page.locator("#turn")).toHaveText("Ann to roll");
  for (let rolls = 1; await page.locator("#roll").isEnabled(); rolls++) {
    await press(page, "Roll");
    await expect(page.locator("#step")).toHaveText(`Roll ${rolls} of ${rolls}`);
  }
  const rolls = (await page.locator("#rolls").inputValue()).replaceAll(" ", "");
  const { winner, final } = command(`play mini --overshoot win --players 2 --rolls ${rolls}`);
  await expect(page.locator("#turn")).toHaveText(`${["Ann", "Bob"][winner - 1]} wins!`);
  await expect(token(page, 2)).toHaveAttribute("data-on", `${final[1]}`);
  await press(page, "New game");
  await expect(page.locator("#turn")).toHaveText("Ann to roll");
});

test("tokens are not animated for those who asked for less motion @chromium", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await replay(page, "4");
  await watchAnimations(page);
  await press(page, "Forward");
  await expect(token(page, 1)).toHaveAttribute("data-on", "14");
  expect(await page.evaluate(() => window.ends)).toEqual([]);
});

test("typed rolls replay forward and back, through each step, bounce and jump", async ({
  page,
}) => {
  await preset(page, "Mini");
  await replay(page, "4, 1, 3");
  await expect(page.locator("#step")).toHaveText("Roll 0 of 3");
  await watchAnimations(page);
  for (const [seat, square] of [
    [1, 7],
    [2, 1],
    [1, 2],
  ]) {
    await press(page, "Forward");
    await expect(token(page, seat)).toHaveAttribute("data-on", `${square}`);
  }
  expect(await page.evaluate(() => window.ends)).toEqual([1, 2, 3, 4, 7, 1, 8, 9, 8, 2]);
  await expect(page.locator("#told li").first()).toContainText("bounced back to 8");
  await press(page, "Back");
  await expect(token(page, 1)).toHaveAttribute("data-on", "7");
  const { wins } = command("solve mini --from 7,1");
  await expect(page.locator("#racers b")).toHaveText(
    wins.map((win) => `${(100 * win).toFixed(0)}%`),
  );

  await replay(page, "4, 9");
  await expect(page.locator("#play-faults")).toContainText("Roll 2 of the list is 9");
  await expect(page.locator("#rolls")).toHaveValue("4, 9");
});

test("rolls that were typed outlast a late answer", async ({ page }) => {
  await view(page, "Play");
  await enter(page, "rolls", "2,5");
  // A new name has the game asked for again.
  await page.getByLabel("Name of player 1").fill("Ann");
  await expect(page.locator("#turn")).toHaveText("Ann to roll");
  await expect(page.locator("#rolls")).toHaveValue("2,5");
  await press(page, "New game");
  await expect(page.locator("#rolls")).toHaveValue("");
});

test("a game comes back with its board after an edit is undone and redone", async ({ page }) => {
  await drag(page, 2, 23);
  await replay(page, "2,5");
  await press(page, "Forward");
  await expect(token(page, 1)).toHaveAttribute("data-on", "23");
  await press(page, "Undo");
  await expect(page.locator("#step")).toHaveText("Roll 0 of 0");
  await press(page, "Redo");
  await expect(page.locator("#step")).toHaveText("Roll 1 of 2");
  await expect(token(page, 1)).toHaveAttribute("data-on", "23");
});

test("a capture sends a token back, and its odds are simulated", async ({ page }) => {
  await page.locator("#capture").selectOption("on");
  await replay(page, "2,2");
  await expect(page.locator("#step")).toHaveText("Roll 0 of 2");
  await press(page, "Forward");
  await press(page, "Forward");
  await expect(token(page, 2)).toHaveAttribute("data-on", "2");
  await expect(token(page, 1)).toHaveAttribute("data-on", "0");
  await expect(page.locator("#chances-note")).toContainText("simulated to within 0.7%");
});

test("a board is designed for 15 minutes and 3 players, and can be edited", async ({ page }) => {
  await view(page, "Design");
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
  await press(page, "Design another");
  await expect(page.locator("#design-faults .error")).toBeVisible();
});

for (const viewport of [
  { width: 1366, height: 768 },
  { width: 390, height: 844 },
]) {
  test(`axe finds no fault in any view at ${viewport.width} pixels @chromium`, async ({ page }) => {
    const check = async () =>
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
    await page.setViewportSize(viewport);
    await drag(page, 0, 5);
    await enter(page, "die", "dx");
    await expect(page.locator("#faults .error")).toHaveCount(2);
    await check();
    await preset(page, "Mini");
    await check();
    for (const [name, button, done] of [
      ["Simulate", "100", "#runs td"],
      ["Play", "Roll", "#told li"],
      ["Design", "Design a board", "#go-edit"],
      ["Edit", "Save", "#paper"],
    ]) {
      await view(page, name);
      await press(page, button);
      await expect(page.locator(done).first()).toBeVisible();
      await check();
    }
    await press(page, "Close");
    await press(page, "Open");
    await check();
  });
}
