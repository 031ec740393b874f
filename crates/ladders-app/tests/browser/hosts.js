// The three ways to the page: `ladders serve`, the static site and the single file.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { basename, dirname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

/** @typedef {{address: string, server?: import("node:child_process").ChildProcess}} Host */

/** @param {string} name */
const built = (name) => fileURLToPath(new URL(`../../../../target/${name}`, import.meta.url));

export const LADDERS = process.env.LADDERS ?? built("release/ladders");
/** What `scripts/site target/site` wrote. */
export const SITE = built("site");

/**
 * Starts a server, and waits until it prints its address.
 * @param {string} program
 * @param {string[]} words
 */
async function start(program, words) {
  const server = spawn(program, words, { stdio: ["ignore", "pipe", "ignore"] });
  const [printed] = await once(server.stdout, "data");
  return { server, address: `${/http:[^\s)]+/.exec(printed)}` };
}

/** Starts `ladders serve` on a free port of the loopback address. */
export function serve() {
  return start(LADDERS, ["serve", "--port", "0"]);
}

/** Serves the site as a sub-folder, from a file server that knows nothing of it. */
export async function site(folder = SITE) {
  const words = ["-u", "-m", "http.server", "0", "--bind", "127.0.0.1", "-d", dirname(folder)];
  const { server, address } = await start("python3", words);
  return { server, address: `${address}${basename(folder)}/` };
}

/** @returns {Promise<Host>} */
export async function file() {
  return { address: pathToFileURL(`${SITE}/ladders.html`).href };
}

/** @type {Record<string, () => Promise<Host>>} */
export const HOSTS = { serve, site, file };
