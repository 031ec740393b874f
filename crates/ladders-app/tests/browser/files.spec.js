import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { deflateSync } from "node:zlib";
import { expect } from "@playwright/test";
import {
  boardOf,
  command,
  drag,
  drop,
  enter,
  expectMean,
  follow,
  jump,
  pasteOn,
  preset,
  press,
  save,
  setupIn,
  square,
  test,
} from "./fixtures.js";

// Somebody has these in bookmarks. They must open for ever, so never change them.
const LINK_V1 =
  "#v1.eyJwbGF5ZXJzIjozLCJzZWNvbmRzX3Blcl90dXJuIjo3LjUsIm5hbWVzIjpbIlpvw6siXSwiYm9hcmQiOnsibmFtZSI6IkNhZsOpIiwic2l6ZSI6MjAsImp1bXBzIjpbWzQsN10sWzE4LDJdXSwicm9sbF9hZ2FpbiI6WzVdLCJtaXNzX3R1cm4iOls2XSwibGFiZWxzIjp7IjkiOiJIb3AhIn0sInJ1bGVzIjp7Im92ZXJzaG9vdCI6IndpbiIsImRpZSI6IjJkMyIsInN0YXJ0IjoxLCJjaGFpbnMiOiJmb2xsb3ciLCJhZ2FpbiI6ImRvdWJsZXMiLCJ0aGlyZCI6ImVuZCIsImVudGVyIjo0LCJjYXB0dXJlIjpmYWxzZX19fQ";
const LINK_V2 =
  "#v2.eyJwbGF5ZXJzIjozLCJzZWNvbmRzX3Blcl90dXJuIjoxMCwibmFtZXMiOltdLCJib2FyZCI6eyJzaXplIjoyMCwianVtcHMiOltbNCw3XSxbMTgsMl1dLCJyb2xsX2FnYWluIjpbXSwibWlzc190dXJuIjpbXSwibGFiZWxzIjp7fSwicnVsZXMiOnsib3ZlcnNob290IjoiYm91bmNlIiwiZGllIjoiZDYiLCJzdGFydCI6MCwiY2hhaW5zIjoic2luZ2xlIiwiYWdhaW4iOiJub25lIiwidGhpcmQiOiJhbGxvdyIsImVudGVyIjpbMSw2XSwiY2FwdHVyZSI6ZmFsc2UsImp1bXBfYWZ0ZXJfYm91bmNlIjpmYWxzZX19fQ";
const LINK_V3 =
  "#v3.eJwdzEEOwiAUBNCzOOu_sLWJytaNZ5CQhgomNbQQkIU2HMh4jF7MT5czkzcLgtNvGxPEgZDs3c8m9cHG_pXjDNHsCbOeLO8SN7_-oAiD19FALNsCgYt-rF8wHz8cWybPPIVKZEdHRbI5UasYOj1Yl6o8M7v6sEMhxOzsVpqxvpkOpZQ_Oykw6Q";

test("a link of version 3 opens whole, and any link opens at the end of a sentence @tour", async ({
  page,
}) => {
  await follow(page, `${LINK_V3}.`);
  await expectMean(page, "--size 20 --jumps 4:7,18:2 --die d4 --players 3");
  await expect(page.locator("#seats")).toContainText("Zoë wins");
  await expect(page.locator("#picture")).toContainText(/Café.*Hop!/s);
  await follow(page, `${LINK_V2}).`);
  await expectMean(
    page,
    "--size 20 --jumps 4:7,18:2 --jump-after-bounce off --players 3 --enter 1,6",
  );
});

test("Copy link copies the board as it stands @chromium", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.locator("#name").fill("Just typed");
  await press(page, "Save");
  await press(page, "Copy link");
  await expect(page.locator("#copied")).toHaveText("Copied.");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const board = { ...boardOf("classic"), name: "Just typed" };
  expect(setupIn(link)).toEqual({ players: 2, seconds_per_turn: 10, names: [], board });
});

test("a file that has only jumps keeps the rules", async ({ page }) => {
  await page.locator("#again").selectOption("highest");
  await drop(page, { "jumps.csv": "from,to\n4,14\n98,78" });
  const rules = "--overshoot stay --again highest";
  await expectMean(page, `--size 100 --jumps 4:14,98:78 ${rules} --players 2`);
});

test("a file of questions is offered as a quiz or as labels, and a faulty board is not", async ({
  page,
}) => {
  await drop(page, { "board.toml": "size = 30\nladders = [[3, 12]\nsnakes = [[17, 5]]" });
  await expect(page.locator("#read-faults .error")).toBeVisible();
  await expect(page.locator("#read-faults")).not.toContainText("questions");
  await press(page, "Close");

  const questions = { "sums.csv": "3 + 4 = ?,7\nCapital of Peru?,Lima\n6 x 7,42" };
  await drop(page, questions);
  await expect(page.locator("#read-faults")).toContainText("a list of 3 questions");
  await expect(page.locator("#read-faults .error:visible")).toHaveCount(0);
  await press(page, "Put them on this board");
  await expect(page.locator("#labels-title")).toHaveText("3 labels");
  await expect(jump(page, 1, 38)).toBeAttached();

  await drop(page, { "more.txt": "Question;Answer\nLargest ocean;Pacific\nSmallest prime;2" });
  await press(page, "Design a quiz with them");
  await expect(page.locator("#understood")).toContainText("Largest ocean");
  await press(page, "Design a board");
  await expect(page.locator("#design-faults")).toContainText("the deck has 2");
});

test("the address holds the board through a reload @tour", async ({ page }) => {
  await drag(page, 2, 23);
  await enter(page, "label", "Größe 🐍");
  await enter(page, "players", 4);
  await page.reload();
  await expectMean(page, "classic --jumps 2:23 --players 4");
  await expect(square(page, 2)).toHaveAccessibleName(/Größe 🐍$/);
});

test("a link of version 1 opens whole", async ({ page }) => {
  await follow(page, LINK_V1);
  const board = "--size 20 --jumps 4:7,18:2 --roll-again 5 --miss-turn 6";
  const rules = "--overshoot win --die 2d3 --start 1 --again doubles --third end --enter 4";
  await expectMean(page, `${board} ${rules} --players 3`);
  await expect(page.locator("#seats")).toContainText("Zoë wins");
  await expect(page.locator("#picture")).toContainText(/Café.*Hop!/s);
  await expect(page.locator("#seconds_per_turn")).toHaveValue("7.5");
  await expect(page.locator("#chains")).toHaveValue("follow");
});

test("a link of version 2 opens whole, and its rolls to enter can be changed", async ({ page }) => {
  await follow(page, LINK_V2);
  const game = "--size 20 --jumps 4:7,18:2 --jump-after-bounce off --players 3";
  await expectMean(page, `${game} --enter 1,6`);
  await enter(page, "enter", "5, 2 3");
  await expectMean(page, `${game} --enter 2,3,5`);
});

test("a link is of the newest version, whatever its rules", async ({ page }) => {
  await page.locator("#overshoot").selectOption("bounce");
  await page.locator("#jump_after_bounce").selectOption("off");
  await expect.poll(() => setupIn(page.url())?.board.rules.jump_after_bounce).toBe(false);
  await page.reload();
  await expectMean(page, "classic --overshoot bounce --jump-after-bounce off --players 2");
  await page.locator("#jump_after_bounce").selectOption("on");
  await expectMean(page, "classic --overshoot bounce --players 2");
  await expect.poll(() => setupIn(page.url())?.board.rules.jump_after_bounce).toBe(true);
});

test("a link that cannot be opened says why, and stays in the address", async ({ page, host }) => {
  for (const [link, cause] of [
    ["#v4.e30", "newer"],
    [LINK_V3.slice(0, -3), "damaged"],
    [
      `#v3.${deflateSync(`${" ".repeat(9 << 20)}{"board": {"size": 9}}`).toString("base64url")}`,
      "damaged",
    ],
    [LINK_V1.slice(0, 99), "damaged"],
    ["#v1.e30", "damaged"],
  ]) {
    await follow(page, link);
    await page.reload();
    await expect(page.locator("#notices")).toContainText(cause);
    await expectMean(page, "classic --players 2");
    expect(page.url()).toBe(host.address + link);
  }
});

test("pasted text with a fault stays, with the place marked, until it is mended", async ({
  page,
}) => {
  await pasteOn(page, "body", "snakes = {17: 5}\nladders = {3: 12, 25: 6}");
  await expect(page.locator("#read-faults mark")).toHaveText("25");
  await page
    .locator("#pasted")
    .fill((await page.locator("#pasted").inputValue()).replace(", 25: 6", ""));
  await enter(page, "read-size", 30);
  await press(page, "Open it");
  await expectMean(page, "track30 --players 2 --overshoot stay");
});

test("a file with a fault comes as text, to be mended there @serve", async ({ page }) => {
  const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  const files = [
    file("board.toml", "size = 30\nladders = [[3, 12]]"),
    file("more.csv", "from,to\n17,50"),
  ];
  await press(page, "Open");
  await page.locator("#chosen").setInputFiles(files);
  await press(page, "Open it");
  await expect(page.locator("#read-faults")).toContainText("17→50");
  await expect(page.getByLabel("Mend the text of more.csv here")).toHaveValue("from,to\n17,50");
  await page.locator("#pasted").fill("from,to\n17,5");
  await press(page, "Open it");
  await expectMean(page, "track30 --players 2 --overshoot stay");
  await press(page, "Use the usual rules");
  await expectMean(page, "track30 --players 2");

  await pasteOn(page, "body", "szie = 30");
  await expect(page.locator("#read-faults .error").first()).toBeVisible();
  await press(page, "Close");
  await press(page, "Open");
  await expect(page.locator("#read-faults")).toBeEmpty();
});

test("a pasted program is refused, and one press takes the board in its lists", async ({
  page,
}) => {
  await pasteOn(
    page,
    "body",
    "SIZE = 30\nsnakes = {17: 5}\nfor at in (20, 28):\n    snakes[at] = 9",
  );
  await expect(page.locator("#read-faults")).toContainText("code is never run");
  await expect(page.locator("#read-faults")).toContainText("17→5");
  await expect(jump(page, 17, 5)).not.toBeAttached();
  await press(page, "Use these jumps");
  await expectMean(page, "--size 30 --jumps 17:5 --overshoot stay --players 2");
});

test("a bare list of jumps that is pasted changes nothing else @serve", async ({ page }) => {
  await page.locator("#again").selectOption("highest");
  await enter(page, "label", "Hop");
  await pasteOn(page, "body", "3 12\n17 5\n20 40");
  await expect(page.locator("#notices")).toContainText("Put 3 jumps in the place of 19");
  const rules = "--overshoot stay --again highest";
  await expectMean(page, `--size 100 --jumps 3:12,17:5,20:40 ${rules} --players 2`);
  await expect(page.locator("#picture")).toContainText("Hop");
});

test("what a file or a picture leaves out is said @serve", async ({ page }) => {
  await enter(page, "players", 4);
  await enter(page, "seconds_per_turn", 25);
  await page.locator("#heat").selectOption("visits");
  await press(page, "Save");
  await expect(page.getByText("a PDF or a picture has its figures, and no labels")).toBeVisible();
  await press(page, "Turn it off");
  await expect(page.locator("#heat-note")).toBeHidden();
  await expect(page.getByText("does not hold your 4 players or 25 seconds a turn")).toBeVisible();
  const saved = await save(page, "TOML");
  await press(page, "Close");
  await preset(page, "Mini");
  await press(page, "Open");
  await page.locator("#chosen").setInputFiles(saved);
  await press(page, "Open it");
  await expect(page.locator("#notices")).toContainText(
    "Times are for 1 player at 25 seconds a turn",
  );
});

test("dropped files make one board, and a chosen one labels it", async ({ page }) => {
  await drop(page, {
    "board.json": '{"size": 30, "ladders": [[3, 12]], "mood": "merry"}',
    "snakes.csv": "from,to\n17,5\n",
  });
  await expectMean(page, "track30 --players 2 --overshoot stay");
  await expect(page.locator("#notices")).toContainText("mood");

  await press(page, "Open");
  await page
    .locator("#chosen")
    .setInputFiles({ name: "words.txt", mimeType: "text/plain", buffer: Buffer.from("cat\ndog") });
  await page.locator("#holds").selectOption("labels");
  await press(page, "Open it");
  await expect(square(page, 2)).toHaveAccessibleName("Square 2, dog");
  await expect(jump(page, 17, 5)).toBeAttached();
});

test("answers stay with their questions, in a link and off the board", async ({ page }) => {
  const buffer = Buffer.from("Question,Answer\nCapital of Peru?,Lima");
  await press(page, "Open");
  await page.locator("#chosen").setInputFiles({ name: "quiz.csv", mimeType: "text/csv", buffer });
  await page.locator("#holds").selectOption("labels");
  await press(page, "Open it");
  await expect(page.locator("#picture")).toContainText("Peru");
  await page.reload();
  await expect(page.locator("#picture")).toContainText("Peru");
  await expect(page.locator("#picture")).not.toContainText("Lima");
  const linked = () => setupIn(page.url())?.board;
  await expect.poll(() => Object.values(linked()?.answers ?? {})).toEqual(["Lima"]);
  const board = linked();

  await square(page, Number(Object.keys(board.answers)[0])).click();
  await expect(page.locator("#answer")).toHaveValue("Lima");
  await page.locator("#answer").fill("");
  await expect.poll(() => linked().answers).toBeUndefined();
});

test("a link may leave out what a board file may", async ({ page }) => {
  const link = (setup) => `#v1.${btoa(JSON.stringify(setup)).replaceAll("=", "")}`;
  await follow(page, link({ board: { size: 20, jumps: [[4, 7]] } }));
  await expectMean(page, "--size 20 --jumps 4:7 --players 2");
  await follow(page, link({ players: 3, board: { size: 12, rules: { die: "d4" } } }));
  await expectMean(page, "--size 12 --die d4 --players 3");
  await follow(page, link({ board: { size: 12, jumps: [[4, 70]] } }));
  await expect(page.locator("#faults")).toContainText("4→70");
});

test("each kind of file opens as it does in the command", async ({ page }) => {
  const names = ["second-sheet.xlsx", "utf16.tsv", "maps.yaml", "pasted-dicts.py", "chain.toml"];
  for (const name of [...names, "european.csv", "zigzag-matrix.json"]) {
    const path = fileURLToPath(
      new URL(`../../../ladders-cli/tests/boards/${name}`, import.meta.url),
    );
    await preset(page, "Mini");
    // A file that names no rule keeps the page's, and this is the one in which Mini is not usual.
    await page.locator("#overshoot").selectOption("bounce");
    await press(page, "Open");
    await page.locator("#chosen").setInputFiles(path);
    await press(page, "Open it");
    await expectMean(page, `${path} --players 1`);
  }
});

test("it saves board files that the command reads, and pictures @tour", async ({ page }) => {
  await drag(page, 2, 23);
  await press(page, "Save");
  for (const name of ["TOML", "JSON", "CSV"]) {
    const saved = await save(page, name);
    expect(command(`check ${saved}`)).toEqual(command("check classic --jumps 2:23"));
  }
  const svg = readFileSync(await save(page, "SVG picture"), "utf8");
  expect(svg).toContain('data-from="2" data-to="23"');
  const png = readFileSync(await save(page, "PNG picture"), "latin1");
  expect(png).toMatch(/^.PNG/);
  // A blank one would take a tenth of this.
  expect(png.length).toBeGreaterThan(200_000);
});

const PAPERS = { a4: /MediaBox ?\[0 0 59[45]\S* 84[12]/, letter: /MediaBox ?\[0 0 612 79[12]/ };

test("the command's engine makes the PDF @serve", async ({ page }) => {
  await press(page, "Save");
  for (const [paper, size] of Object.entries(PAPERS)) {
    await page.locator("#paper").selectOption(paper);
    expect(readFileSync(await save(page, "PDF to print"), "latin1")).toMatch(size);
  }
});

test("the size of each paper is two lengths, since Safari knows no more @chromium", async ({
  page,
}) => {
  const sizes = await page.evaluate(() => {
    const rulesOf = (sheet) =>
      [...sheet.cssRules].flatMap((one) => (one.styleSheet ? rulesOf(one.styleSheet) : one));
    const named = rulesOf(document.styleSheets[0]).filter(
      (one) => one instanceof CSSPageRule && one.selectorText,
    );
    return named.map(({ selectorText, style }) => [selectorText, style.size]);
  });
  expect(sizes).toHaveLength(6);
  for (const [name, size] of sizes) {
    const [, width, height] = /^([\d.]+)(?:mm|in) ([\d.]+)(?:mm|in)$/.exec(size);
    expect(Number(width) > Number(height)).toBe(name.endsWith("-wide"));
  }
});

test("the print dialog gets the board alone, on one page @worker @chromium", async ({ page }) => {
  const expectOnePage = async (size, options) => {
    const pdf = (await page.pdf(options)).toString("latin1");
    expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(1);
    expect(pdf).toMatch(size);
  };
  await expectOnePage(PAPERS.letter, { format: "Letter" });
  await press(page, "Save");
  for (const [paper, size] of Object.entries(PAPERS)) {
    await page.locator("#paper").selectOption(paper);
    await page.evaluate(() => {
      window.printed = new Promise((resolve) => Object.assign(window, { print: resolve }));
    });
    await press(page, "PDF to print");
    await page.evaluate(() => window.printed);
    await expectOnePage(size, { preferCSSPageSize: true });
  }
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("body > :visible")).toHaveId("sheet");
  await expect(page.locator("#sheet .snake")).toHaveCount(10);

  await page.emulateMedia({ media: null });
  await press(page, "Close");
  await page.locator("#heat").selectOption("remaining");
  await expect(page.locator("#picture")).toContainText("still needs");
  await page.pdf();
  await expect(page.locator("#sheet")).toContainText("still needs");
});
