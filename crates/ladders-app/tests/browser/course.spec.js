// The course's page, beside the command.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import {
  BOUNCE,
  check,
  codeIn,
  comeBack,
  grade,
  inMove,
  mark,
  open,
  PLAIN,
  paste,
  SLOW,
  setCode,
  solution,
  write,
  zipClass,
} from "./courses.js";
import { agree, drop, enter, press, save, stored, test, view } from "./fixtures.js";

// Somebody has this in a mail. It must open for ever, so never change it.
const LINK_V1 =
  "#student1.eyJzZXR0aW5ncyI6IltleGVyY2lzZV1cbmtpbmQgPSBcInNpbXVsYXRpb25cIlxuYm9hcmQgPSBcIm93bi5qc29uXCJcbiIsImJvYXJkIjp7Im5hbWUiOiJvd24uanNvbiIsImJhc2U2NCI6ImV5SnphWHBsSWpvNUxDSnFkVzF3Y3lJNlcxczBMRGRkTEZzNExERmRYWDA9In19";
// Somebody's browser holds this, and likewise.
const COURSE_1 =
  '{"settings":"[exercise]\\nkind = \\"simulation\\"\\nboard = \\"own.json\\"\\nnames.play_game = \\"go\\"","board":{"name":"own.json","base64":"eyJzaXplIjo5fQ=="}}';
const STORAGE_1 = {
  "ladders.course.a1": `{"version":1,"changed":1798615200000,"work":{"course":${COURSE_1},"kind":"simulation","title":"snakes.py, the simulation exercise"}}`,
  "ladders.code.b2":
    '{"version":1,"changed":1798615200000,"work":{"file":"snakes.py","text":"# Zoë\\n","is_typed":true}}',
  "ladders.course-place": `{"version":1,"course":${COURSE_1},"isForStudent":false,"view":"class"}`,
};
/** For a zip, or the one in a self-check, its files' checksums: how it is packed depends on the CPU. */
function contentsOf(path) {
  const text = readFileSync(path, "latin1");
  const packed = /CHECKER = """(.*?)"""/s.exec(text);
  if (!packed && !path.endsWith(".zip")) return text;
  const list =
    "import sys, zipfile; print([(f.filename, f.CRC) for f in zipfile.ZipFile(sys.argv[1]).filelist])";
  const zip = packed ? write("packed.zip", Buffer.from(packed[1], "base64")) : path;
  return execFileSync("python3", ["-c", list, zip], { encoding: "utf8" });
}

test("the main page says where checking is offered @tour", async ({ page, via }) => {
  await view(page, "Course");
  if (via !== "site") return expect(page.locator("#course")).toContainText("ladders grade");
  await page.getByRole("link", { name: "Check a file, or run a course" }).click();
  await expect(page.locator("#check-title")).toHaveText("Your chutes.py");
});

test("a teacher's form gives the command's files, and a link for students @site", async ({
  page,
  host,
}) => {
  await open(page, host);
  await view(page, "Set up a course");
  await page.locator("#overshoot").selectOption("stay");
  await enter(page, "name-move", "for");
  await expect(page.locator("#faults")).toContainText("`for` is no name for a function");
  await expect(page.locator("#link")).toBeHidden();
  await enter(page, "name-move", "step");
  await page.locator("#hidden-play").check();
  await enter(page, "title", "<b>PA1</b>");
  await page.locator("#words").selectOption("snakes");
  await enter(page, "ruff", "F, E225");
  await expect(page.locator("#faults")).toContainText("E225", SLOW);
  await enter(page, "ruff", "F");
  await expect(page.locator("#link")).toBeVisible();
  await page.reload();
  await expect(page.locator("#name-move")).toHaveValue("step");

  const settings = await save(page, "Settings");
  for (const [button, flag] of [
    ["Handout", "handout"],
    ["Starter", "starter"],
    ["Self-check", "self-check"],
    ["Gradescope bundle", "bundle"],
  ]) {
    const theirs = await save(page, button);
    const ours = theirs.replace(/\.\w+$/, "-ours$&");
    grade("--config", settings, `--${flag}`, ours);
    expect(contentsOf(theirs), button).toBe(contentsOf(ours));
  }

  await page.goto(await page.locator("#link").inputValue());
  await expect(page.locator("#tabs")).toBeHidden();
  await expect(page.locator("#handout-text")).toContainText(
    /<b>PA1<\/b>.*down a snake.*step\(track, position, roll\)/s,
  );
  const feedback = await paste(page, PLAIN.replaceAll("move", "step"));
  expect(feedback).toMatch(
    /FAILED step.*stays where it is.*The course has more tests.*Score: 50 of 75/,
  );
});

test("a link of version 1 opens whole, and a damaged one says so @site", async ({ page, host }) => {
  await page.goto(`${host.address}course.html${LINK_V1}`);
  await expect(page.locator("#check-title")).toHaveText("Your snakes.py");
  const own = solution("tutorial").replace("8: 2", "8: 1");
  expect(await paste(page, own)).toContain("Score: 100 of 100");
  expect(await paste(page, own.replace("rolls = 0", "rolls = 1"))).toContain("one too high");
  await expect(page.locator("#trace")).toBeVisible();

  await page.goto(`${host.address}course.html${LINK_V1.slice(0, 40)}`);
  await expect(page.locator("#loading")).toContainText("This link is damaged");
});

test("a settings file opens with its board, or tells its line @site", async ({ page, host }) => {
  await open(page, host);
  await view(page, "Set up a course");
  const text = '\ufeff[exercise]\nkind = "simulation"\nboard = "own.toml"';
  const settings = write("course.toml", Buffer.from(text, "utf16le"));
  await page.locator("#settings-file").setInputFiles(settings);
  await expect(page.locator("#faults")).toContainText(
    /line 3: the board file "own.toml" is missing/,
  );
  const board = write("own.toml", 'size = 12\nauthor = "Ann"');
  await page.locator("#settings-file").setInputFiles(board);
  await expect(page.locator("#board-name")).toHaveValue("own.toml");
  await expect(page.locator("#faults")).toContainText("author");
  await enter(page, "name-play_game", "go");
  await expect(page).toHaveURL(/#teacher1/);
  expect(readFileSync(await save(page, "Starter"), "utf8")).toMatch(/on square 12.*def go/s);

  await page.locator("#board-name").selectOption("classic");
  await expect(page.locator("#overshoot")).toHaveValue("stay");
  await page.locator("#kind").selectOption("referee");
  await expect(page.locator("#name-move")).toBeVisible();
  await page.locator("#kind").selectOption("simulation");
  await expect(page.locator("#name-play_game")).toHaveValue("go");

  // Settings that mention their own file's name are no board.
  for (const name of ["one", "two"]) {
    const edited = write(
      "mine.toml",
      `# Use --config mine.toml\n[exercise.names]\nmove = "${name}"`,
    );
    await page.locator("#settings-file").setInputFiles(edited);
    await expect(page.locator("#name-move")).toHaveValue(name);
  }
});

test("a student's code and assignment survive a closed tab @site @tour", async ({ page, host }) => {
  await page.goto(`${host.address}course.html${LINK_V1}.`);
  await setCode(page, "# typed");
  await drop(page, { "snakes.py": "# dropped\n# twice" });
  await expect(page.locator("#code")).toHaveText(/dropped/);
  await comeBack(page, host);
  await expect(page.locator("#check-title")).toHaveText("Your snakes.py");
  await expect(page.locator("#tabs")).toBeHidden();
  await expect(page.locator("#code")).toHaveText(/dropped/);
  await page.locator("#earlier-code").selectOption({ index: 1 });
  await expect(page.locator("#code")).toHaveText("# typed");
  expect(readFileSync(await save(page, "Save"), "utf8")).toBe("# typed");

  await drop(page, { "snakes.py": "# a classmate's" });
  await expect(page.locator("#code-unkept")).toBeVisible();
  expect(await stored(page)).not.toContain("classmate");

  await press(page, "Leave it");
  await expect(page.locator("#check-title")).toHaveText("Your chutes.py");
  agree(page);
  await press(page, "Forget everything");
  await expect.poll(() => stored(page).catch(() => {})).toBe("{}");
});

test("Undo keeps one's own code, and never somebody else's @site", async ({ page, host }) => {
  await open(page, host);
  await expect(page.locator("#code")).toContainText("make_track");
  const starter = readFileSync(await save(page, "Save"), "utf8");
  await setCode(page, `${starter}# mine`);
  await drop(page, { "chutes.py": `${starter}# a student's\n# second line` });
  await expect(page.locator("#code-unkept")).toBeVisible();
  await page.locator("#undo-replace").click();
  await expect(page.locator("#code-unkept")).toBeHidden();

  await drop(page, { "chutes.py": "# another student's" });
  await expect(page.locator("#code-unkept")).toBeVisible();
  await page.locator("#start-again").click();
  await page.locator("#undo-replace").click();
  await expect(page.locator("#code")).toHaveText("# another student's");
  expect(await stored(page)).toContain("# mine");
  expect(await stored(page)).not.toContain("student's");
});

test("the course's storage of version 1 opens whole @site", async ({ page, host }) => {
  await page.evaluate((all) => void Object.assign(localStorage, all), STORAGE_1);
  await open(page, host);
  await expect(page.locator("#in-force")).toContainText(/snakes.py.*on own.json; go\(\)/);
  await expect(page.locator("#in-force")).toBeVisible();
  await expect(page.locator("#code")).toHaveText("# Zoë");
});

test("a teacher's course is kept and named, and no student's work is @site", async ({
  page,
  host,
}) => {
  await open(page, host);
  await view(page, "Mark a class");
  await expect(page.locator("#in-force")).toContainText(/^The usual course.*move\(\).*bounces/);
  await press(page, "Change the course");
  await enter(page, "name-move", "step");
  await expect(page).toHaveURL(/#teacher1/);
  await comeBack(page, host);
  const right = PLAIN.replaceAll("move", "step");
  await mark(page, zipClass({ annabel: right, bob: "" }));
  await expect(page.locator("#in-force")).toContainText(/^Your course.*step\(\)/);
  await expect(page.locator("#rows td").nth(1)).toHaveText("100/100", SLOW);

  await view(page, "Set up a course");
  await enter(page, "name-move", "hop");
  await expect(page.locator("#name-move")).toHaveValue("step");
  await expect(page.locator("#marks")).not.toHaveAttribute("hidden");
  agree(page);
  await page.locator("#overshoot").selectOption("stay");
  await expect(page.locator("#marks")).toHaveAttribute("hidden");

  await view(page, "Check a file");
  await drop(page, { "chutes.py": right });
  await expect(page.locator("#code-unkept")).toBeVisible();
  await page.locator("#code").pressSequentially("#");
  for (const key of ["Control+a", "Delete", "Control+z"]) await page.keyboard.press(key);
  expect(await codeIn(page)).toContain("def step");
  expect(await stored(page)).not.toMatch(/annabel|def step/);
  await setCode(page, "# my own");
  expect(await stored(page)).toContain("# my own");

  // A link to another course leaves this one to be chosen again.
  await page.goto("about:blank");
  await open(page, host, 'exercise.file = "other.py"');
  await expect(page.locator("#earlier-code")).toContainText("chutes.py, 1 line");
  await page.locator("#earlier-course").selectOption({ index: 1 });
  await expect(page.locator("#name-move")).toHaveValue("step");
});

test("Copy takes up the name that was just typed @site @chromium", async ({ page, host }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await open(page, host);
  await view(page, "Set up a course");
  await page.locator("#name-move").fill("hop");
  // As on a phone, the button does not take the focus.
  await page.locator("#copy-link").dispatchEvent("click");
  await expect(page.locator("#copied")).toHaveText("Copied.");
  const [, text] = (await page.evaluate(() => navigator.clipboard.readText())).split("#student1.");
  expect(JSON.parse(Buffer.from(text, "base64url")).settings).toContain('move = "hop"');
});

test("a sandbox that fails to load is an error, with a retry @site @chromium", async ({
  page,
  host,
}) => {
  await page.context().route(/sandbox-/, (route) => route.abort());
  await open(page, host);
  await expect(page.locator("#python-state")).toContainText("Python did not load", SLOW);
  await page.context().unrouteAll();
  await press(page, "Try again");
  await expect(page.locator("#python")).toBeHidden(SLOW);
  expect(await check(page, PLAIN)).toContain("Score: 100 of 100");
});

test("a wrong value is told in the form's words, at its field @site", async ({ page, host }) => {
  await open(page, host);
  await view(page, "Set up a course");
  for (const [id, wrong, words] of [
    [
      "python-version",
      "2.7",
      "Oldest Python: Python must be from 3.10 to 3.15. Choose one of those.",
    ],
    ["file", "my game", /^File to hand in: .* Choose a plain one, such as game.py.$/],
    ["points-move", "-1", /^Points for move: Points must be from 0/],
    ["name-play", "3x", /^play: .*not one plain name/],
    ["seed", "abc", /^Seed of the calls: This needs a whole number/],
  ]) {
    const field = page.locator(`#${id}`);
    const right = await field.inputValue();
    await enter(page, id, wrong);
    await expect(page.locator("#faults")).toHaveText(words);
    await expect(field).toHaveAttribute("aria-invalid", "true");
    await enter(page, id, right);
    await expect(page.locator("#faults")).toBeEmpty();
    await expect(field).toHaveAttribute("aria-invalid", "false");
  }
});

test("one press reads a changed file afresh @site @chromium", async ({ page, host }) => {
  await open(page, host);
  await page.evaluate(() => {
    const handle = { getFile: async () => new File([window.saved ?? ""], "chutes.py") };
    window.showOpenFilePicker = async () => [handle];
  });
  await press(page, "Choose a file");
  await expect(page.locator("#score")).toHaveText("Score: 0 of 100", SLOW);
  await page.evaluate((saved) => void Object.assign(window, { saved }), PLAIN);
  await press(page, "Check chutes.py again");
  await expect(page.locator("#score")).toHaveText("Score: 100 of 100");
});

test("runaway code gets the usual feedback, and changes nothing for the next @site @tour", async ({
  page,
  host,
}) => {
  await open(page, host, "seconds = 3");
  const forever = (line) => `for _ in iter(int, 1):\n        ${line}`;
  for (const [line, cause] of [
    [forever("pass"), "stopped at the limit of 3 s"],
    [forever("print(track, 'x' * 999)"), "printing more than 1 MiB"],
    ["__import__('time').sleep(999)", "sleeps past the limit"],
    ["[0] * 10**8", "ran out of memory"],
    ["[0] * 10**10", "ran out of memory"],
    ["move(track, position, roll)", "calls itself without end"],
    ["__import__('os')._exit(0)", "made Python end or crash"],
    ["__import__('builtins').len = None", "TypeError"],
  ]) {
    expect(await check(page, inMove(line))).toMatch(
      new RegExp(`FAILED move.*${cause}.*Score: 75 of`),
    );
  }
  await check(page, inMove("__import__('js').postMessage = None"));
  expect(await check(page, PLAIN)).toContain("Score: 100 of 100");
});

test("functions are judged though the top level never ends @site", async ({ page, host }) => {
  await open(page, host, "seconds = 3");
  const feedback = await check(page, `${PLAIN}all(True for _ in iter(int, 1))\n`);
  expect(feedback).toMatch(/FAILED The file can be imported.*at line 42.*Score: 100 of 100/);
});

test("a simulation that rolls with NumPy is not marked @site", async ({ page, host }) => {
  await open(page, host, 'exercise.kind = "simulation"');
  const rolled = solution("tutorial").replace("random.randint(1, 6)", "np.random.randint(1, 7)");
  const needy = rolled.replace("import random", "import random\nimport numpy as np");
  expect(await check(page, needy)).toContain("needs NumPy");
  await expect(page.locator("#score")).toHaveText("Not marked");

  await mark(page, zipClass({ ann: needy, bob: solution("tutorial") }, "snakes.py"));
  await expect(page.locator("#class-state")).toContainText(
    "1 of 2 submissions passed. 1 could not be marked.",
    SLOW,
  );
  await expect(page.locator("#rows td").nth(1)).toHaveText("not marked");
});

test("a student's code has no origin, no storage and no network @site @tour", async ({
  page,
  host,
}) => {
  let requests = 0;
  const server = createServer((_, response) => response.end(`${++requests}`)).listen(
    0,
    "127.0.0.1",
  );
  await open(page, host);
  // The fixture would count the attempts, which the browser stops.
  for (const kind of ["request", "pageerror"]) page.removeAllListeners(kind);
  const address = `http://127.0.0.1:${server.address().port}/`;
  const request = `r = js.XMLHttpRequest.new(); r.open("GET", "${address}", False); r.send()`;
  for (const [line, cause] of [
    ["raise OSError(js.origin)", /OSError on line \d+: null/],
    ["js.indexedDB.open('x')", /SecurityError/],
    [request, /NetworkError/],
  ]) {
    expect(await check(page, inMove(`import js; ${line}`))).toMatch(cause);
  }
  server.close();
  expect(requests).toBe(0);
});

test("axe finds no fault in the course's views, which fit a phone @site @chromium", async ({
  page,
  host,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await open(page, host);
  await mark(page, zipClass({ ann: PLAIN, bob: "" }));
  await expect(page.locator("#marks")).toBeVisible(SLOW);
  await check(page, PLAIN.replace(BOUNCE, "square = finish"));
  await expect(page.locator("#trace")).toBeVisible();
  for (const name of ["Check a file", "Set up a course", "Mark a class"]) {
    await view(page, name);
    expect((await new AxeBuilder({ page }).exclude("iframe").analyze()).violations).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  }
});
