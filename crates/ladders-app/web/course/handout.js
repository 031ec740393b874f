// The handout beside the editor, whose questions can be answered here.

import { html, onClick, parseHtml, part, set } from "../dom.js";

/** The handout and the results take turns in one place. @param {"handout" | "result"} shown */
export function showPane(shown) {
  for (const pane of ["handout", "result"]) {
    part(pane).hidden = pane !== shown;
    set(part(`show-${pane}`), { "aria-pressed": pane === shown });
  }
}

/** @param {string} markup */
export function showHandout(markup) {
  const body = parseHtml(markup);
  for (const folded of body.querySelectorAll("details[data-answer]"))
    folded.before(fieldFor(folded));
  part("handout-text").replaceChildren(...body.children);
}

/** @param {Element} folded The answer, which follows its question. */
function fieldFor(folded) {
  const question = folded.previousElementSibling?.textContent ?? "";
  const field = html("input", {
    "aria-label": `Your answer. ${question}`,
    autocomplete: "off",
    autocapitalize: "off",
  });
  const verdict = html("p", { role: "status" });
  const form = html(
    "form",
    { class: "row" },
    field,
    html("button", { type: "submit" }, "Is it right?"),
    verdict,
  );
  const plain = (/** @type {string} */ text) => text.replace(/\s/g, "").replaceAll("−", "-");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const right = plain(folded.getAttribute("data-answer") ?? "");
    const numbers = (/** @type {string} */ text) => `${text.match(/-?\d+/g)}`;
    if (plain(field.value) === right) {
      verdict.textContent = "Yes, that is right.";
      set(folded, { open: "" });
    } else if (numbers(field.value) === numbers(right)) {
      verdict.textContent =
        "The numbers are right. Now write them as Python would, with any brackets and commas.";
    } else {
      verdict.textContent = `No, it is not ${field.value.trim() || "nothing"}. Go through the steps above, and try again.`;
    }
  });
  return form;
}

export function startHandout() {
  onClick("show-handout", () => showPane("handout"));
  onClick("show-result", () => showPane("result"));
}
