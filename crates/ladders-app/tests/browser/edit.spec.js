import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  command,
  drag,
  enter,
  expectMean,
  holdBack,
  jump,
  pasteOn,
  preset,
  press,
  replay,
  square,
  test,
  view,
} from "./fixtures.js";
import { LADDERS } from "./hosts.js";

test("the figures are the solver's", async ({ page }) => {
  const { median, quantiles, wins } = command("solve classic --players 2 --quantiles 0.9");
  await expect(page.locator("#typical-turns")).toHaveText(`${median} turns`);
  await expect(page.locator("#typical")).toHaveText(`${Number((median / 6).toFixed(1))} min`);
  await expect(page.locator("#long-turns")).toHaveText(`${quantiles[0][1]} turns`);
  await expect(page.locator("#seats b")).toHaveText(
    wins.map((win) => `${(100 * win).toFixed(1)}%`),
  );
  await expect(page.locator("#picture")).toContainText(
    `typical game for 2 players: ${median} turns`,
  );
  await expect(page.locator("#odds-chart .bars[d]")).toBeVisible();
  await page.locator("#heat").selectOption("remaining");
  await expect(page.locator("#picture")).toContainText("still needs");
});

test("a jump is added, moved and removed, and that is undone and redone @tour", async ({
  page,
}) => {
  await drag(page, 79, 81);
  await expectMean(page, "classic --players 2 --jumps 79:81");
  await expect(page.locator("#change")).toContainText("longer");
  await drag(page, 81, 83);
  await expect(jump(page, 79, 83)).toBeAttached();
  await drag(page, 87, 88);
  await expectMean(page, "classic --players 2 --remove 87 --jumps 79:83,88:24");
  await press(page, "Remove jump");
  await expectMean(page, "classic --players 2 --remove 87 --jumps 79:83");
  for (let undone = 0; undone < 4; undone++) await press(page, "Undo");
  await expectMean(page, "classic --players 2");
  await expect(page.locator("#undo")).toBeDisabled();
  await page.keyboard.press("Control+Shift+Z");
  await expect(jump(page, 79, 81)).toBeAttached();
});

test("a picture that was changed edit by edit is the engine's", async ({ page }) => {
  await drag(page, 97, 3);
  await enter(page, "label", "Oh no");
  await square(page, 5).click();
  await page.locator("#mark").selectOption("roll_again");
  await drag(page, 28, 84);
  await expect(jump(page, 28, 84)).toHaveCount(0);

  const [labels, svg] = ["labels.csv", "board.svg"].map((name) => test.info().outputPath(name));
  writeFileSync(labels, "square,label\n97,Oh no\n");
  const board = "classic --jumps 97:3 --remove 28 --roll-again 5".split(" ");
  execFileSync(LADDERS, ["draw", ...board, "--labels", labels, "-o", svg], { stdio: "pipe" });
  const markup = (text) => {
    const whole = new DOMParser().parseFromString(text, "image/svg+xml");
    const lists = ["svg > :not(title)", "#picture svg > *"];
    const shapes = [whole.querySelectorAll(lists[0]), document.querySelectorAll(lists[1])];
    return shapes.map((all) => [...all].map((one) => new XMLSerializer().serializeToString(one)));
  };
  const [drawn, patched] = await page.evaluate(markup, readFileSync(svg, "utf8"));
  expect(patched).toEqual(drawn);
});

test("the keyboard alone edits the board and changes the view", async ({ page }) => {
  const keys = async (line) => {
    for (const key of line.split(" ")) await page.keyboard.press(key);
  };
  await page.locator("#save").focus();
  await keys("Tab ArrowRight Enter ArrowUp ArrowUp Enter");
  await expect(square(page, 2)).toHaveAccessibleName("Square 2, ladder from 2 to 22");
  await expect(square(page, 2)).toBeFocused();
  await keys("Enter ArrowRight Escape ArrowRight Delete");
  await expectMean(page, "classic --players 2 --jumps 2:22 --remove 4");
  await page.locator("#tab-edit").focus();
  await keys("ArrowLeft ArrowLeft");
  await expect(page.locator("#wishes")).toBeVisible();
});

test("a drag that changes or removes a jump says so, and offers a way back @serve", async ({
  page,
}) => {
  const notice = page.locator("#notices");
  await drag(page, 42, 20);
  await expect(notice).toContainText("The ladder from 21 to 42 is now a snake from 21 to 20");
  await press(page, "Add a snake from 42 to 20 instead");
  await expectMean(page, "classic --players 2 --jumps 42:20");
  await drag(page, 4, 14);
  await expect(notice).toContainText("Removed the ladder from 4 to 14");
  await press(page, "Undo that");
  await expect(jump(page, 4, 14)).toBeAttached();
  await press(page, "New board");
  await expectMean(page, "--size 100 --overshoot stay --players 2");
  await press(page, "Undo that");
  await expectMean(page, "classic --players 2 --jumps 42:20");
});

test("labels are added to those that there are, in a list that can be edited @serve", async ({
  page,
}) => {
  const words = Array.from({ length: 20 }, (_, index) => `cat ${"x".repeat(index)}`);
  await page.locator("#more-labels").fill(words.join("\n"));
  await press(page, "Add labels");
  await expect(page.locator("#label-list li")).toHaveCount(20);
  await press(page, "Open");
  await page.locator("#pasted").fill("dog\nhen");
  await page.locator("#holds").selectOption("labels");
  await press(page, "Open it");
  await expect(page.locator("#label-list li")).toHaveCount(22);
  await pasteOn(page, '[aria-label="Label of square 2"]', "2\tfox\n99\towl");
  await expect(page.locator("#notices")).toContainText("Added 1 label, and replaced 1");

  await page.getByLabel("Label of square 99", { exact: true }).fill("barn owl");
  await expect(square(page, 99)).toHaveAccessibleName("Square 99, barn owl");
  const place = page.getByLabel("Move the label of square 99 to");
  await place.selectText();
  await place.pressSequentially("97");
  await place.blur();
  await expect(square(page, 97)).toHaveAccessibleName("Square 97, barn owl");
  await press(page, "Remove the label of square 97");
  await expect(page.locator("#labels-title")).toHaveText("22 labels");
});

test("keys and pasting never act behind a dialog @serve", async ({ page }) => {
  await drag(page, 2, 23);
  await press(page, "Save");
  await page.keyboard.press("Control+Z");
  await pasteOn(page, "#saving", "3 12");
  await press(page, "Close");
  await drag(page, 5, 25);
  await expectMean(page, "classic --players 2 --jumps 2:23,5:25");
});

test("each field sets what it says", async ({ page }) => {
  await preset(page, "Track 30");
  const typed = { size: 36, players: 3, die: "2d3", start: 1, enter: 4, square: 20, "leads-to": 3 };
  for (const [id, text] of Object.entries(typed)) await enter(page, id, text);
  await enter(page, "square", 9);
  const rules = { overshoot: "win", again: "doubles", third: "cancel", chains: "follow" };
  for (const [id, value] of Object.entries({ ...rules, mark: "miss_turn" })) {
    await page.locator(`#${id}`).selectOption(value);
  }
  const flags = Object.entries(rules).map(([rule, value]) => `--${rule} ${value}`);
  const board = "track30 --size 36 --jumps 20:3 --miss-turn 9";
  await expectMean(page, `${board} --players 3 --die 2d3 --start 1 --enter 4 ${flags.join(" ")}`);
});

test("with capture two are solved, and three are simulated and said to be", async ({ page }) => {
  await page.locator("#capture").selectOption("on");
  await expectMean(page, "classic --players 2 --capture");
  await expect(page.locator("#method")).toContainText("Exact");
  await enter(page, "players", 3);
  await expect(page.locator("#method")).toContainText("Simulated");
  const shown = Number.parseFloat(await page.locator("#mean-turns").textContent());
  expect(
    shown / command("simulate classic --players 3 --capture -n 1e5 --seed 2").mean,
  ).toBeCloseTo(1, 1);
});

test("a fault is shown where it is, and the work is kept", async ({ page }) => {
  await drag(page, 0, 5);
  await expect(page.locator("#faults")).toContainText("0→5 begins on square 0");
  await expect(square(page, 5)).toHaveClass("faulty");
  await expect(page.locator("#typical")).toBeHidden();
  await drag(page, 2, 23);
  await expect(jump(page, 2, 23)).toBeAttached();
  await page.reload();
  await press(page, "Remove it");
  await expectMean(page, "classic --players 2 --jumps 2:23");

  for (const [id, bad, good] of [
    ["die", "dx", "d6"],
    ["size", 401, 100],
    ["start", 100, 0],
    ["players", 9, 2],
  ]) {
    await enter(page, id, bad);
    await expect(page.locator("[aria-invalid=true]")).toHaveId(id);
    await enter(page, id, good);
    await expect(page.locator("[aria-invalid=true]")).toHaveCount(0);
  }
  await enter(page, "size", 90);
  await expect(page.locator("#faults .error")).toHaveCount(5);
  await enter(page, "size", 100);
  await expectMean(page, "classic --players 2 --jumps 2:23");
  await enter(page, "size", 20);
  await press(page, "Remove these 18 parts");
  await expectMean(page, "--size 20 --jumps 4:14,16:6 --overshoot stay --players 2");
});

test("the board can still be edited while a setting is past the page's limits", async ({
  page,
}) => {
  await enter(page, "players", 9);
  await page.reload();
  await drag(page, 2, 23);
  await expect(jump(page, 2, 23)).toBeAttached();
  await expect(page.locator("#faults")).toContainText("9 players is outside");
});

test("what was typed for a square reaches it when another is tapped", async ({ page }) => {
  await square(page, 2).click();
  await page.locator("#leads-to").pressSequentially("23");
  await square(page, 5).click();
  await expect(jump(page, 2, 23)).toBeAttached();
});

test("markup in a label or a name stays text", async ({ page }) => {
  const markup = "<img/src=x>&lt;";
  await square(page, 5).click();
  for (const id of ["label", "name", "die"]) await enter(page, id, markup);
  await expect(page.locator("#faults")).toContainText(markup);
  await expect(page.locator("#picture text").first()).toHaveText(markup);
  await expect(square(page, 5)).toHaveAccessibleName(`Square 5, ${markup}`);
  await enter(page, "die", "d6");
  await view(page, "Play");
  await page.getByLabel("Name of player 1").fill(markup);
  await press(page, "Start the game");
  await replay(page, "5", "Go to their end");
  await expect(page.locator("#happened")).toContainText(`${markup} rolled`);
  await expect(page.locator("#told")).toContainText(`${markup} rolled`);
  await expect(page.locator("#card p")).toHaveText(markup);
  await expect(page.locator("main img, main image")).toHaveCount(0);
});

test("an answer that comes late does not overwrite a newer one @serve", async ({ page }) => {
  // This fetch cannot be broken off, and holds back its first odds and picture.
  await page.evaluate(() => {
    const real = window.fetch;
    const released = new Promise((resolve) => Object.assign(window, { release: resolve }));
    window.held = 0;
    window.fetch = async (route, { signal: _, ...options }) => {
      if (route.endsWith("picture")) window.fetch = real;
      const response = await real(route, options);
      const answer = await response.json();
      window.held++;
      await released;
      return { ok: true, json: async () => answer };
    };
  });
  await drag(page, 2, 99);
  await page.waitForFunction(() => window.held === 2);
  await drag(page, 99, 22);
  await expect(jump(page, 2, 22)).toBeAttached();
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, window.release())));
  await expect(jump(page, 2, 99)).toHaveCount(0);
  await expectMean(page, "classic --players 2 --jumps 2:22");
});

test("a server that is gone is reported @serve", async ({ page, host }) => {
  host.server.kill("SIGKILL");
  await enter(page, "players", 3);
  await expect(page.locator("#faults")).toContainText("The server is gone");
});

test("a value that a field cannot take has its error there, until it is mended", async ({
  page,
}) => {
  for (const [id, wrong, right, words] of [
    ["players", 2.5, 2, "Give a whole number."],
    ["start", 0.5, 0, "Give a whole number."],
    ["enter", "six", 6, "Like 6, or 1, 6."],
  ]) {
    const mistake = page.locator(`label:has(#${id}) .mistake`);
    await enter(page, id, wrong);
    await expect(mistake).toHaveText(words);
    await expect(page.locator(`#${id}`)).toHaveAttribute("aria-invalid", "true");
    await enter(page, id, right);
    await expect(mistake).toHaveCount(0);
  }
});

test("Ctrl-Z in a field goes on to the board, once there is no typing to undo @tour", async ({
  page,
}) => {
  await drag(page, 2, 23);
  await page.locator("#label").pressSequentially("Hop");
  await page.keyboard.press("Control+z");
  await expect(page.locator("#label")).toHaveValue("");
  await expect(jump(page, 2, 23)).toBeAttached();
  await page.keyboard.type("H");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Control+z");
  await expect(jump(page, 2, 23)).not.toBeAttached();

  await page.keyboard.press("Control+Shift+z");
  await page.locator("#more-labels").pressSequentially("a");
  await page.keyboard.press("Control+z");
  await expect(page.locator("#more-labels")).toHaveValue("");
  await expectMean(page, "classic --jumps 2:23 --players 2");
});

test("a drag that rests has its odds at once, and one that does not has a line meanwhile @serve", async ({
  page,
}) => {
  const answered = ["odds", "picture"].map((name) =>
    page.waitForEvent("requestfinished", (asked) => asked.url().endsWith(name)),
  );
  await square(page, 2).hover();
  await page.mouse.down();
  await square(page, 23).hover();
  await Promise.all(answered);
  await expect(jump(page, 2, 23)).not.toBeAttached();
  const release = await holdBack(page, "picture");
  await page.mouse.up();
  await expect(jump(page, 2, 23)).toBeAttached();
  await expectMean(page, "classic --players 2 --jumps 2:23");

  await drag(page, 3, 25);
  await expect(page.locator("#sketch")).toBeVisible();
  await release();
  await expect(jump(page, 3, 25)).toBeAttached();
  await expect(page.locator("#sketch")).toBeHidden();
});
