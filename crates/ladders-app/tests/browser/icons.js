// Paints the icons for a home screen from icon.svg. Usage: node icons.js FOLDER

import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { CHROMIUM } from "./browsers.js";

const icon = readFileSync(new URL("../../web/icon.svg", import.meta.url), "utf8");
const browser = await chromium.launch(CHROMIUM);
for (const side of [192, 512]) {
  const page = await browser.newPage({ viewport: { width: side, height: side } });
  // A phone may crop it to a circle.
  await page.setContent(`<body style="margin: 14vw; background: #ffcf33">${icon}`);
  await page.screenshot({ path: `${process.argv[2]}/icon-${side}.png` });
}
await browser.close();
