// Making and updating elements. Text only ever becomes a text node, so it is never read as markup.

/**
 * @typedef {Node | string | number | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 */

const HANDLERS = ["onclick", "onchange", "oninput", "onsubmit", "onpointerenter", "onpointerleave"];

/** The element that the page's HTML gives this id. @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Reflect.set(element, name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  const present = children.filter((child) => child !== false && child !== null && child !== undefined);
  return present.map((child) => (child instanceof Node ? child : document.createTextNode(String(child))));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} [attributes] @param {Child[]} children */
export function svg(tag, attributes = {}, ...children) {
  const element = /** @type {SVGElement} */ (document.createElementNS(byId("sprites").namespaceURI, tag));
  return fill(element, attributes, children);
}

/** The names that are wanted, as a `class` attribute. @param {(string | false | null | undefined)[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/**
 * Makes `parent` look as if it held `children`, but keeps the elements that it has where it can. An
 * update thus takes neither the focus nor a click that has begun.
 * @param {Element} parent @param {Child[]} children
 */
export function render(parent, ...children) {
  const wanted = nodes(children);
  wanted.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(node);
    else if (old instanceof Element && node instanceof Element && isAlike(old, node)) update(old, node);
    else if (!(old instanceof Text && node instanceof Text && old.data === node.data)) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** A button that has another job is another button. @param {Element} old @param {Element} wanted */
function isAlike(old, wanted) {
  return old.tagName === wanted.tagName && old.id === wanted.id;
}

/** @param {Element} old @param {Element} wanted */
function update(old, wanted) {
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of HANDLERS) Reflect.set(old, name, Reflect.get(wanted, name));
  render(old, ...wanted.childNodes);
}

/** Scrolls a list, and never the page, so that `item` is in view. @param {Element} list @param {Element | null} item */
export function reveal(list, item) {
  if (!item) return;
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    list.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
}

/**
 * Lets keys do things, unless they are meant for a field or a dialog.
 * @param {Record<string, () => unknown>} actions By key, letters in lower case. @param {AbortSignal} signal
 */
export function onKeys(actions, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    const isTaken = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
    if (!action || isTaken || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", listener, { signal });
}
