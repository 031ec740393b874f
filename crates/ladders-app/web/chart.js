// A chart of game lengths: bars, and a curve to compare them with.

import { Canvas } from "./canvas.js";
import { html, renew, set, svg } from "./dom.js";
import { number } from "./words.js";

/** @import { Size } from "./canvas.js" */
/** @typedef {Pick<import("./odds.js").Figures, "bars" | "bar_width" | "nearly_all">} Figures */
/** @typedef {{figures: Figures, name: string}} Series */

/** Where the first bar begins, what stands at the end of that axis, and the words for a height. */
const SHARES_OF_TURNS = {
  left: 0.5,
  unit: "turns",
  spell: (/** @type {number} */ share) => `${number(100 * share, 2)}%`,
};

/** A fixed scale leaves this much room above its own highest bar. */
const HEADROOM = 1.6;

/** A step of 1, 2 or 5 times a power of ten, from `least` up. @param {number} least */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

export class Chart {
  #canvas;
  #legend = html("p", {});
  /** @type {(Series & {kind: string})[]} */
  #shown = [];
  /** @type {Figures | undefined} */
  #scale;

  #axes;

  /** @param {HTMLElement} place */
  constructor(place, axes = SHARES_OF_TURNS) {
    this.#axes = axes;
    this.#canvas = new Canvas(place, (size) => this.#draw(size));
    place.append(this.#legend);
  }

  /**
   * @param {Series | undefined} bars
   * @param {Series | undefined} curve
   * @param {Figures} [scale] The axes suit these, whatever is shown. A taller bar ends in a point.
   */
  show(bars, curve, scale) {
    const both = Object.entries({ bars, curve });
    this.#shown = both.flatMap(([kind, series]) => (series ? [{ kind, ...series }] : []));
    this.#scale = scale;
    const names = this.#shown.map(({ name }) => name).join(", and ");
    set(this.#canvas.picture, { "aria-label": `Chart of game lengths: ${names}` });
    const keys = this.#shown.map(({ kind, name }) => html("span", { class: kind }, name));
    renew(this.#legend, keys);
    this.#canvas.redraw();
  }

  /** @param {Size} size */
  #draw({ width, height, em }) {
    const framed = this.#scale ? [this.#scale] : this.#shown.map(({ figures }) => figures);
    const longest = Math.max(0, ...framed.map(({ nearly_all }) => nearly_all ?? 0));
    if (!longest) return [];

    // Bars of another width are scaled to this one, so that equal areas are equal shares.
    const span = framed[0].bar_width;
    const end = span * Math.ceil(longest / span);
    const sharesOf = (/** @type {Figures} */ { bars, bar_width }) => {
      const within = bars.slice(0, Math.max(1, Math.floor(end / bar_width)));
      return within.map((share) => (share * span) / bar_width);
    };
    const highest = Math.max(...framed.flatMap(sharesOf)) * (this.#scale ? HEADROOM : 1);
    if (!highest) return [];
    const left = 2.6 * em;
    const top = 0.5 * em;
    const bottom = height - 1.3 * em;
    const x = (/** @type {number} */ turns) => left + ((width - left) * turns) / (end + 0.5);
    const y = (/** @type {number} */ share) => bottom - ((bottom - top) * share) / highest;

    const shapes = [];
    const up = roundStep((highest * 2 * em) / (bottom - top));
    for (let share = 0; share <= highest; share += up) {
      const words = { x: left - 0.4 * em, y: y(share) + 0.3 * em, "text-anchor": "end" };
      shapes.push(svg("line", { x1: left, x2: width, y1: y(share), y2: y(share) }));
      shapes.push(svg("text", words, this.#axes.spell(share)));
    }
    const across = Math.max(1, roundStep((end * 3.5 * em) / width));
    const shift = this.#axes.left - 0.5;
    for (let tick = Math.ceil(shift / across); x(tick * across - shift) < width - 4 * em; tick++) {
      const words = { x: x(tick * across - shift), y: height, "text-anchor": "middle" };
      shapes.push(svg("text", words, number(tick * across || 0)));
    }
    shapes.push(svg("text", { x: width, y: height, "text-anchor": "end" }, this.#axes.unit));
    const half = 0.43 * (x(span) - x(0));
    for (const { kind, figures } of this.#shown) {
      const steps = sharesOf(figures).map((share, bin) => {
        const middle = x((bin + 0.5) * figures.bar_width + 0.5);
        if (kind === "curve") return `${bin ? "L" : "M"}${middle},${y(share)}`;
        const point = share > highest ? top : 0;
        const cap = `l${half},${-point}l${half},${point}`;
        return `M${middle - half},${bottom}V${y(Math.min(share, highest))}${cap}V${bottom}Z`;
      });
      shapes.push(svg("path", { class: kind, d: steps.join("") }));
    }
    return shapes;
  }
}
