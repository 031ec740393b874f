import { defineConfig } from "@playwright/test";
import { launchOptions } from "./server.js";

export default defineConfig({
  outputDir: "../../../../target/playwright",
  reporter: "list",
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { launchOptions, viewport: { width: 1366, height: 768 } },
});
