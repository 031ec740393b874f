// A picture that is drawn in pixels, so that its type is the size of the page's at any width.

import { renew, svg } from "./dom.js";

/** The picture's and its type's, in pixels. @typedef {{width: number, height: number, em: number}} Size */

export class Canvas {
  picture = svg("svg", { role: "img", "aria-label": "Chart" });
  /** Measuring at each edit would lay out the page. @type {Size} */
  #size = { width: 0, height: 0, em: 0 };
  #draw;

  /**
   * @param {HTMLElement} place
   * @param {(size: Size) => Element[]} draw
   */
  constructor(place, draw) {
    this.#draw = draw;
    place.replaceChildren(this.picture);
    new ResizeObserver(() => {
      const { width, height } = this.picture.getBoundingClientRect();
      const em = Number.parseFloat(getComputedStyle(this.picture).fontSize);
      this.#size = { width, height, em };
      requestAnimationFrame(() => this.redraw());
    }).observe(place);
  }

  redraw() {
    renew(this.picture, this.#size.width ? this.#draw(this.#size) : []);
  }
}
