// A chart of game lengths: bars, and a curve to compare them with.

import { html, set, svg } from "./dom.js";
import { number } from "./words.js";

/** @import { Figures } from "./odds.js" */
/** @typedef {{figures: Figures, name: string}} Series */

/** A step of 1, 2 or 5 times a power of ten, from `least` up. @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

export class Chart {
  #picture = svg("svg", { role: "img" });
  #legend = html("p", {});
  /** The picture's and its type's, in pixels. Measuring them at each edit would lay out the page. */
  #size = { width: 0, height: 0, em: 0 };
  /** @type {Series | undefined} */
  #bars;
  /** @type {Series | undefined} */
  #curve;

  /** @param {HTMLElement} place */
  constructor(place) {
    place.replaceChildren(this.#picture, this.#legend);
    // It is drawn in pixels, so that its type is the size of the page's at any width.
    new ResizeObserver(() => {
      const { width, height } = this.#picture.getBoundingClientRect();
      const em = Number.parseFloat(getComputedStyle(this.#picture).fontSize);
      this.#size = { width, height, em };
      requestAnimationFrame(() => this.#draw());
    }).observe(place);
  }

  /**
   * @param {Series | undefined} bars
   * @param {Series | undefined} curve
   */
  show(bars, curve) {
    this.#bars = bars;
    this.#curve = curve;
    this.#draw();
  }

  #draw() {
    const both = Object.entries({ bars: this.#bars, curve: this.#curve });
    const shown = both.flatMap(([kind, series]) => (series ? [{ kind, ...series }] : []));
    const names = shown.map(({ name }) => name).join(", and ");
    const picture = set(this.#picture, { "aria-label": `Chart of game lengths: ${names}` });
    picture.replaceChildren();
    this.#legend.replaceChildren(
      ...shown.map(({ kind, name }) => html("span", { class: kind }, name)),
    );
    const longest = Math.max(0, ...shown.map(({ figures }) => figures.nearly_all ?? 0));
    const { width, height, em } = this.#size;
    if (!longest || !width) return;

    // Bars of another width are scaled to this one, so that equal areas are equal shares.
    const span = shown[0].figures.bar_width;
    const end = span * Math.ceil(longest / span);
    const scaled = shown.map(({ kind, figures: { bars, bar_width } }) => {
      const within = bars.slice(0, Math.max(1, Math.floor(end / bar_width)));
      return { kind, bar_width, shares: within.map((share) => (share * span) / bar_width) };
    });
    const left = 2.6 * em;
    const top = 0.5 * em;
    const bottom = height - 1.3 * em;
    const highest = Math.max(...scaled.flatMap(({ shares }) => shares));
    if (!highest) return;
    const x = (/** @type {number} */ turns) => left + ((width - left) * turns) / (end + 0.5);
    const y = (/** @type {number} */ share) => bottom - ((bottom - top) * share) / highest;

    const up = roundStep((highest * 2 * em) / (bottom - top));
    for (let share = 0; share <= highest; share += up) {
      const words = { x: left - 0.4 * em, y: y(share) + 0.3 * em, "text-anchor": "end" };
      picture.append(
        svg("line", { x1: left, x2: width, y1: y(share), y2: y(share) }),
        svg("text", words, `${number(100 * share, 2)}%`),
      );
    }
    const across = Math.max(1, roundStep((end * 3.5 * em) / width));
    for (let turns = 0; x(turns) < width - 4 * em; turns += across) {
      picture.append(
        svg("text", { x: x(turns), y: height, "text-anchor": "middle" }, number(turns)),
      );
    }
    picture.append(svg("text", { x: width, y: height, "text-anchor": "end" }, "turns"));
    const wide = 0.86 * (x(span) - x(0));
    for (const { kind, bar_width, shares } of scaled) {
      const steps = shares.map((share, bin) => {
        const middle = x((bin + 0.5) * bar_width + 0.5);
        if (kind === "curve") return `${bin ? "L" : "M"}${middle},${y(share)}`;
        return `M${middle - wide / 2},${bottom}V${y(share)}h${wide}V${bottom}Z`;
      });
      picture.append(svg("path", { class: kind, d: steps.join("") }));
    }
  }
}
