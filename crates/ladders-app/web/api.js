// Asks the server, which has the rules.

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
 */

/**
 * An answer has its route's fields unless it was refused, and either way it may have faults.
 * @template T
 * @typedef {({ok: true} & T | {ok: false}) & {faults: Fault[]}} Answer
 */

/**
 * A line of questions to one route, of which only the latest counts: asking again breaks off the
 * one before, which stops its work on the server and makes its answer `null`.
 * @template T
 */
export class Line {
  #latest = new AbortController();
  #route;

  /** @param {string} route */
  constructor(route) {
    this.#route = route;
  }

  hangUp() {
    this.#latest.abort();
  }

  /**
   * @param {object} question
   * @returns {Promise<Answer<T> | null>}
   */
  async ask(question) {
    this.hangUp();
    this.#latest = new AbortController();
    const { signal } = this.#latest;
    let answer;
    try {
      const response = await fetch(`api/${this.#route}`, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(question),
        signal,
      });
      answer = { faults: [], ...(await response.json()), ok: response.ok };
    } catch {
      const cure = "start “ladders serve” again; your board is safe in this page’s address";
      answer = { ok: false, faults: [{ is_error: true, message: "the server is gone", cure }] };
    }
    return signal.aborted ? null : answer;
  }
}

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}
