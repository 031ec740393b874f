// A menu of the work that this browser keeps. It shows once there is more than what is open.

import { html, part, select } from "../dom.js";
import { dateAndTime } from "../words.js";

/**
 * @template Work
 * @param {string} id The menu's. With `-field` after it, its label's.
 * @param {import("../storage.js").Kept<Work>[]} all
 * @param {string} open The key of the one that is open.
 * @param {(work: Work) => string} titleOf
 */
export function showEarlier(id, all, open, titleOf) {
  const options = all.map(({ key, changed, work }) =>
    html("option", { value: key }, `${titleOf(work)} · ${dateAndTime(changed)}`),
  );
  const isListed = all.some(({ key }) => key === open);
  if (!isListed) options.unshift(html("option", { value: open }, "Choose one"));
  select(id).replaceChildren(...options);
  select(id).value = open;
  part(`${id}-field`).hidden = options.length < 2;
}
