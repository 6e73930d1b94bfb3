// All text enters the page through these helpers or `textContent`, so none can become markup.

/** @type {(id: string) => HTMLElement} */
export const byId = (id) => document.getElementById(id);

/** @type {(tag: string, properties?: object, ...children: (Node | string)[]) => HTMLElement} */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** @type {(name: string, value: string | number, checked: boolean, ...label: (Node | string)[]) => HTMLElement} */
export function radio(name, value, checked, ...label) {
  return element("label", {}, element("input", { type: "radio", name, value, checked }), ...label);
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** A kind of request of which only the latest counts: starting one hangs up on the one before. */
export class Lane {
  #controller;

  cancel() {
    this.#controller?.abort();
  }

  /**
   * Runs `work(signal)`, marks `busy` meanwhile, and shows any failure in `errors`.
   * @type {(busy: HTMLElement, errors: HTMLElement, work: (signal: AbortSignal) => Promise<void>) => Promise<void>}
   */
  async run(busy, errors, work) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    const settle = () => busy.removeAttribute("aria-busy");
    signal.addEventListener("abort", settle);
    errors.textContent = "";
    busy.setAttribute("aria-busy", "true");
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) errors.replaceChildren(...withCode(error.message));
    }
    if (!signal.aborted) settle();
  }
}

/**
 * The service's messages put names between backticks.
 * @type {(text: string) => (Node | string)[]}
 */
export function withCode(text) {
  const sentence = text.charAt(0).toUpperCase() + text.slice(1);
  return sentence.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));
}
