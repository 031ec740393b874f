/**
 * @param {number[]} times
 * @param {number} q
 */
export function quantile(times, q) {
  return times.toSorted((a, b) => a - b)[Math.floor(q * times.length)].toFixed(0);
}
