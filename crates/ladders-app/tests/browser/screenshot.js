// Saves the README's picture of the page. Usage: node screenshot.js FILE

import { chromium } from "@playwright/test";
import { CHROMIUM } from "./browsers.js";
import { drag } from "./fixtures.js";
import { serve } from "./hosts.js";

const { server, address } = await serve();
const browser = await chromium.launch(CHROMIUM);
const page = await browser.newPage({ viewport: { width: 1366, height: 820 } });
await page.goto(address);
await drag(page, 79, 81);
await page.getByText("longer on average").waitFor();
await page.screenshot({ path: process.argv[2] });
await browser.close();
server.kill();
