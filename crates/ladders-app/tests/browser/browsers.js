// How Playwright starts the browsers that `scripts/browser` installs: Debian's, or else its own.

import { existsSync } from "node:fs";

const DEBIANS = ["chromium", "firefox-esr", "WebKitWebDriver", "xvfb-run"];
export const IS_DEBIAN = DEBIANS.every((program) => existsSync(`/usr/bin/${program}`));

export const CHROMIUM = IS_DEBIAN ? { executablePath: "/usr/bin/chromium" } : {};
/** With this channel, Playwright drives a Firefox that it has not patched. 1.65 is too new for 153. */
export const FIREFOX = IS_DEBIAN
  ? { executablePath: "/usr/bin/firefox-esr", channel: "moz-firefox" }
  : {};
