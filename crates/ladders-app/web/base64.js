// Bytes as text, for questions and for links.

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}

/** Fit to stand in an address. @param {Uint8Array} bytes */
export function toUrlSafe(bytes) {
  return toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** It throws if the text is damaged. @param {string} text */
export function fromUrlSafe(text) {
  return fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
}
