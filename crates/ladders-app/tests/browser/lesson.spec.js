// A student does the assignment in the course's page.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  BOUNCE,
  codeIn,
  comeBack,
  grade,
  PLAIN,
  paste,
  SLOW,
  setCode,
  solution,
  studentsLink,
  words,
  write,
} from "./courses.js";
import { drop, press, stored, test } from "./fixtures.js";

async function begin(page, host, settings = "") {
  await page.goto(`${host.address}course.html${studentsLink(settings)}`);
  await expect(page.locator("#loading")).toHaveCount(0);
}

async function run(page, code, printed) {
  await setCode(page, code);
  await press(page, "Run");
  await expect(page.locator("#output")).toContainText(printed, SLOW);
}

async function shell(page, line, answer) {
  await page.locator("#shell").fill(line);
  await page.keyboard.press("Enter");
  await expect(page.locator("#output > :last-child")).toHaveText(answer, SLOW);
  await expect(page.locator("#stop-run")).toBeHidden();
}

const marked = (page) => page.locator("#code .cm-lintRange");

test("the page opens with the starter and the handout, whose questions take answers @site @tour", async ({
  page,
  host,
}) => {
  await begin(page, host);
  expect(await stored(page)).not.toContain("YOUR NAME");
  const starter = test.info().outputPath("starter.py");
  grade("--starter", starter);
  expect(await codeIn(page)).toBe(readFileSync(starter, "utf8"));
  await expect(page.locator("#handout .chute")).toHaveCount(1);

  const field = page.getByLabel(/Your answer.*make_track/);
  for (const [answer, verdict] of [
    ["[0, 3, 2, 3]", /^No/],
    ["0 3 2 3 4", /numbers are right/],
    ["[0,3,2,3, 4]", /^Yes/],
  ]) {
    await expect(page.locator("#handout details[open]")).toHaveCount(0);
    await field.fill(answer);
    await field.press("Enter");
    await expect(page.locator("#handout form p").first()).toHaveText(verdict);
  }
  await expect(page.locator("#handout details[open]")).toHaveCount(1);
});

test("Run shows what is printed and marks an error, and the Shell goes on from it @site @tour", async ({
  page,
  host,
}) => {
  await begin(page, host);
  await run(
    page,
    "def double(n):\n    return 2 * n\nprint('<b>', double(2))\nprint(1 / 0)",
    /<b> 4.*line 4.*ZeroDivisionError/s,
  );
  await expect(marked(page)).toHaveText("print(1 / 0)");
  await shell(page, "x = double(5)", ">>> x = double(5)");
  await shell(page, "double(x)", "20");
  await shell(page, "input()", /cannot be answered on this page/);
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowUp");
  await expect(page.locator("#shell")).toHaveValue("double(x)");

  await setCode(page, "def double(n):\n    return n + n + 1");
  await shell(page, "double(1)", "3");
  await run(page, "x = 1\nif x = 2:\n    pass", "SyntaxError");
  await expect(marked(page)).toHaveText("if x = 2:");
  await run(page, "for i in range(50000):\n    print('turn', i)", "more than this page shows");
  await shell(page, "i", "49999");
});

test("Stop ends a run, and keeps what it printed @site", async ({ page, host }) => {
  await begin(page, host);
  await run(page, "print(1)", "1");
  await setCode(page, "print('so far')\nwhile True:\n    pass");
  await press(page, "Run");
  await page.waitForTimeout(4000);
  await press(page, "Stop");
  await expect(page.locator("#output")).toContainText("You stopped it.");
  await run(page, "print(2 + 3)", "5");
});

test("the tutorial's figures come out, and its histogram is drawn @site", async ({
  page,
  host,
}) => {
  await begin(page, host, 'exercise.kind = "simulation"');
  const tutorial = solution("tutorial").replace("counts.argmax()", "counts.index(max(counts))");
  await run(page, tutorial, /21 23\s+9.5953.*Mostly 3 rolls.*the page’s own chart/s);
  await expect(page.locator("#output .bars").first()).toHaveAttribute("d", /^(M[^M]+){78}$/);
  expect(await paste(page, `${tutorial}print(lenghts)`)).toMatch(
    /FAILED The file can be imported.*NameError on line 30/,
  );
});

test("Check gives the command's words, hints one at a time, and a trace to step through @site @tour", async ({
  page,
  host,
}) => {
  await begin(page, host);
  const faulty = PLAIN.replace(BOUNCE, "return 2 * finish - square");
  await setCode(page, faulty);
  await press(page, "Check");
  await expect(page.locator("#step-wrong")).toHaveText(/Line 23: Your code returns 1/, SLOW);
  await expect(marked(page).first()).toContainText("return");
  await expect(page.locator("#step-right")).toHaveText(
    /bounces back to 3 − 2 = 1. A ladder takes it up to 2/,
  );
  await expect(page.locator("#overlay .right")).toHaveAttribute("data-on", "2");
  await expect(page.locator("#overlay .wrong")).toHaveAttribute("data-on", "1");
  await expect(page.locator(".hint")).toHaveCount(0);
  await press(page, "Give me a hint");
  await expect(page.locator(".hint")).toHaveText([
    "Hint: Your code goes wrong with ladders and chutes.",
  ]);
  await press(page, "Give me another hint");
  await expect(page.locator(".hint").nth(1)).toContainText("no jump after a bounce");

  const forgets = PLAIN.replace(
    "turn + 1\n",
    "turn + 1\n        else:\n            arrival = -1\n",
  );
  const feedback = (await paste(page, forgets)).replace(/Hint: Your code goes wrong .*?\. /, "");
  expect(feedback).toBe(words(grade(write("chutes.py", forgets))));
  await expect(page.locator(".at-step")).toHaveText("arrival = -1");
  await expect(page.locator("#variables .changed")).toHaveText("arrival-1");
  await page.locator("#step-slider").press("Home");
  await expect(page.locator(".at-step")).toHaveText("def play(track, rolls):");
  await expect(page.locator("#step-wrong")).toHaveText("");
  await expect(page.locator("#overlay .right")).toHaveAttribute("data-on", "0");

  await page.locator("#code").pressSequentially("#");
  await expect(page.locator("#stale")).toBeVisible();
  await expect(page.locator("#trace")).toBeHidden();
  await page.keyboard.press("Control+z");
  await expect(page.locator("#stale")).toBeHidden();
});

test("the page tells of an older saved file, and a dropped one can be undone @site", async ({
  page,
  host,
}) => {
  await begin(page, host);
  await setCode(page, "# mine");
  const download = page.waitForEvent("download");
  await page.keyboard.press("Control+s");
  expect((await download).suggestedFilename()).toBe("chutes.py");
  await expect(page.locator("#saved")).toContainText("Saved as chutes.py");
  await page.keyboard.type("!");
  await comeBack(page, host);
  await expect(page.locator("#saved")).toContainText("is older than this code");

  await drop(page, { "other.py": "# dropped" });
  await expect(page.locator("#code")).toHaveText("# dropped");
  await press(page, "Undo");
  await expect(page.locator("#code")).toHaveText("# mine!");
  await press(page, "Start again");
  await expect(page.locator("#code")).toContainText("YOUR NAME");
  await press(page, "Undo");
  await expect(page.locator("#code")).toHaveText("# mine!");
});

test("the keyboard alone indents, leaves the editor, runs and checks @site @chromium", async ({
  page,
  host,
}) => {
  await begin(page, host);
  await page.locator("#code").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.type("for i in [7]:\nprint(i)");
  await page.keyboard.press("Control+Enter");
  await expect(page.locator("#output")).toHaveText("7", SLOW);
  for (const key of ["Escape", "Tab"]) await page.keyboard.press(key);
  await expect(page.locator("#run")).toBeFocused();
  await page.keyboard.press("Control+Shift+Enter");
  await expect(page.locator("#said")).toContainText("Score: 10 of 100", SLOW);
});
