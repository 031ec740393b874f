// Loads `ladders serve` with a class that edits while one simulates, and then with stalled requests.
// It reads the server's memory from /proc, and so needs Linux.

import assert from "node:assert";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { setTimeout } from "node:timers/promises";
import { serve } from "../crates/ladders-app/tests/browser/hosts.js";
import { quantile } from "./quantile.js";

const CLIENTS = 30;
const SECONDS = 60;

const { server, address } = await serve();

function megabytes() {
  const status = readFileSync(`/proc/${server.pid}/status`, "utf8");
  return (Number(/VmRSS:\s*(\d+)/.exec(status)?.[1]) / 1000).toFixed(0);
}

/**
 * @param {string} route
 * @param {object} question
 */
async function ask(route, question) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(question);
  const response = await fetch(`${address}api/${route}`, { method: "POST", headers, body });
  assert(response.ok);
  return response.json();
}

/** Each client makes its next edit as soon as the last is answered. */
async function crowd() {
  const { format: _, ...board } = (await ask("presets", {})).presets[3].board;
  const [setup, ends] = [{ board, players: 2, seconds_per_turn: 10 }, Date.now() + 1000 * SECONDS];
  /** @type {number[]} */
  const times = [];
  const editing = Array.from({ length: CLIENTS }, async (_, client) => {
    const edited = { ...setup, board: { ...board, jumps: [...board.jumps, [2, 10 + client]] } };
    while (Date.now() < ends) {
      const began = performance.now();
      const [{ figures }] = await Promise.all(
        ["odds", "picture"].map((name) => ask(name, { setup: edited })),
      );
      times.push(performance.now() - began);
      assert(figures.games === null && figures.mean > 10);
    }
  });
  const simulating = async () => {
    const exact = (await ask("odds", { setup })).figures.mean;
    while (Date.now() < ends) {
      const { figures } = await ask("simulate", { setup, games: 1e8 });
      assert(figures.games === 1e8 && Math.abs(figures.mean - exact) < 0.02);
    }
  };
  /** @type {string[]} */
  const memory = [];
  const watch = setInterval(() => memory.push(megabytes()), 10_000);
  await Promise.all([...editing, simulating()]);
  clearInterval(watch);
  const figures = `median ${quantile(times, 0.5)} ms, 99% within ${quantile(times, 0.99)} ms`;
  console.log(`${CLIENTS} clients: ${times.length} edits, no errors, ${figures}`);
  console.log(`the server's memory every ten seconds: ${memory.join(", ")} MB`);
}

/**
 * Each request lacks its last byte.
 * @param {number} count
 * @param {number} length
 */
async function stalled(count, length) {
  const head = `POST /api/read HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n`;
  const most = Buffer.from(`${head}Content-Length: ${length}\r\n\r\n${" ".repeat(length - 1)}`);
  const sockets = Array.from({ length: count }, () => {
    const socket = connect(Number(new URL(address).port), "127.0.0.1").on("error", () => {});
    socket.write(most);
    return socket;
  });
  await setTimeout(5000);
  const began = performance.now();
  await ask("presets", {});
  const figures = `${megabytes()} MB, the next answer in ${(performance.now() - began).toFixed(0)} ms`;
  console.log(`${count} stalled bodies of ${length} bytes: ${figures}`);
  for (const socket of sockets) socket.destroy();
}

try {
  await crowd();
  await stalled(1050, 65_000);
  await stalled(300, 1_400_000);
} finally {
  server.kill();
}
