// The page on phones, a tablet and a projector.

import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import {
  drag,
  enter,
  expectMean,
  expectStep,
  holdBack,
  jump,
  middle,
  openWith,
  preset,
  press,
  replay,
  startGame,
  test,
  token,
  view,
} from "./fixtures.js";

const SCREENS = [
  [375, 553],
  [390, 720],
  [768, 950],
  [1280, 720],
];
const QUESTION =
  "Which city, founded by Francisco Pizarro in 1535 on the banks of the river Rímac, is the capital of Peru?";

const screen = (width, height) => ({
  viewport: { width, height },
  hasTouch: width < 800,
  isMobile: width < 800,
});

async function expectInView(page, ...ids) {
  for (const id of ids) await expect(page.locator(`#${id}`)).toBeInViewport({ ratio: 0.999 });
}

/** `touch(type, ...points)` puts fingers on the screen, moves them and lifts them. */
async function fingers(page) {
  const browser = await page.context().newCDPSession(page);
  return (type, ...touchPoints) => browser.send("Input.dispatchTouchEvent", { type, touchPoints });
}

for (const [width, height] of SCREENS) {
  test.describe(`at ${width}×${height} @chromium @serve`, () => {
    test.use({ ...screen(width, height), reducedMotion: "reduce" });

    test("a capture and an extra roll are said beside Roll, with all else in view", async ({
      page,
    }) => {
      const rules = { again: "highest", capture: true };
      await openWith(page, { players: 3, names: ["Ann", "Bob", "Cy"], rules });
      await startGame(page);
      await replay(page, "5 5 6 6");
      for (const [happened, turn] of [
        ["Ann rolled 5, now on square 5.", "Bob"],
        ["Bob rolled 5, now on square 5. Sent Ann back to square 0.", "Cy"],
        ["Cy rolled 6, now on square 6. Cy rolls again.", "Cy"],
        ["Cy rolled 6, now on square 12. Cy rolls again.", "Cy"],
      ]) {
        await press(page, "Roll");
        await expect(page.locator("#last")).toHaveText(happened);
        await expect(page.locator("#turn")).toHaveText(`${turn} to roll`);
        await expectInView(page, "board", "turn", "turn-token", "dice-shown", "roll", "happened");
      }
      await expect(token(page, 1)).toHaveAttribute("data-on", "0");
      await expect(page.locator("#last .die circle")).toHaveCount(6);
      await expect(page.locator("#chances-note")).toContainText("simulated to within 0.7%");
      expect((await page.locator("#board").boundingBox()).height).toBeGreaterThan(height / 2);
      expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBe(height);
    });

    test("a question is shown whole and large, and eight tokens stand apart", async ({ page }) => {
      await openWith(page, { players: 8, labels: { 3: QUESTION }, answers: { 3: "Lima" } });
      await startGame(page);
      const expectApart = async () => {
        const boxes = await page
          .locator("#tokens path")
          .evaluateAll((all) => all.map((path) => path.getBoundingClientRect().toJSON()));
        const overlaps = (a, b) =>
          a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        const crowds = boxes.map((one) => boxes.filter((other) => overlaps(one, other)).length);
        expect(crowds).toEqual(Array(8).fill(1));
      };
      await expectApart();
      await replay(page, "3 ".repeat(8), "Go to their end");
      await expect(page.locator("#card p")).toHaveText(QUESTION);
      await expectApart();
      await press(page, "Show the answer");
      await expect(page.locator("#card p")).toHaveText([QUESTION, "Lima"]);
      await expectInView(page, "board", "card p:first-of-type", "card .answer", "roll");
      const size = await page
        .locator("#card .answer")
        .evaluate((p) => getComputedStyle(p).fontSize);
      expect(Number.parseFloat(size)).toBeGreaterThan(width > 700 ? 28 : 13);
    });

    test("axe finds no fault in any view, and none is wider than the screen", async ({ page }) => {
      const check = async () => {
        // To preload, axe would put the style sheets in the page, against its content policy.
        const axe = new AxeBuilder({ page }).options({ preload: false });
        expect((await axe.analyze()).violations).toEqual([]);
        for (const size of ["200%", ""]) {
          const widths = await page.evaluate((fontSize) => {
            Object.assign(document.documentElement.style, { fontSize });
            const scrollers = document.querySelectorAll("html, main, dialog[open], #choosing");
            return [...scrollers].map((one) => one.scrollWidth - one.clientWidth);
          }, size);
          expect(Math.max(...widths)).toBe(0);
        }
      };
      await drag(page, 0, 5);
      await enter(page, "die", "dx");
      await enter(page, "label", "Hop");
      await expect(page.locator("#faults .error")).toHaveCount(2);
      await check();
      await preset(page, "Mini");
      await enter(page, "players", 2);
      await enter(page, "square", 1);
      await enter(page, "label", "Hop");
      await view(page, "Play");
      await page.getByText("House rules").click();
      await check();
      await startGame(page);
      for (const rolls of ["1", "4 1 2"]) {
        await replay(page, rolls, "Go to their end");
        await expect(page.locator("#card p, #swings polyline").first()).toBeVisible();
        await check();
      }
      for (const [name, button, done] of [
        ["Play", "Moves", "#told li"],
        ["Simulate", "100", "#runs td"],
        ["Explain", "7", "#explanation .lit"],
        ["Design", "Design a board", "#go-edit"],
        ["Edit", "Save", "#paper"],
        ["Edit", "Open", "#pasted"],
      ]) {
        await view(page, name);
        await press(page, button);
        await expect(page.locator(done).first()).toBeVisible();
        await check();
        await page.keyboard.press("Escape");
      }
    });
  });
}

test.describe("with fingers @chromium", () => {
  test.use(screen(390, 720));

  test("two quick taps on Roll make one roll", async ({ page }) => {
    await page.emulateMedia({ reducedMotion: "reduce" });
    await startGame(page);
    await expect(page.locator("#roll")).toBeEnabled();
    // The page's clock moves only when it is told to, so a busy machine cannot part the taps.
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    const { x, y } = await page.locator("#roll").boundingBox();
    await page.touchscreen.tap(x + 20, y + 20);
    await expect(page.locator("#turn")).toHaveText("Player 2 to roll");
    await page.clock.runFor(120);
    await page.touchscreen.tap(x + 20, y + 20);
    await page.clock.resume();
    await expect(page.locator("#roll")).toBeEnabled();
    await expectStep(page, 1, 1);
  });

  test("a double tap on Undo takes back one roll", async ({ page }) => {
    await startGame(page);
    await replay(page, "3 4 5", "Go to their end");
    await expectStep(page, 3, 3);
    await expect(page.locator("#play")).not.toHaveClass("shielded");
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    for (const [pause, step] of [
      [120, 2],
      [500, 2],
      [0, 1],
    ]) {
      await page.locator("#undo-roll").tap();
      await expectStep(page, step, 3);
      await page.clock.runFor(pause);
    }
  });

  test("every button in Play has 44 pixels each way", async ({ page }) => {
    const expectLarge = async () => {
      const small = await page
        .locator("button:visible")
        .evaluateAll((all) =>
          all
            .filter((one) => Math.min(one.offsetWidth, one.offsetHeight) < 44)
            .map((one) => one.outerHTML),
        );
      expect(small).toEqual([]);
    };
    await openWith(page, {
      rules: { quiz: ["labels"] },
      labels: { 3: "Peru?" },
      answers: { 3: "Lima" },
    });
    await view(page, "Play");
    await expectLarge();
    await page.locator("#real-die").check();
    await startGame(page);
    await expectLarge();
    await press(page, "3");
    await expect(page.locator("#card").getByText("Show the answer")).toBeVisible();
    await expectLarge();
    await replay(page, "1 2");
    await expect(page.locator("#roll")).toBeVisible();
    await expectLarge();
  });

  test("a swipe scrolls and a pinch zooms, and neither edits", async ({ page }) => {
    // With its clock stopped, the page cannot take a busy machine's slow finger for a hold.
    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    const touch = await fingers(page);
    const from = await middle(page, 5);
    await touch("touchStart", from);
    for (let up = 20; up <= 200; up += 20) await touch("touchMove", { ...from, y: from.y - up });
    await touch("touchEnd");
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(100);
    await expectInView(page, "glance");
    await expect(page.locator("#glance")).toContainText("Typical game 7.7 min");

    await page.evaluate(() => scrollTo(0, 0));
    const { x, y } = await middle(page, 45);
    const apart = (by) => [-by, by].map((shift, id) => ({ x: x + shift, y, id }));
    await touch("touchStart", ...apart(30));
    for (let by = 40; by <= 120; by += 10) await touch("touchMove", ...apart(by));
    await touch("touchEnd");
    await expect.poll(() => page.evaluate(() => visualViewport.scale)).toBeGreaterThan(1.2);
    await expect(page.locator("#undo")).toBeDisabled();
    await expect(page.locator("#square")).toHaveValue("1");
  });

  test("a tap selects a square, and a hold and a drag add a snake", async ({ page }) => {
    const touch = await fingers(page);
    await page.locator('[data-at="33"]').tap();
    await expect(page.locator("#square")).toHaveValue("33");
    await touch("touchStart", await middle(page, 99));
    await expect(page.locator("#squares")).toHaveClass("holding");
    await touch("touchMove", await middle(page, 42));
    await touch("touchMove", await middle(page, 2));
    await touch("touchEnd");
    await expect(jump(page, 99, 2)).toBeAttached();
    await expectMean(page, "classic --players 2 --jumps 99:2");
    await expectInView(page, "glance", "notices");
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });

  test("an edit that is slow or fails has a sign in view @serve", async ({ page, host }) => {
    const release = await holdBack(page, "odds");
    await enter(page, "start", 1);
    await expect(page.locator("#glance")).toContainText("Working");
    await expectInView(page, "glance");
    await expect(page.locator("#method")).not.toContainText("Exact");
    await expect(page.locator("#typical")).toBeHidden();
    await release();
    await expectMean(page, "classic --players 2 --start 1");
    host.server.kill("SIGKILL");
    await enter(page, "start", 2);
    await expect(page.locator("#glance")).toContainText("The server is gone");
    await expectInView(page, "try-again");
    await expect(page.locator("#method")).not.toContainText("Exact");
  });
});
