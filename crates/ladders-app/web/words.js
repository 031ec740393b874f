// Numbers as people say them.

/**
 * @param {number} value
 * @param {number} decimals At most.
 */
export function number(value, decimals = 0) {
  return value.toLocaleString("en", { maximumFractionDigits: decimals });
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

/** A chance that is not quite none or all is not rounded to that. @param {number} share */
export function percent(share, decimals = 1) {
  const least = 10 ** -decimals;
  if (share > 0 && 100 * share < least) return `<${number(least, decimals)}%`;
  if (share < 1 - 1e-9 && 100 * share > 100 - least) return `>${number(100 - least, decimals)}%`;
  return `${(100 * share).toFixed(decimals)}%`;
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds < 59.5) return `${number(seconds)}\u00a0s`;
  if (seconds < 7200) return `${number(seconds / 60, seconds < 1200 ? 1 : 0)}\u00a0min`;
  return seconds < 172800 ? `${number(seconds / 3600, 1)}\u00a0h` : counted(seconds / 86400, "day");
}

/** @param {string} text */
export function sentence(text) {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}${text.endsWith("?") ? "" : "."}`;
}

/** @param {[number, number]} jump */
export function jumpWords([from, to]) {
  return `${to > from ? "ladder" : "snake"} from ${from} to ${to}`;
}
