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

/** Milliseconds after which work is said to be slow. */
const PATIENCE = 3000;

/** A kind of request of which only the latest counts: starting one hangs up on the one before. */
export class Lane {
  #controller;
  #explain;

  /** @param {(error: { code?: string, message?: string }) => string} explain */
  constructor(explain) {
    this.#explain = explain;
  }

  cancel() {
    this.#controller?.abort();
  }

  /**
   * Runs `work(signal)`, marks `busy` meanwhile, and tells of delay or failure in `errors`.
   * @type {(busy: HTMLElement, errors: HTMLElement, work: (signal: AbortSignal) => Promise<void>) => Promise<void>}
   */
  async run(busy, errors, work) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    const tell = (error) => {
      errors.replaceChildren(...withCode(this.#explain(error)));
      errors.scrollIntoView({ block: "nearest" });
    };
    const delay = setTimeout(() => tell({ code: "slow" }), PATIENCE);
    const settle = () => {
      clearTimeout(delay);
      busy.removeAttribute("aria-busy");
      errors.textContent = "";
    };
    signal.addEventListener("abort", settle);
    errors.textContent = "";
    busy.setAttribute("aria-busy", "true");
    try {
      await work(signal);
      if (!signal.aborted) settle();
    } catch (error) {
      if (signal.aborted) return;
      settle();
      tell(error);
    }
  }
}
