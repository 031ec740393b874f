// Finds and makes elements. Text is only ever set as text.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

export const part = (/** @type {string} */ id) => find(id, HTMLElement);
export const input = (/** @type {string} */ id) => find(id, HTMLInputElement);
export const select = (/** @type {string} */ id) => find(id, HTMLSelectElement);
export const textarea = (/** @type {string} */ id) => find(id, HTMLTextAreaElement);
export const button = (/** @type {string} */ id) => find(id, HTMLButtonElement);

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function set(element, attributes, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    // Setting what is there already would still have the browser work out the style afresh.
    if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes, ...children) {
  return set(document.createElement(tag), attributes, ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  return set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, ...children);
}

/** @param {string} markup A picture that the engine made. */
export function parseSvg(markup) {
  return new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
}

/** @param {string} markup A document that the engine made, in which users' words are text. */
export function parseHtml(markup) {
  return new DOMParser().parseFromString(markup, "text/html").body;
}

/**
 * Like `replaceChildren`, but what is the same stays, and so is not laid out and painted again.
 * @param {Element} parent
 * @param {Element[]} children They have no listeners.
 */
export function renew(parent, children) {
  const old = [...parent.children];
  children.forEach((child, index) => {
    if (!old[index]) parent.append(child);
    else if (!old[index].isEqualNode(child)) old[index].replaceWith(child);
  });
  for (const spare of old.slice(children.length)) spare.remove();
}

/**
 * @param {string} words
 * @param {() => void} act
 * @param {Attributes} attributes
 */
export function action(words, act, attributes = {}) {
  const made = html("button", { type: "button", ...attributes }, words);
  made.addEventListener("click", act);
  return made;
}

/**
 * @param {string} id
 * @param {() => void} act
 */
export function onClick(id, act) {
  part(id).addEventListener("click", () => act());
}

/**
 * @param {string} id
 * @param {() => void} act
 */
export function onSubmit(id, act) {
  part(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLInputElement | HTMLTextAreaElement}
 */
export function isTyping(target) {
  return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
}

/**
 * Whether keys and pasting belong to the page, and not to a field or a dialog in front of it.
 * @param {Event} event
 * @param {HTMLDialogElement} [allowed] A dialog that does not stand in the way.
 */
export function isForThePage({ target }, allowed) {
  const dialog = document.querySelector("dialog[open]");
  return !isTyping(target) && (!dialog || dialog === allowed);
}

/** Has a screen reader say something. @param {string} words */
export function announce(words) {
  part("said").textContent = words;
}

/**
 * Writing what is there already would move the caret.
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} field
 * @param {unknown} value
 */
export function fill(field, value) {
  if (field.value !== `${value ?? ""}`) field.value = `${value ?? ""}`;
}

/**
 * Copies a field's text or, where the browser does not allow that, leaves it selected.
 * @param {HTMLInputElement} field
 * @returns {Promise<string>} Which of the two it did.
 */
export async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return "Copied.";
  } catch {
    return "It is selected, for you to copy.";
  }
}

/**
 * Puts words beneath a field that is at fault, or takes them away.
 * @param {HTMLLabelElement} label
 * @param {string} [words]
 */
export function showMistake(label, words) {
  label.querySelector(".mistake")?.remove();
  if (label.control) set(label.control, { "aria-invalid": Boolean(words) });
  if (words) label.append(html("span", { class: "mistake", "aria-hidden": true }, words));
}

/**
 * @param {Blob} file
 * @param {string} name
 */
export function download(file, name) {
  const href = URL.createObjectURL(file);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
