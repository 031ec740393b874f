// How Playwright starts the browsers that `scripts/browser` installs: Debian's, or else its own.

import { existsSync, readFileSync } from "node:fs";

export const IS_DEBIAN =
  existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));

export const CHROMIUM = IS_DEBIAN ? { executablePath: "/usr/bin/chromium" } : {};
/** With this channel, Playwright drives a Firefox that it has not patched. 1.65 is too new for 153. */
export const FIREFOX = IS_DEBIAN
  ? { executablePath: "/usr/bin/firefox-esr", channel: "moz-firefox" }
  : {};
