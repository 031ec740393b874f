import { spawnSync } from "node:child_process";
import { once, setMaxListeners } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { expect } from "@playwright/test";
import { command, test } from "./fixtures.js";
import { LADDERS } from "./server.js";

const setup = (words, players = 2) => ({
  board: command(`check ${words}`),
  players,
  seconds_per_turn: 10,
});

async function ask({ address }, route, body, options = {}) {
  const headers = { "Content-Type": "application/json", ...options.headers };
  const asked = request(`${address}${route}`, { method: "POST", ...options, headers });
  const [response] = await once(
    asked.end(typeof body === "string" ? body : JSON.stringify(body)),
    "response",
  );
  return { status: response.statusCode, ...(await json(response)) };
}

test("it listens on loopback, names a port in use, and stops on Ctrl-C", async ({ served }) => {
  const { hostname, port } = new URL(served.address);
  expect(hostname).toBe("127.0.0.1");
  const second = spawnSync(LADDERS, ["serve", "--port", port], { encoding: "utf8" });
  expect([second.status, second.stderr]).toEqual([
    2,
    expect.stringContaining(`port ${port} is in use`),
  ]);
  expect((await fetch(served.address)).headers.get("Content-Security-Policy")).toContain(
    "default-src 'none'",
  );
  served.server.kill("SIGINT");
  expect(await once(served.server, "exit")).toEqual([130, null]);
});

test("every refusal is JSON with its cause", async ({ served }) => {
  const mini = setup("mini");
  const rolls = { setup: mini, names: [], rolls: "1,".repeat(10_001), step: 0, roll: false };
  for (const [status, cause, ...question] of [
    [403, "Host", "api/presets", {}, { headers: { Host: "other.example" } }],
    [403, "Origin", "api/presets", {}, { headers: { Origin: "http://other.example" } }],
    [403, "Origin", "api/presets", {}, { headers: { Origin: "null" } }],
    [415, "Content-Type", "api/presets", {}, { headers: { "Content-Type": "text/plain" } }],
    [404, "no such page", "Cargo.toml", "", { method: "GET" }],
    [405, "another method", "api/odds", "", { method: "GET" }],
    [400, "parse", "api/odds", "{"],
    [413, "256 KiB", "api/odds", { padding: "x".repeat(270_000) }],
    [422, "missing field", "api/odds", {}],
    [422, "401 squares is outside", "api/simulate", { setup: setup("--size 401"), games: 1 }],
    [422, "100000001 games is outside", "api/simulate", { setup: mini, games: 1e8 + 1 }],
    [422, "10001 rolls is outside", "api/play", rolls],
    [422, "unknown variant", "api/save", { setup: mini, theme: "bw", ending: "../toml" }],
    // A name is for messages, and is neither a path nor a preset.
    [422, "classic", "api/read", { files: [{ name: "classic", base64: "" }] }],
  ]) {
    const answer = await ask(served, ...question);
    expect([answer.status, answer.faults[0].message]).toEqual([
      status,
      expect.stringContaining(cause),
    ]);
  }
});

test("heavy work leaves room for edits, and stops when its client leaves", async ({ served }) => {
  // Left to run, these would hold up the last request for longer than this test may take.
  const leaving = new AbortController();
  setMaxListeners(0, leaving.signal);
  const heavy = { setup: setup("classic --capture", 8), games: 1e8 };
  const left = Array.from({ length: 100 }, () =>
    ask(served, "api/simulate", heavy, { signal: leaving.signal }).catch(({ name }) => name),
  );
  await setTimeout(500);
  expect((await ask(served, "api/odds", { setup: setup("mini") })).figures.wins).toHaveLength(2);
  expect(
    (await ask(served, "api/simulate", { setup: setup("mini"), games: 10 })).figures.games,
  ).toBe(10);
  leaving.abort();
  expect(new Set(await Promise.all(left))).toEqual(new Set(["AbortError"]));
  expect(
    (await ask(served, "api/simulate", { setup: setup("mini"), games: 1e5 })).figures.games,
  ).toBe(1e5);
});

test("work that is not done in time gives what there is", async ({ served }) => {
  const { figures } = await ask(served, "api/simulate", {
    setup: setup("classic --capture", 8),
    games: 1e8,
  });
  expect(figures.games).toBeGreaterThan(0);
  expect(figures.games).toBeLessThan(1e8);
});
