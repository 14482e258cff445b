// Building the page. Text always goes in as text nodes, so nothing that users wrote can become markup.

export const byId = (id) => document.getElementById(id);

/** An element. Attributes and children that are false, null or undefined are left out. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice("on".length), value);
    else if (isPresent(value)) node.setAttribute(name, value);
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat().filter(isPresent));
  return node;
}

const isPresent = (value) => value !== false && value !== null && value !== undefined;

const phrases = new Map([...document.querySelectorAll("[data-phrase]")].map((n) => [n.dataset.phrase, n.textContent]));

/** Interface text, which the templates translate, with its {placeholders} filled in. */
export function phrase(name, values = {}) {
  return phrases.get(name).replace(/\{(\w+)\}/g, (_, key) => values[key]);
}
