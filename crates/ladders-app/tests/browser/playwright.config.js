import { defineConfig } from "@playwright/test";
import { CHROMIUM, FIREFOX, IS_DEBIAN } from "./browsers.js";

/**
 * Every test runs once, in Chromium: those tagged @serve under the command, and the rest on the site.
 * Those tagged @tour also run on the other hosts and in Firefox, but for any that another tag excludes.
 */
function project(browserName, via, grep) {
  const needs = {
    "@chromium": browserName === "chromium",
    "@serve": via === "serve",
    "@worker": via !== "serve",
    "@site": via === "site",
  };
  return {
    name: `${browserName}-${via}`,
    use: { browserName, launchOptions: browserName === "chromium" ? CHROMIUM : FIREFOX, via },
    testIgnore: ["server.spec.js", "webkit.spec.js"],
    grep,
    grepInvert: Object.keys(needs)
      .filter((tag) => !needs[tag])
      .map((tag) => new RegExp(tag)),
  };
}

export default defineConfig({
  outputDir: "../../../../target/playwright",
  reporter: "list",
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { viewport: { width: 1366, height: 768 } },
  projects: [
    { name: "server", testMatch: "server.spec.js" },
    project("chromium", "site", /./),
    project("chromium", "serve", /@serve|@tour/),
    project("chromium", "file", /@tour/),
    project("firefox", "site", /@tour/),
    project("firefox", "file", /@tour/),
    ...(IS_DEBIAN ? [{ name: "webkit", testMatch: "webkit.spec.js" }] : []),
  ],
});
