// A chart of game lengths: bars, and a curve to compare them with.

import { html, svg } from "./dom.js";
import { number } from "./words.js";

/** @import { Figures } from "./odds.js" */
/** @typedef {{figures: Figures, name: string}} Series */

const MOST_BARS = 70;

/** A step of 1, 2 or 5 times a power of ten, from `least` up. @param {number} least */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

export class Chart {
  #place;
  /** @type {Series | undefined} */
  #bars;
  /** @type {Series | undefined} */
  #curve;

  /** @param {HTMLElement} place */
  constructor(place) {
    this.#place = place;
    // It is drawn in pixels, so that its type is the size of the page's at any width.
    new ResizeObserver(() => requestAnimationFrame(() => this.#draw())).observe(place);
  }

  /**
   * @param {Series | undefined} bars
   * @param {Series | undefined} curve
   */
  show(bars, curve) {
    [this.#bars, this.#curve] = [bars, curve];
    this.#draw();
  }

  #draw() {
    const both = Object.entries({ bars: this.#bars, curve: this.#curve });
    const shown = both.flatMap(([kind, series]) => (series ? [{ kind, ...series }] : []));
    const names = shown.map(({ name }) => name).join(", and ");
    const picture = svg("svg", { role: "img", "aria-label": `Chart of game lengths: ${names}` });
    const legend = html(
      "p",
      {},
      ...shown.map(({ kind, name }) => html("span", { class: kind }, name)),
    );
    this.#place.replaceChildren(picture, legend);
    const longest = Math.max(0, ...shown.map(({ figures }) => figures.nearly_all ?? 0));
    const { width, height } = picture.getBoundingClientRect();
    if (!longest || !width) return;

    // A bar spans whole rounds, since the seats' chances differ within one.
    const players = shown[0].figures.wins.length;
    const span = players * Math.ceil(longest / players / MOST_BARS);
    const count = Math.ceil(longest / span);
    const binned = shown.map(({ kind, figures }) => {
      const shares = new Array(count).fill(0);
      for (const [length, share] of figures.shares) {
        if (length <= count * span) shares[Math.ceil(length / span) - 1] += share;
      }
      return { kind, shares };
    });
    const em = Number.parseFloat(getComputedStyle(picture).fontSize);
    const [left, top, bottom] = [2.6 * em, 0.5 * em, height - 1.3 * em];
    const highest = Math.max(...binned.flatMap(({ shares }) => shares));
    const x = (/** @type {number} */ turns) =>
      left + ((width - left) * turns) / (count * span + 0.5);
    const y = (/** @type {number} */ share) => bottom - ((bottom - top) * share) / highest;

    const up = roundStep((highest * 2 * em) / (bottom - top));
    for (let share = 0; share <= highest; share += up) {
      const words = { x: left - 0.4 * em, y: y(share) + 0.3 * em, "text-anchor": "end" };
      picture.append(
        svg("line", { x1: left, x2: width, y1: y(share), y2: y(share) }),
        svg("text", words, `${number(100 * share, 2)}%`),
      );
    }
    const across = Math.max(1, roundStep((count * span * 3.5 * em) / width));
    for (let turns = 0; x(turns) < width - 4 * em; turns += across) {
      picture.append(
        svg("text", { x: x(turns), y: height, "text-anchor": "middle" }, number(turns)),
      );
    }
    picture.append(svg("text", { x: width, y: height, "text-anchor": "end" }, "turns"));
    const wide = 0.86 * (x(span) - x(0));
    for (const { kind, shares } of binned) {
      const steps = shares.map((share, bin) => {
        const middle = x((bin + 0.5) * span + 0.5);
        if (kind === "curve") return `${bin ? "L" : "M"}${middle},${y(share)}`;
        return `M${middle - wide / 2},${bottom}V${y(share)}h${wide}V${bottom}Z`;
      });
      picture.append(svg("path", { class: kind, d: steps.join("") }));
    }
  }
}
