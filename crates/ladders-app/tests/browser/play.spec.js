import { expect } from "@playwright/test";
import {
  command,
  drag,
  enter,
  expectStep,
  holdBack,
  openWith,
  preset,
  press,
  replay,
  startGame,
  test,
  token,
  view,
} from "./fixtures.js";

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

test("a game is set up, played to a win, charted and played again @tour", async ({ page }) => {
  await preset(page, "Mini");
  await view(page, "Play");
  await page.getByLabel("Number of players").selectOption("2");
  await page.getByLabel("Name of player 1").fill("Ann");
  await page.getByLabel("Name of player 2").fill("Bob");
  await page.getByLabel("Token of player 2").selectOption("🦊");
  await page.getByText("House rules").click();
  await page.locator("#house-overshoot").selectOption("win");
  await press(page, "Start the game");
  await expect(page.locator("#turn")).toHaveText("Ann to roll");
  await expect(page.locator("#tokens text")).toHaveText(["A", "🦊"]);
  await expect(page).toHaveURL(/#v3\./);

  let rolls = 0;
  while (await page.locator("#roll").isVisible()) {
    await press(page, "Roll");
    rolls++;
    await expectStep(page, rolls, rolls);
    await expect(page.locator("#last")).toHaveAttribute("data-moving", "false");
  }
  await press(page, "Moves");
  const list = (await page.locator("#rolls").inputValue()).replaceAll(" ", "");
  await press(page, "Close");
  const { winner, final } = command(`play mini --overshoot win --players 2 --rolls ${list}`);
  await expect(page.locator("#turn")).toHaveText(`${["Ann", "Bob"][winner - 1]} wins!`);
  await expect(token(page, 2)).toHaveAttribute("data-on", `${final[1]}`);
  await expect(page.locator("#swings polyline")).toHaveCount(2);
  const line = await page.locator(`#swings [data-seat="${winner}"]`).getAttribute("points");
  expect(line.split(" ")).toHaveLength(rolls + 1);
  await press(page, "Play again");
  await expect(page.locator("#turn")).toHaveText("Ann to roll");
  await expectStep(page, 0, 0);
});

test("nothing moves for those who asked for less motion @chromium", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await startGame(page);
  await replay(page, "4");
  await watchAnimations(page);
  await page.evaluate(() => addEventListener("animationstart", () => window.ends.push("style")));
  await press(page, "Roll");
  await expect(token(page, 1)).toHaveAttribute("data-on", "14");
  await expect(page.locator("#roll")).toBeEnabled();
  expect(await page.evaluate(() => window.ends)).toEqual([]);
});

test("typed rolls replay forward and back, through each step, bounce and jump", async ({
  page,
}) => {
  await preset(page, "Mini");
  await enter(page, "players", 2);
  await startGame(page);
  await replay(page, "4, 1, 3");
  await expectStep(page, 0, 3);
  await watchAnimations(page);
  for (const [seat, square] of [
    [1, 7],
    [2, 1],
    [1, 2],
  ]) {
    await press(page, "Roll");
    await expect(token(page, seat)).toHaveAttribute("data-on", `${square}`);
  }
  expect(await page.evaluate(() => window.ends)).toEqual([1, 2, 3, 4, 7, 1, 8, 9, 8, 2]);
  await expect(page.locator("#happened")).toContainText("bounced back to 8");
  await expect(page.locator("#said")).toContainText(
    /rolled 3.*snake from 8 to 2.*Player 2 to roll/s,
  );
  await press(page, "Undo");
  await expect(token(page, 1)).toHaveAttribute("data-on", "7");
  const { wins } = command("solve mini --from 7,1");
  await expect(page.locator("#racers b")).toHaveText(
    wins.map((win) => `${(100 * win).toFixed(0)}%`),
  );

  await replay(page, "4, 9");
  await expect(page.locator("#replay-faults")).toContainText("Roll 2 of the list is 9");
  await press(page, "Close");
  await expectStep(page, 2, 3);
  await press(page, "Moves");
  await expect(page.locator("#rolls")).toHaveValue("4, 9");
  await expect(page.locator("#replay-faults")).toBeEmpty();
});

test("a reload, and Back and Forward, come to the same position", async ({ page, host }) => {
  await startGame(page);
  await replay(page, "4, 2, 3", "Go to their end");
  await press(page, "Undo");
  // Locators would wait for a load, which Firefox does not report of a page from its Back cache.
  const position = () => ({
    step: document.querySelector("#step")?.textContent,
    showsRoll: document.querySelector("#roll")?.checkVisibility(),
    square: document.querySelector('#tokens [data-seat="1"]')?.dataset.on,
  });
  const expected = { step: "Roll 2 of 3", showsRoll: true, square: "14" };
  const expectPosition = () =>
    expect(async () => expect(await page.evaluate(position)).toEqual(expected)).toPass({
      timeout: 20_000,
    });
  await expectPosition();
  await page.reload();
  await expectPosition();

  await openWith(page, { players: 3 });
  await expect(page.locator("#set-up")).toBeVisible();
  await page.evaluate(() => history.back());
  await expectPosition();
  await page.goto(`${host.address}?elsewhere`);
  await view(page, "Edit");
  await expect(page.locator("#odds")).toBeVisible();
  await page.evaluate(() => history.back());
  await expectPosition();
});

test("Undo takes back the last roll, and rolling again gives the same @serve", async ({ page }) => {
  await view(page, "Play");
  await page.getByLabel("Name of player 1").fill("Ann");
  await page.getByText("House rules").click();
  await enter(page, "house-die", "d50");
  await press(page, "Start the game");
  await press(page, "Roll");
  await expect(page.locator("#turn")).toHaveText("Player 2 to roll");
  const happened = await page.locator("#happened").textContent();
  for (const undo of [() => press(page, "Undo"), () => page.keyboard.press("Control+Z")]) {
    await undo();
    await expect(page.locator("#turn")).toHaveText("Ann to roll");
    await page.reload();
    await press(page, "Roll");
    await expect(page.locator("#happened")).toHaveText(happened);
  }
});

test("no game is lost without a question or Undo @serve", async ({ page }) => {
  await startGame(page);
  await replay(page, "2, 5", "Go to their end");
  await replay(page, "");
  await expect(page.locator("#replay-faults")).toContainText("There are no rolls to replay");
  await page.keyboard.press("Escape");
  await expectStep(page, 2, 2);

  await press(page, "New game");
  await expect(page.locator("#earlier")).toContainText("You have a game of 2 rolls");
  await page.getByLabel("Number of players").selectOption("3");
  await press(page, "Undo that, and go back to it");
  await expect(page.locator("#racers li")).toHaveCount(2);
  await expectStep(page, 2, 2);

  await press(page, "New game");
  await press(page, "Start a new game");
  await expectStep(page, 0, 0);
  await press(page, "Undo");
  await expectStep(page, 2, 2);
  await replay(page, "6");
  await expectStep(page, 0, 1);
  await press(page, "Undo");
  await expectStep(page, 2, 2);

  await view(page, "Edit");
  await drag(page, 2, 23);
  await view(page, "Play");
  await expect(page.locator("#earlier")).toContainText("have changed since");
  await view(page, "Edit");
  await press(page, "Undo");
  await view(page, "Play");
  await expect(page.locator("#roll")).toBeVisible();
  await expect(token(page, 1)).toHaveAttribute("data-on", "2");
});

test("a table with real dice enters its rolls @serve", async ({ page }) => {
  await openWith(page, { rules: { die: "2d6", again: "doubles" } });
  await view(page, "Play");
  await page.getByLabel("We roll a real die").check();
  await press(page, "Start the game");
  await expect(page.locator("#roll")).toBeHidden();
  for (const face of ["3", "3"]) await press(page, face);
  await expect(page.locator("#happened")).toContainText(/rolled 3\+3.*Player 1 rolls again/);
  await press(page, "Undo");
  await expectStep(page, 0, 1);
  await press(page, "6");
  await expect(page.locator("#dice-shown .die").first()).toHaveAccessibleName("6");
  await press(page, "Undo");
  for (const face of ["3", "2"]) await press(page, face);
  await expect(token(page, 1)).toHaveAttribute("data-on", "5");

  await openWith(page, { rules: { die: "d20" } });
  await press(page, "Start a new game");
  for (const typed of ["21", "17"]) {
    await page.locator("#typed-roll").fill(typed);
    await press(page, "Move");
    if (typed === "21") await expect(page.locator("#play-faults")).toContainText("cannot show");
  }
  await expect(token(page, 1)).toHaveAttribute("data-on", "17");
});

test("a roll that is slow or fails has a sign in view @serve", async ({ page, host }) => {
  await page.setViewportSize({ width: 375, height: 553 });
  await startGame(page);
  const release = await holdBack(page, "play");
  await press(page, "Roll");
  await expect(page.locator("#roll")).toHaveText("Rolling…");
  await release();
  await expectStep(page, 1, 1);
  host.server.kill("SIGKILL");
  await press(page, "Roll");
  await expect(page.locator("#play-faults")).toContainText("The server is gone");
  await expect(page.locator("#play-faults")).toBeInViewport({ ratio: 1 });
  await expectStep(page, 1, 1);
});

test("after a slow start, Roll takes a click as soon as it looks ready @serve", async ({
  page,
}) => {
  await view(page, "Play");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  const release = await holdBack(page, "play");
  await press(page, "Start the game");
  await page.clock.runFor(1000);
  await release();
  await expect(page.locator("#roll")).toBeEnabled();
  const { x, y } = await page.locator("#roll").boundingBox();
  await page.mouse.click(x + 20, y + 20);
  await expectStep(page, 1, 1);
});

test("the exercises' boards open for one player @serve", async ({ page }) => {
  await preset(page, "Mini");
  await expect(page.locator("#mean-turns")).toHaveText("9.677 turns");
  await expect(page.locator("#players")).toBeInViewport();
  for (const [name, players] of [
    ["Track 30", "1"],
    ["Classic", "2"],
  ]) {
    await preset(page, name);
    await expect(page.locator("#players")).toHaveValue(players);
  }
});

test("going back to a game keeps later labels, and the newer game can be had again @serve", async ({
  page,
}) => {
  await startGame(page);
  await replay(page, "2, 5", "Go to their end");
  await view(page, "Edit");
  await enter(page, "label", "Hop");
  await enter(page, "players", 3);
  await startGame(page);
  await press(page, "Roll");
  await expectStep(page, 1, 1);
  await press(page, "Undo");
  await expectStep(page, 0, 1);
  await press(page, "Undo");
  await expectStep(page, 2, 2);
  await expect(page.locator("#picture")).toContainText("Hop");
  await press(page, "Return to the newer one");
  await expectStep(page, 0, 1);
  await expect(page.locator("#racers li")).toHaveCount(3);
});
