// What only the static site and the single file have: workers, and life without a network.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect } from "@playwright/test";
import { drag, enter, expectMean, expectOdds, jump, press, test, view } from "./fixtures.js";
import { SITE, site } from "./hosts.js";

const engineIn = (folder) => readdirSync(folder).find((name) => name.startsWith("engine-"));

/** Until they are mended, the page's workers take each request for a module, and throw as if the engine had trapped. */
async function breakWorkers(page) {
  await page.evaluate(() => {
    const real = Worker.prototype.postMessage;
    window.mendWorkers = () => Object.assign(Worker.prototype, { postMessage: real }) && null;
    Worker.prototype.postMessage = function (message) {
      real.call(this, typeof message === "string" ? {} : message);
    };
  });
}

test("a worker that fails is reported, the board is kept, and the page goes on @worker", async ({
  page,
}) => {
  await breakWorkers(page);
  await drag(page, 2, 23);
  await expect(page.locator("#glance")).toContainText("The engine stopped");
  await page.evaluate("mendWorkers()");
  await press(page, "Try again");
  await expect(jump(page, 2, 23)).toBeAttached();
  await expectMean(page, "classic --players 2 --jumps 2:23");

  await view(page, "Simulate");
  await breakWorkers(page);
  await press(page, "100");
  await expect(page.locator("#simulate-faults")).toContainText("The engine stopped");
  await page.evaluate("mendWorkers()");
  await press(page, "100");
  await expect(page.locator("#simulated")).toContainText("They took");
});

test("work that reaches the time limit shows what it has @worker", async ({ page }) => {
  // In the workers, the clock runs ten times as fast, and the game would take minutes.
  await page.addInitScript(() => {
    const late = "performance.now = () => 10 * Date.now();";
    window.Blob = class extends Blob {
      constructor(parts, options) {
        super([late, ...parts], options);
      }
    };
  });
  await page.reload();
  await enter(page, "players", 8);
  await page.locator("#capture").selectOption("on");
  await expect(page.locator("#method")).toContainText("Simulated");
  await expect(page.locator("#odds")).toHaveAttribute("aria-busy", "false");
  await view(page, "Simulate");
  await press(page, "100 million");
  await expect(page.locator("#simulated")).toContainText("The page stopped after");
});

test("a browser without WebAssembly is told so @worker", async ({ page }) => {
  await page.addInitScript(() => delete window.WebAssembly);
  await page.reload();
  await expect(page.locator("#loading")).toContainText("This page needs WebAssembly");
  await expect(page.locator("#save")).toBeHidden();
});

test("at most 1.5 MB come before the first odds @site", async ({ page }) => {
  const sizes = await page.evaluate(() =>
    performance.getEntries().map(({ decodedBodySize }) => decodedBodySize ?? 0),
  );
  const bytes = sizes.reduce((sum, size) => sum + size);
  expect(bytes).toBeGreaterThan(readFileSync(`${SITE}/${engineIn(SITE)}`).length);
  expect(bytes).toBeLessThan(1.5e6);
});

test("it can be added to a home screen @site @chromium", async ({ page }) => {
  const browser = await page.context().newCDPSession(page);
  const { errors, manifest } = await browser.send("Page.getAppManifest");
  expect([errors, manifest.display]).toEqual([[], "kStandalone"]);
  expect(manifest.startUrl).toBe(page.url().split("#")[0]);
  for (const { url } of manifest.icons) expect((await fetch(url)).status).toBe(200);
  expect(manifest.icons.map(({ sizes }) => sizes)).toEqual(["192x192", "512x512"]);
});

const testOfCopy = test.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the fixtures from this pattern.
  host: async ({}, use, info) => {
    const folder = info.outputPath("copy");
    cpSync(SITE, folder, { recursive: true });
    const host = await site(folder);
    await use({ ...host, folder });
    host.server.kill();
  },
});

/** Waits until the browser keeps this folder's engine, and no other. */
async function expectKept(page, folder) {
  const kept = () =>
    page.evaluate(async () => {
      const { active } = await navigator.serviceWorker.ready;
      const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
      const requests = await Promise.all(all.map((cache) => cache.keys()));
      const engines = requests.flat().flatMap(({ url }) => /engine-.*/.exec(url) ?? []);
      return [active.state, ...engines];
    });
  await expect.poll(kept).toEqual(["activated", engineIn(folder)]);
}

async function expectToWorkOffline(page, { server, address }) {
  server.kill();
  await once(server, "exit");
  await page.goto(`${address}?from=home`);
  await expectOdds(page);
  await drag(page, 2, 23);
  await expectMean(page, "classic --players 2 --jumps 2:23");
}

testOfCopy("after one visit it works offline @site", async ({ page, host }) => {
  await expectKept(page, host.folder);
  await expectToWorkOffline(page, host);
});

testOfCopy("a new version takes the old one's place @site", async ({ page, host }, info) => {
  await expectKept(page, host.folder);
  // The same engine, with a preset of another name.
  const engine = gunzipSync(readFileSync(`${SITE}/${engineIn(SITE)}`)).toString("latin1");
  const other = info.outputPath("other.wasm");
  writeFileSync(other, gzipSync(Buffer.from(engine.replaceAll("Track 30", "Trail 30"), "latin1")));
  const builder = fileURLToPath(new URL("../../site/site.js", import.meta.url));
  execFileSync(process.execPath, [builder, other, host.folder]);

  // While the new engine cannot be had, the old version goes on working.
  const newEngine = `${host.folder}/${engineIn(host.folder)}`;
  renameSync(newEngine, other);
  await page.reload();
  await expect(page.locator("#presets")).toContainText("Track 30");
  renameSync(other, newEngine);

  await page.reload();
  await expect(page.locator("#presets")).toContainText("Trail 30");
  await expectKept(page, host.folder);
  await expectToWorkOffline(page, host);
  await expect(page.locator("#presets")).toContainText("Trail 30");
});
