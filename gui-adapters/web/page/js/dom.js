// Making and finding elements. Text only ever enters the page as text nodes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} [className]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * An SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
export function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/**
 * A button with terse signs for the eye, and full words for a screen reader and the tooltip.
 * @param {string} className
 * @param {string} words
 * @param {...HTMLElement} signs
 */
export function terseButton(className, words, ...signs) {
  for (const sign of signs) sign.ariaHidden = "true";
  const button = make("button", className, make("span", "spoken", words), ...signs);
  button.title = words;
  return button;
}

/**
 * @param {string} text
 * @param {() => void} action
 */
export function actionButton(text, action) {
  const button = make("button", "", text);
  button.type = "button";
  button.addEventListener("click", action);
  return button;
}

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @param {string} id */
export function byId(id) {
  return find(`#${id}`, HTMLElement);
}

/**
 * Runs `action` when the button is pressed, unless it is switched off.
 * @param {string} id
 * @param {() => void} action
 */
export function onPress(id, action) {
  const button = byId(id);
  button.addEventListener("click", () => button.ariaDisabled !== "true" && action());
}

/**
 * Switches a button on or off. Unlike `disabled`, this leaves the keyboard's focus where it is.
 * @param {string} id
 * @param {boolean} on
 */
export function enable(id, on) {
  byId(id).ariaDisabled = String(!on);
}

/**
 * @param {string} id
 * @param {boolean} on
 */
export function show(id, on) {
  byId(id).hidden = !on;
}

/**
 * Shows a message, or hides its element if there is none. An unchanged one is left alone, since a
 * screen reader would read it again.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
  element.hidden = !text;
}

/**
 * Shows only those parts of a dialog whose `data-games` names this game.
 * @param {HTMLElement} dialog
 * @param {string} variant
 */
export function showPartsFor(dialog, variant) {
  for (const part of dialog.querySelectorAll("[data-games]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-games")?.includes(variant));
  }
}

/**
 * Makes a button copy a field.
 * @param {string} id
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export function copyOnPress(id, field) {
  onPress(id, () => {
    field.select();
    // navigator.clipboard is missing on a classroom's plain HTTP address.
    if (!document.execCommand("copy")) return;
    say(id, "Copied");
    setTimeout(() => say(id, "Copy"), 1500);
  });
}

/**
 * Gives an element these children. Those already in place stay, and so keep the focus.
 * @param {HTMLElement} parent
 * @param {HTMLElement[]} children
 */
export function setChildren(parent, children) {
  const wanted = new Set(/** @type {Element[]} */ (children));
  for (const old of [...parent.children]) if (!wanted.has(old)) old.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}
