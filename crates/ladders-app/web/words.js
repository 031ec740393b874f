// Words for what the page itself counts. Chances and times come worded from the engine.

/** By their number of decimals. Making one takes far longer than using it. @type {Intl.NumberFormat[]} */
const formats = [];

/**
 * @param {number} value
 * @param {number} decimals At most.
 */
export function number(value, decimals = 0) {
  formats[decimals] ??= new Intl.NumberFormat("en", { maximumFractionDigits: decimals });
  return formats[decimals].format(value);
}

/**
 * @param {number} value
 * @param {string} noun
 * @param {number} [decimals]
 */
export function counted(value, noun, decimals) {
  const amount = number(value, decimals);
  return `${amount} ${noun}${amount === "1" ? "" : "s"}`;
}

/** @param {number} time As `Date.now` gives it. */
export function dateAndTime(time) {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {string} text */
export function sentence(text) {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${/[?!]$/.test(text) ? "" : "."}`;
}

/** @param {[number, number]} jump */
export function jumpWords([from, to]) {
  return `${to > from ? "ladder" : "snake"} from ${from} to ${to}`;
}
