// Asks the engine, which has the rules.

/** The board that refused code seems to hold. @typedef {{size: number | null, jumps: [number, number][]}} Offer */

/**
 * @typedef {object} Fault
 * @property {boolean} is_error
 * @property {string} message
 * @property {string | null} [cure]
 * @property {string | null} [setting] The field that is at fault.
 * @property {[number, number] | null} [jump]
 * @property {number | null} [label]
 * @property {number | null} [mark]
 * @property {string | null} [place] In a file.
 * @property {[string, string, string] | null} [excerpt] The text before, at and after that place.
 * @property {Offer | null} [offer]
 */

/**
 * An answer has its own fields unless it was refused, and either way it may have faults.
 * @template T
 * @typedef {({ok: true} & T | {ok: false}) & {faults: Fault[]}} Answer
 */

/**
 * How requests reach the engine: over HTTP, or in a worker. It never rejects.
 * @callback Transport
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} signal Stops the work.
 * @param {(share: number) => void} onProgress Not every transport calls it.
 * @returns {Promise<{ok: boolean, faults?: Fault[]}>}
 */

/** @type {Transport} */
let send;

/** @param {Transport} transport */
export function useTransport(transport) {
  send = transport;
}

/**
 * @param {string} message
 * @param {string} cure
 * @returns {{ok: false, faults: Fault[]}}
 */
export function refusal(message, cure) {
  return { ok: false, faults: [{ is_error: true, message, cure }] };
}

/** Work that takes longer than this gets a sign. */
const SLOW_MS = 350;

/** The engine has no chance of its own in a browser. A seed is short enough to copy by hand. */
function randomSeed() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/**
 * A line of requests of one name, of which only the latest counts: asking again breaks off the
 * one before, which stops its work and makes its answer `null`.
 * @template T
 */
export class Line {
  #latest = new AbortController();
  #name;
  #bar;

  /**
   * @param {string} name
   * @param {HTMLProgressElement} [bar] It shows while a request is being worked on.
   */
  constructor(name, bar) {
    this.#name = name;
    this.#bar = bar;
  }

  hangUp() {
    this.#latest.abort();
    this.#bar?.setAttribute("hidden", "");
  }

  /**
   * @param {object} request
   * @param {() => void} [onSlow] It is called if the answer does not come soon.
   * @returns {Promise<Answer<T> | null>}
   */
  async ask(request, onSlow) {
    this.hangUp();
    this.#latest = new AbortController();
    const { signal } = this.#latest;
    this.#bar?.removeAttribute("value");
    this.#bar?.removeAttribute("hidden");
    const showShare = (/** @type {number} */ share) => this.#bar?.setAttribute("value", `${share}`);
    const slow = setTimeout(() => signal.aborted || onSlow?.(), SLOW_MS);
    const answer = await send(this.#name, { seed: randomSeed(), ...request }, signal, showShare);
    clearTimeout(slow);
    if (signal.aborted) return null;
    this.#bar?.setAttribute("hidden", "");
    return /** @type {Answer<T>} */ ({ faults: [], ...answer });
  }
}
