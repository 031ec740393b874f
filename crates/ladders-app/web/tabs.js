// A row of tabs, of which each shows one view.

import { part, set } from "./dom.js";

/**
 * @param {string[]} views Each is the id of a panel, and with `tab-` before it that of its tab.
 * @param {(view: string) => void} onShown
 * @returns {(view: string) => void} What shows a view.
 */
export function startTabs(views, onShown) {
  /** @param {string} view */
  const show = (view) => {
    for (const other of views) {
      part(other).hidden = other !== view;
      set(part(`tab-${other}`), {
        "aria-selected": other === view,
        tabindex: other === view ? 0 : -1,
      });
    }
    onShown(view);
  };
  views.forEach((view, index) => {
    part(`tab-${view}`).addEventListener("click", () => show(view));
    part(`tab-${view}`).addEventListener("keydown", ({ key }) => {
      const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[key];
      const next = to === undefined ? undefined : views.at(to % views.length);
      if (!next) return;
      show(next);
      part(`tab-${next}`).focus();
    });
  });
  return show;
}
