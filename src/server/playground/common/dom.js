// All text enters the page through these helpers or `textContent`, so none can become markup.

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => document.getElementById(id);

/**
 * Children that are false, null or undefined are left out.
 * @type {(tag: string, properties?: object, ...children: (Node | string | false | undefined)[]) => HTMLElement}
 */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

/** @type {(tag: string, attributes: object) => SVGElement} */
export function shape(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

/** @type {(name: string, value: string | number, checked: boolean, ...label: (Node | string)[]) => HTMLElement} */
export function radio(name, value, checked, ...label) {
  return element("label", {}, element("input", { type: "radio", name, value, checked }), ...label);
}

/**
 * The service's messages put names between backticks.
 * @type {(text: string, reword?: (name: string) => string) => (Node | string)[]}
 */
export function withCode(text, reword = (name) => name) {
  const sentence = text.charAt(0).toUpperCase() + text.slice(1);
  return sentence.split("`").map((part, index) => (index % 2 ? element("code", {}, reword(part)) : part));
}

/**
 * Asks before something is lost. The browser's own `confirm` is silent in some frames.
 * @type {(question: string, yes: string, no: string) => Promise<boolean>}
 */
export async function isConfirmed(question, yes, no) {
  const buttons = [
    element("button", { className: "primary", value: "yes" }, yes),
    element("button", { autofocus: true }, no),
  ];
  const row = element("div", { className: "row" }, ...buttons);
  const form = element("form", { method: "dialog" }, element("p", {}, question), row);
  const dialog = document.body.appendChild(element("dialog", { ariaLabel: question }, form));
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  dialog.remove();
  return dialog.returnValue === "yes";
}
