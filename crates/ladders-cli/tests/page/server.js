import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** A Chromium on the PATH if there is one, and otherwise Playwright's own. */
export const launchOptions = {
  executablePath: process.env.PATH?.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync),
};

export const LADDERS =
  process.env.LADDERS ??
  fileURLToPath(new URL("../../../../target/release/ladders", import.meta.url));

/** Starts `ladders serve` on a free port of the loopback address. */
export async function serve() {
  const server = spawn(LADDERS, ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  const [printed] = await once(server.stdout, "data");
  return { server, address: `${printed}`.trim() };
}
