/**
 * Makes an element. Strings among its children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} className
 * @param {...(Node | string)} children
 */
export const div = (className, ...children) => element("div", { className }, ...children);

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {string} [title]
 */
export const button = (label, onclick, title = "") => element("button", { type: "button", onclick, title }, label);

/**
 * @param {HTMLElement} toggle
 * @param {boolean} on
 */
export function press(toggle, on) {
  toggle.ariaPressed = String(on);
}

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * Shows some text with a button that copies it. Where the browser forbids that, the text is left selected.
 * @param {string} text
 */
export function copyable(text) {
  const code = element("code", {}, text);
  const copy = button("Copy", () => {
    getSelection()?.selectAllChildren(code);
    navigator.clipboard?.writeText(text).then(() => { copy.textContent = "Copied"; }, () => {});
  });
  return div("copyable", code, copy);
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
