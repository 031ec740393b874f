// Runs the engine. Its first message is the compiled module, and each later one a request in JSON.
// It sends back numbers for progress, and then the answer in JSON. If the engine panics or runs out of
// memory, the exception reaches the page as the worker's error.

const MILLISECONDS_BETWEEN_REPORTS = 100;
/** After this, a simulation or a design gives what it has, as it does in the server. */
const MOST_MILLISECONDS = 20_000;

/** @type {{memory: WebAssembly.Memory, ask: (length: number) => void}} */
let engine;
let request = new Uint8Array();
let began = 0;
let reported = 0;

/**
 * A part of the engine's memory. Addresses arrive as signed numbers.
 * @param {number} address
 * @param {number} length
 */
const bytesAt = (address, length) => new Uint8Array(engine.memory.buffer, address >>> 0, length);

/** What `wasm.rs` calls. */
const host = {
  /** @param {number} address */
  read_request(address) {
    bytesAt(address, request.length).set(request);
  },
  /**
   * @param {number} address
   * @param {number} length
   */
  write_answer(address, length) {
    postMessage(new TextDecoder().decode(bytesAt(address, length)));
  },
  /** @param {number} share */
  show_progress(share) {
    const now = performance.now();
    const shareOfTime = (now - began) / MOST_MILLISECONDS;
    if (now - reported >= MILLISECONDS_BETWEEN_REPORTS) {
      reported = now;
      postMessage(Math.max(share, shareOfTime));
    }
    return shareOfTime >= 1;
  },
};

/** What Rust's own library calls: for its hash maps, and to find no environment variables. */
const wasi_snapshot_preview1 = {
  /**
   * @param {number} address
   * @param {number} length
   */
  random_get(address, length) {
    crypto.getRandomValues(bytesAt(address, length));
    return 0;
  },
  /** @param {number[]} addresses */
  environ_sizes_get(...addresses) {
    for (const address of addresses) bytesAt(address, 4).fill(0);
    return 0;
  },
};

/**
 * The engine uses no files and no clock, but a module starts only if each of its imports is there.
 * @param {WebAssembly.Module} module
 */
function importsOf(module) {
  /** @type {WebAssembly.Imports} */
  const imports = { host, wasi_snapshot_preview1 };
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    imports[group] ??= {};
    imports[group][name] ??= () => {
      throw new Error(`the engine called ${name}, which it does not have`);
    };
  }
  return imports;
}

addEventListener("messageerror", () => {
  throw new Error("the engine did not reach its worker");
});

addEventListener("message", ({ data }) => {
  if (typeof data === "string") {
    request = new TextEncoder().encode(data);
    began = performance.now();
    reported = began;
    engine.ask(request.length);
  } else {
    engine = /** @type {typeof engine} */ (new WebAssembly.Instance(data, importsOf(data)).exports);
  }
});
