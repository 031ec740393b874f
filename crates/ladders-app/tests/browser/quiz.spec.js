import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  command,
  drag,
  drop,
  enter,
  expectMean,
  jump,
  openWith,
  pasteOn,
  press,
  replay,
  save,
  square,
  startGame,
  test,
  token,
  view,
} from "./fixtures.js";

const QUESTIONS = readFileSync(
  new URL("../../../../examples/questions.csv", import.meta.url),
  "utf8",
);

async function pasteBank(page, bank) {
  await view(page, "Design");
  await page.getByText("Make it a quiz").click();
  await pasteOn(page, "body", bank);
}

async function designQuiz(page) {
  await pasteBank(page, QUESTIONS);
  await enter(page, "wish-success", "70%");
  await enter(page, "wish-minutes", 15);
  await press(page, "Design a board");
  await expect(page.locator("#designed")).toContainText("70% of the answers are right");
}

test("a bank makes a quiz that ends in time, with its cards @serve", async ({ page }) => {
  await designQuiz(page);
  await expect(page.locator("#designed")).toContainText(/asks about \d+ questions.*30 seconds/);
  await press(page, "Print it");
  const saved = await save(page, "TOML");
  expect(command(`check ${saved}`).questions).toHaveLength(36);
  const [[, turns]] = command(`solve ${saved} --players 2 --quantiles 0.9`).quantiles;
  expect([27, 28, 29, 30]).toContain(turns);
  const pdf = readFileSync(await save(page, "PDF to print"), "latin1");
  expect(pdf.match(/MediaBox/g)).toHaveLength(3);
  await save(page, "PNG picture");
  await expect(page.locator("#save-faults")).toContainText("answer key");
});

test("a paste shows what was understood, stays to be mended, and designs nothing", async ({
  page,
}) => {
  const bank = "Who?\nA. Ann\nB. Bob\nANSWER: B\n\nWhy?\nA. So\nB. No\nANSWER: ";
  await pasteBank(page, `${bank}E`);
  await expect(page.locator("#bank-faults")).toHaveText(
    /^pasted text:6:1: The answer "E" names no single choice/,
  );
  await expect(page.locator("#deck")).toBeHidden();
  await expect(page.locator("#questions")).toHaveValue(`${bank}E`);
  await page.locator("#questions").fill(`${bank}A`);
  await expect(page.locator("#understood td")).toHaveText([
    ...["Who?", "• Ann • Bob", "Bob"],
    ...["Why?", "• So • No", "So"],
  ]);
  await pasteOn(page, "body", "When?\nA. Now\nB. Soon\nANSWER: B");
  await expect(page.locator("#understood tr")).toHaveCount(3);
  await expect(page.locator("#bank-faults")).toBeEmpty();
  await expect(page.locator("#picture")).toContainText("Classic");
  await expect(page.locator("#designed")).toBeEmpty();

  await page.locator("#wish-quiz").selectOption("none");
  await press(page, "Design a board");
  await expect(page.locator("#designed")).toContainText("are over within");
  await press(page, "Print it");
  expect(command(`check ${await save(page, "TOML")}`).rules.quiz).toEqual([]);
});

/** Opens a board on which a 1 leads to a question, and the next player's 1 to another. */
async function openDeck(page, print = "") {
  const card = (number) =>
    `[[questions]]\ntext = "Twice ${number}?"\nchoices = ["1", "${2 * number}"]\nanswer = "${2 * number}"\n`;
  const board = 'name = "Twice"\nsize = 30\njumps = [[1, 12]]\n[rules]\nquiz = ["ladders"]\n';
  await drop(page, { "deck.toml": board + print + [1, 2, 3, 4, 5, 6].map(card).join("") });
  await expect(page.locator("#picture")).toContainText("Twice");
  await view(page, "Play");
  await page.getByLabel("We roll a real die").check();
  await startGame(page);
}

test("a card is judged by its choice, is the same after Undo or a reload, and is not asked again", async ({
  page,
}) => {
  await openDeck(page);
  const question = page.locator("#card p");
  await press(page, "1");
  const first = await question.textContent();
  await page.reload();
  await expect(question).toHaveText(first);
  await press(page, "A) 1");
  await expect(page.locator("#card .wrong")).toHaveText("✗ A) 1");
  await expect(page.locator("#card .right")).toContainText("✓ B)");
  await expect(page.locator("#turn")).toHaveText("Player 2 to roll");
  await press(page, "Undo");
  await expect(page.locator("#turn")).toHaveText("Player 1 to answer");
  await expect(question).toHaveText(first);
  await page.locator("#card .options button").last().click();
  await expect(token(page, 1)).toHaveAttribute("data-on", "12");

  await press(page, "1");
  await expect(page.locator("#turn")).toHaveText("Player 2 to answer");
  const second = await question.textContent();
  await press(page, "A) 1");
  await expect(page.locator("#turn")).toHaveText("Player 1 to roll");
  await press(page, "Time is up");
  await expect(page.locator("#turn")).toContainText("Player 1 wins!");
  await press(page, "Play again");
  await press(page, "1");
  await expect(page.locator("#turn")).toHaveText("Player 1 to answer");
  expect(new Set([first, second, await question.textContent()]).size).toBe(3);
  await press(page, "Time is up");
  await expect(token(page, 1)).toHaveAttribute("data-on", "0");
});

test("Play speaks the board's words, and tells a move in signs @serve", async ({ page }) => {
  await openWith(page, { rules: { die: "9", quiz: ["ladders"] }, names: ["Ana", "Luis"] });
  for (const [english, own] of Object.entries({ Roll: "Tira", Right: "Bien", Wrong: "Mal" })) {
    await page.getByLabel(`“${english}” in Play`).fill(own);
  }
  await view(page, "Play");
  await press(page, "Start the game");
  await press(page, "Tira");
  await expect(page.locator("#wrong")).toHaveText("Mal");
  await press(page, "Bien");
  await expect(page.locator("#happened")).toHaveText("Ana 🎲 9: 0 → 9 ✓ ↗ 31");
  await expect(page.locator("#turn")).not.toContainText("to roll");
});

test("the print dialog gets a page for each tile and sheet @worker @chromium", async ({ page }) => {
  await designQuiz(page);
  await press(page, "Print it");
  await page.locator("#tiles").selectOption("2x2");
  await page.evaluate(() => {
    window.printed = new Promise((resolve) => Object.assign(window, { print: resolve }));
  });
  await press(page, "PDF to print");
  await page.evaluate(() => window.printed);
  const sheets = await page.locator("#sheet svg").count();
  expect(sheets).toBeGreaterThanOrEqual(6);
  await expect(page.locator("#sheet svg:last-child")).toContainText("Jupiter");
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
  expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(sheets);
});

/** The text of each page that the browser's own Print gets. */
async function printed(page) {
  await expect(page.locator("#sheet")).toHaveAttribute("data-ready");
  const pdf = (await page.pdf({ preferCSSPageSize: true })).toString("latin1");
  const pages = await page.locator("#sheet svg").allTextContents();
  expect(pdf.match(/\/Type \/Page\b/g)).toHaveLength(pages.length);
  return pages;
}

test("the browser's own Print gets the sheets that Save gives @worker @chromium", async ({
  page,
}) => {
  await designQuiz(page);
  const own = await printed(page);
  expect(own.at(-1)).toContain("Jupiter");
  await page.evaluate(() => {
    document.getElementById("sheet").replaceChildren();
    window.printed = new Promise((resolve) => Object.assign(window, { print: resolve }));
  });
  await press(page, "Print it");
  await press(page, "PDF to print");
  await page.evaluate(() => window.printed);
  expect(await page.locator("#sheet svg").allTextContents()).toEqual(own);
});

test("a long label is printed whole, with no quiz @serve @chromium", async ({ page }) => {
  const label = `${"Name a river that flows through three countries. ".repeat(3)}The end.`;
  await openWith(page, { labels: { 5: label } });
  const [board, sheet] = await printed(page);
  expect(board).not.toContain("The end.");
  expect(sheet.replaceAll(/\s/g, "")).toContain(label.replaceAll(" ", ""));
  await page.setViewportSize({ width: 390, height: 600 });
  await press(page, "Save");
  await save(page, "PDF to print");
  await expect(page.locator("#save-faults")).toContainText("on a sheet of its own");
  await expect(page.locator("#save-faults")).toBeInViewport({ ratio: 0.99 });
});

test("a new board after a quiz has no complaint, and keeps the other rules", async ({ page }) => {
  const rules = { quiz: ["labels"], success: "1/2", die: "d4" };
  await openWith(page, { labels: { 3: "Capital of Peru?" }, rules });
  await expect(page.locator("#die")).toHaveValue("d4");
  await press(page, "New board");
  await expectMean(page, "--size 100 --overshoot stay --die d4 --players 2");
  await expect(page.locator("#faults")).toBeEmpty();
});

test("a question is put, and Right or Wrong decides the move", async ({ page }) => {
  const rules = { quiz: ["ladders", "labels"] };
  await openWith(page, { labels: { 3: "Capital of Peru?" }, answers: { 3: "Lima" }, rules });
  await view(page, "Play");
  await page.getByLabel("We roll a real die").check();
  await startGame(page);
  await press(page, "3");
  await expect(page.locator("#turn")).toHaveText("Player 1 to answer");
  await expect(token(page, 1)).toHaveAttribute("data-on", "3");
  await page.reload();
  await expect(page.locator("#card p")).toHaveText(["Capital of Peru?"]);
  await press(page, "Wrong");
  await expect(page.locator("#happened")).toContainText("Answered wrongly on square 3");
  await expect(token(page, 1)).toHaveAttribute("data-on", "0");
  await expect(page.locator("#card p")).toHaveText(["Capital of Peru?", "Lima"]);

  await press(page, "Undo");
  await press(page, "Right");
  await expect(page.locator("#turn")).toHaveText("Player 2 to roll");
  await expect(token(page, 1)).toHaveAttribute("data-on", "3");
  await press(page, "4");
  await expect(page.locator("#card")).toContainText("Ask a question of your own");
  await press(page, "Right");
  await expect(token(page, 2)).toHaveAttribute("data-on", "14");
  await replay(page, "4, 2");
  await expect(page.locator("#replay-faults")).toContainText("leads to a question on square 4");
});

test("an answer can be put right after later rolls, which come again @serve", async ({ page }) => {
  const faces = [2, 3, 5, 6, 7, 8, 10, 11];
  const labels = Object.fromEntries(faces.map((square) => [square, "Why?"]));
  await openWith(page, { rules: { die: `${faces}`, quiz: ["labels"] }, labels });
  await startGame(page);
  for (const button of ["Roll", "Right", "Roll", "Right"]) await press(page, button);
  await expect(page.locator("#turn")).toHaveText("Player 1 to roll");
  const rolled = await token(page, 2).getAttribute("data-on");
  for (const turn of ["2 to answer", "2 to roll", "1 to answer"]) {
    await press(page, "Undo");
    await expect(page.locator("#turn")).toHaveText(`Player ${turn}`);
  }
  await press(page, "Wrong");
  await expect(token(page, 1)).toHaveAttribute("data-on", "0");
  await press(page, "Roll");
  await expect(page.locator("#turn")).toHaveText("Player 2 to answer");
  await expect(token(page, 2)).toHaveAttribute("data-on", rolled);
});

test("the rules of a quiz are set like any other @serve", async ({ page }) => {
  await page.locator("#quiz").selectOption("ladders, snakes");
  await enter(page, "success", "120%");
  await expect(page.locator("[aria-invalid=true]")).toHaveId("success");
  await enter(page, "success", "0.6");
  await page.reload();
  await expectMean(page, "classic --players 2 --quiz ladders,snakes --success 0.6");
  await page.locator("#quiz").selectOption("none");
  await enter(page, "success", "3/4");
  await expectMean(page, "classic --players 2");
});

test("a board gets its own words, runs from the right, and shows a jump as words @serve", async ({
  page,
}) => {
  await page.getByLabel("Words for START").fill("Salida");
  for (const name of ["The title", "The rules below"])
    await page.getByLabel(name, { exact: true }).uncheck();
  await page.locator("#first-square").selectOption("right");
  await expect.poll(async () => (await square(page, 1).boundingBox())?.x).toBeGreaterThan(400);
  await square(page, 56).click();
  await page.getByLabel("Show this jump as words").check();
  await page.reload();
  await expect(page.locator("#picture")).toContainText(/Salida.*Go.*back.*3/s);
  await expect(page.locator("#picture")).not.toContainText(/Classic|START|Take turns/);
  await expect(jump(page, 56, 53)).toHaveCount(0);
  await expectMean(page, "classic --players 2");
  await drag(page, 56, 57);
  await expect(page.locator("#picture")).toContainText(/Go.*back.*4/s);
});
