// A chart of a simulation's running mean, inside its 95% interval.

import { Canvas } from "./canvas.js";
import { roundStep } from "./chart.js";
import { html, set, svg } from "./dom.js";
import { number } from "./words.js";

/** @import { Size } from "./canvas.js" */
/** The mean of the first so many games. @typedef {{games: number, mean: number, interval: [number, number]}} Mark */

export class RunningMean {
  #place;
  #canvas;
  #exactKey = html("span", { class: "curve" }, "Exact mean");
  /** @type {Mark[]} */
  #marks = [];
  /** @type {number | null | undefined} */
  #exact;

  /** @param {HTMLElement} place */
  constructor(place) {
    this.#place = place;
    this.#canvas = new Canvas(place, (size) => this.#draw(size));
    const label = "Chart of the running mean, whose 95% interval narrows as games are added";
    set(this.#canvas.picture, { "aria-label": label });
    const meanKey = html("span", { class: "running" }, "Mean so far");
    const bandKey = html("span", { class: "bars" }, "Its 95% interval");
    place.append(html("p", {}, meanKey, bandKey, this.#exactKey));
  }

  /**
   * @param {Mark[]} marks
   * @param {number | null} [exact]
   */
  show(marks, exact) {
    this.#marks = marks;
    this.#exact = exact;
    this.#place.hidden = marks.length < 2;
    this.#exactKey.hidden = !exact;
    this.#canvas.redraw();
  }

  /** @param {Size} size */
  #draw({ width, height, em }) {
    const marks = this.#marks;
    if (marks.length < 2) return [];
    const values = [...marks.flatMap(({ interval }) => interval), this.#exact ?? marks[0].mean];
    // If all games are equally long, there is still an axis.
    const low = Math.min(...values) - 0.05;
    const high = Math.max(...values) + 0.05;
    const first = marks[0].games;
    const last = marks[marks.length - 1].games;
    const left = 2.6 * em;
    const bottom = height - 1.3 * em;
    const x = (/** @type {number} */ games) =>
      left + ((width - left) * Math.log(games / first)) / Math.log(last / first);
    const y = (/** @type {number} */ mean) => (bottom * (high - mean)) / (high - low);

    const shapes = [];
    const up = roundStep(((high - low) * 2 * em) / bottom);
    for (let mean = up * Math.ceil(low / up); mean <= high; mean += up) {
      const words = { x: left - 0.4 * em, y: y(mean) + 0.3 * em, "text-anchor": "end" };
      shapes.push(svg("line", { x1: left, x2: width, y1: y(mean), y2: y(mean) }));
      shapes.push(svg("text", words, number(mean, 2)));
    }
    const factor = x(10 * first) - left < 4.5 * em ? 100 : 10;
    for (let games = 100; x(games) < width - 9 * em; games *= factor) {
      shapes.push(svg("text", { x: x(games), y: height, "text-anchor": "middle" }, number(games)));
    }
    const end = { x: width, y: height, "text-anchor": "end" };
    shapes.push(svg("text", end, `${number(last)} games`));

    const through = (/** @type {(mark: Mark) => number} */ value) =>
      marks.map((mark) => `${x(mark.games)},${y(value(mark))}`);
    const upper = through(({ interval }) => interval[1]);
    const lower = through(({ interval }) => interval[0]).reverse();
    shapes.push(svg("polygon", { class: "bars", points: [...upper, ...lower].join(" ") }));
    if (this.#exact)
      shapes.push(svg("path", { class: "curve", d: `M${left},${y(this.#exact)}H${width}` }));
    const means = through(({ mean }) => mean);
    shapes.push(svg("polyline", { class: "running", points: means.join(" ") }));
    return shapes;
  }
}
