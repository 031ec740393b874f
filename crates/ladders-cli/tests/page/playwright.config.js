import { defineConfig } from "@playwright/test";
import { CHROMIUM, FIREFOX, IS_DEBIAN } from "./browsers.js";
import { HOSTS } from "./hosts.js";

/** A test with one of these tags runs only in the projects that have it. */
const TAGS = ["@chromium", "@serve", "@worker", "@site"];

function project(browserName, launchOptions, via) {
  const own = [`@${browserName}`, `@${via}`, via === "serve" ? "" : "@worker"];
  return {
    name: `${browserName}-${via}`,
    use: { browserName, launchOptions, via },
    testIgnore: ["server.spec.js", "webkit.spec.js"],
    grepInvert: TAGS.filter((tag) => !own.includes(tag)).map((tag) => new RegExp(tag)),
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
    ...Object.keys(HOSTS).map((via) => project("chromium", CHROMIUM, via)),
    ...Object.keys(HOSTS).map((via) => project("firefox", FIREFOX, via)),
    ...(IS_DEBIAN ? [{ name: "webkit", testMatch: "webkit.spec.js" }] : []),
  ],
});
