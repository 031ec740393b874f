import { spawnSync } from "node:child_process";
import { once, setMaxListeners } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { json } from "node:stream/consumers";
import { expect } from "@playwright/test";
import { boardOf, test } from "./fixtures.js";
import { LADDERS } from "./hosts.js";

const setup = (words, players = 2) => ({
  board: boardOf(words),
  players,
  seconds_per_turn: 10,
});

/** At each of six gates, five squares in a row lead back to the first. No machine plays 10^8 such games. */
function endlessWork() {
  const heads = [1, 2, 3, 4, 5, 6].flatMap((gate) => [0, 1, 2, 3, 4].map((at) => 10 * gate + at));
  const jumps = heads.map((head) => `${head}:1`);
  return { setup: setup(`--size 70 --jumps ${jumps} --capture`, 8), games: 1e8 };
}

async function ask({ address }, route, body, options = {}) {
  const headers = { "Content-Type": "application/json", ...options.headers };
  const asked = request(`${address}${route}`, { method: "POST", ...options, headers });
  options.sent?.push(once(asked, "finish"));
  const [response] = await once(
    asked.end(typeof body === "string" ? body : JSON.stringify(body)),
    "response",
  );
  return { status: response.statusCode, ...(await json(response)) };
}

/** Sends the beginning of a request. Its `heard` is all that the server says before it hangs up. */
async function stall({ address }, text) {
  const socket = connect(new URL(address).port, "127.0.0.1");
  let said = "";
  socket.on("data", (data) => {
    said += data;
  });
  // A server that hangs up on what it has not read resets the connection.
  socket.on("error", () => {});
  const heard = new Promise((resolve) => socket.on("close", () => resolve(said)));
  await once(socket, "connect");
  socket.write(text);
  return { socket, heard };
}

const HALF_HEADERS = "POST /api/read HTTP/1.1\r\nHost: localhost\r\n";
const halfBody = (length) =>
  `${HALF_HEADERS}Content-Type: application/json\r\nContent-Length: ${length}\r\n\r\n{`;

test("stalled requests make way for a user, the oldest first", async ({ host }) => {
  const stalled = [];
  for (let count = 0; count < 1050; count++) stalled.push(await stall(host, halfBody(100)));
  expect((await ask(host, "api/odds", { setup: setup("mini") })).figures.wins).toHaveLength(2);
  // Had they waited for their time to run out, they would have been told so.
  const oldest = await Promise.all(stalled.slice(0, 250).map(({ heard }) => heard));
  expect(new Set(oldest)).toEqual(new Set([""]));
  expect(stalled.at(-1).socket.closed).toBe(false);
});

test("a request that stalls is given up, and a large one waits for a place", async ({ host }) => {
  const withHalfHeaders = await stall(host, HALF_HEADERS);
  const large = [];
  for (let count = 0; count < 32; count++) large.push(await stall(host, halfBody(1e6)));
  expect((await ask(host, "api/presets", {})).status).toBe(200);
  const waiting = ask(host, "api/presets", { padding: "x".repeat(70_000) });
  expect(await Promise.race([waiting, withHalfHeaders.heard])).toBe("");
  large.pop().socket.destroy();
  expect((await waiting).status).toBe(200);
  for (const { heard } of large) expect(await heard).toMatch(/ 408 .*not arrive within 20s/s);
});

test("it listens on loopback, names a port in use, and stops on Ctrl-C", async ({ host }) => {
  const { hostname, port } = new URL(host.address);
  expect(hostname).toBe("127.0.0.1");
  const second = spawnSync(LADDERS, ["serve", "--port", port], { encoding: "utf8" });
  expect([second.status, second.stderr]).toEqual([
    2,
    expect.stringContaining(`port ${port} is in use`),
  ]);
  expect((await fetch(host.address)).headers.get("Content-Security-Policy")).toContain(
    "default-src 'none'",
  );
  host.server.kill("SIGINT");
  expect(await once(host.server, "exit")).toEqual([130, null]);
});

test("every refusal is JSON with its cause", async ({ host }) => {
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
    const answer = await ask(host, ...question);
    expect([answer.status, answer.faults[0].message]).toEqual([
      status,
      expect.stringContaining(cause),
    ]);
  }
});

test("heavy work leaves room for edits, and stops when its client leaves", async ({ host }) => {
  // Left to run, these would hold up the last request for longer than this test may take.
  const leaving = new AbortController();
  setMaxListeners(0, leaving.signal);
  const heavy = endlessWork();
  const sent = [];
  const left = Array.from({ length: 100 }, () =>
    ask(host, "api/simulate", heavy, { signal: leaving.signal, sent }).catch(({ name }) => name),
  );
  await Promise.all(sent);
  expect((await ask(host, "api/odds", { setup: setup("mini") })).figures.wins).toHaveLength(2);
  expect((await ask(host, "api/simulate", { setup: setup("mini"), games: 10 })).figures.games).toBe(
    10,
  );
  leaving.abort();
  expect(new Set(await Promise.all(left))).toEqual(new Set(["AbortError"]));
  expect(
    (await ask(host, "api/simulate", { setup: setup("mini"), games: 1e5 })).figures.games,
  ).toBe(1e5);
});

test("work that is not done in time gives what there is", async ({ host }) => {
  const { figures } = await ask(host, "api/simulate", endlessWork());
  expect(figures.games).toBeGreaterThan(0);
  expect(figures.games).toBeLessThan(1e8);
});
