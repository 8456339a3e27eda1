// Finding and building nodes. Strings only ever become text, never markup.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function findAs(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

/** @param {string} id */
export function find(id) {
  return findAs(id, HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...string} text
 */
export function shape(tag, attributes, ...text) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...text);
  return made;
}

/** Whether nothing has the focus, or something that has since been hidden. */
export function isFocusLost() {
  const focused = document.activeElement;
  return !focused || focused === document.body || focused.closest("[hidden], [inert]") !== null;
}

/**
 * @param {string} label
 * @param {() => void} onClick
 */
export function chip(label, onClick) {
  const button = element("button", "chip", label);
  button.type = "button";
  button.addEventListener("click", onClick);
  return button;
}

/**
 * Marks one button of a group as the chosen one.
 * @param {HTMLElement} group
 * @param {Element | undefined} chosen
 */
export function choose(group, chosen) {
  for (const button of group.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(button === chosen));
  }
}
