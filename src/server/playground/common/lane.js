// Runs work that calls the service, and tells the user how it goes.

import { element, withCode } from "./dom.js";
import { isPassing } from "./service.js";
import { say } from "./words.js";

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
      const onclick = () => this.run(busy, errors, work);
      if (isPassing(error)) errors.append(" ", element("button", { type: "button", onclick }, say("retry")));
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
