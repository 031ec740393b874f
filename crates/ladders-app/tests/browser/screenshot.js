// Saves the README's pictures of the page, a quiz's cards and the lesson. Usage: node screenshot.js FOLDER QUIZ HANDOUT

import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { CHROMIUM } from "./browsers.js";
import { drag, drop } from "./fixtures.js";
import { serve } from "./hosts.js";

const [folder, quiz, handout] = process.argv.slice(2);
const { server, address } = await serve();
const browser = await chromium.launch(CHROMIUM);
const page = await browser.newPage({ viewport: { width: 1366, height: 820 } });
await page.goto(address);
await drag(page, 79, 81);
await page.getByText("longer on average").waitFor();
await page.screenshot({ path: `${folder}/page.png` });

await drop(page, { "quiz.toml": readFileSync(quiz) });
await page.locator("#sheet[data-ready]").waitFor({ state: "attached" });
await page.evaluate(() => window.dispatchEvent(new Event("beforeprint")));
const cards = page.locator("#sheet svg", { hasText: "Answers" });
const sheet = await cards.evaluate((svg) => svg.outerHTML);
const picture = await browser.newPage({ viewport: { width: 810, height: 860 } });
await picture.setContent(sheet);
await picture.screenshot({ path: `${folder}/cards.png` });

await picture.setViewportSize({ width: 900, height: 760 });
await picture.setContent(readFileSync(handout, "utf8"));
await picture.getByRole("heading", { name: "The track" }).evaluate((it) => it.scrollIntoView());
await picture.screenshot({ path: `${folder}/lesson.png` });
await browser.close();
server.kill();
