import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import {
  command,
  drag,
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

async function designQuiz(page) {
  await view(page, "Design");
  await page.getByText("Make it a quiz").click();
  await enter(page, "wish-success", "70%");
  await enter(page, "wish-minutes", 10);
  await pasteOn(page, "body", QUESTIONS);
  await expect(page.locator("#designed")).toContainText("70% of the answers are right");
}

test("one paste makes a quiz of a known length, with its sheets @serve", async ({ page }) => {
  await designQuiz(page);
  await press(page, "Print it");
  const saved = await save(page, "TOML");
  expect(Object.keys(command(`check ${saved}`).answers)).toHaveLength(24);
  expect(command(`solve ${saved} --players 2`).mean / 60).toBeCloseTo(1, 1);
  const pdf = readFileSync(await save(page, "PDF to print"), "latin1");
  expect(pdf.match(/MediaBox/g)).toHaveLength(3);
  await save(page, "PNG picture");
  await expect(page.locator("#save-faults")).toContainText("no answer key");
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
  await expect(page.locator("#sheet svg:last-child")).toContainText("Africa");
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
  expect(own.at(-1)).toContain("Africa");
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
