/** Finding and making elements. Text is only ever added as text. */

/** @param {string} id */
export function byId(id) {
  return byIdAs(id, HTMLElement);
}

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byIdAs(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[K]>>} properties
 * @param {(Node | string)[]} children
 * @returns {NoInfer<HTMLElementTagNameMap[K]>}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} key such as "dye_fade" */
export function asWords(key) {
  return capitalised(key.replaceAll("_", " "));
}
