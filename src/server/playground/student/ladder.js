// A task with its simpler ones, and the attempt at each. The address holds the main task and the one that is open, so
// that reloading, Back, Forward and another computer all come to the same thing: follow the address.

import { byId, element } from "../common/dom.js";
import { Refusal } from "../common/service.js";
import { say } from "../common/words.js";

/**
 * A student's rung is an item of a link. A teacher's has the rest of the reply that it came in.
 * @typedef {{ task: object, language?: string, attempt?: import("./editor.js").Attempt }} Rung
 */

/** @type {(value: object) => string} */
export function pack(value) {
  const bytes = Array.from(new TextEncoder().encode(JSON.stringify(value)), (byte) => String.fromCharCode(byte));
  return btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @type {(packed: string | null) => object} */
export function unpack(packed) {
  try {
    const bytes = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    return { ...JSON.parse(new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)))) };
  } catch {
    throw new Refusal({ code: "broken_link" });
  }
}

/** @type {(rung: Rung) => Rung} */
export function checked(rung) {
  if (typeof rung.task?.domain !== "string") throw new Refusal({ code: "broken_link" });
  return rung;
}

/**
 * A rung without the work that has been done on it.
 * @type {(rung: Rung) => Rung}
 */
export const untouched = ({ attempt, quizzes, help, ...rung }) => rung;

/** @type {(fields: object) => string} */
export const fragmentOf = (fields) => `#${new URLSearchParams(Object.entries(fields).filter(([, value]) => value))}`;

/** @type {(one: Rung, other: Rung) => boolean} */
export const isSame = (one, other) => JSON.stringify(one.task) === JSON.stringify(other.task);

export class Ladder {
  #shelf;
  #key;
  #fields;
  /** From the simplest. */
  rungs;
  /** The open one. */
  rung;

  /**
   * Takes up any work that the shelf has under `key`.
   * @param {import("../common/stored.js").Shelf} shelf
   * @param {string} key
   * @param {Rung} main
   * @param {object} fields Those of the main task's address.
   */
  constructor(shelf, key, main, fields) {
    [this.#shelf, this.#key, this.#fields] = [shelf, key, fields];
    const kept = shelf.get(key);
    this.rungs = kept && isSame(kept.at(-1), main) ? kept.with(-1, { ...kept.at(-1), ...main }) : [main];
  }

  get main() {
    return this.rungs.at(-1);
  }

  /** @type {(rung: Rung) => Rung | undefined} */
  #known(rung) {
    return this.rungs.find((other) => isSame(rung, other));
  }

  /** @type {(address: URLSearchParams) => Rung} */
  rungAt(address) {
    if (!address.has("simpler")) return this.main;
    return this.addBelow(this.main, checked(unpack(address.get("simpler"))));
  }

  /**
   * Puts a task just below a harder one, unless it has a place already. Gives its rung.
   * @type {(harder: Rung, simpler: Rung) => Rung}
   */
  addBelow(harder, simpler) {
    if (!this.#known(simpler)) this.rungs.splice(this.rungs.indexOf(harder), 0, simpler);
    return Object.assign(this.#known(simpler), simpler);
  }

  /** @param {Rung[]} series It takes the place of all the simpler tasks. */
  leadUpWith(series) {
    this.rungs = [...series.map((rung) => this.#known(rung) ?? rung), this.main];
  }

  /** @type {(rung: Rung) => string} */
  addressOf(rung) {
    return fragmentOf({ ...this.#fields, simpler: rung !== this.main && pack(untouched(rung)) });
  }

  /**
   * Makes a rung the open one. Back then leads to the one before, unless the address is only being followed.
   * @type {(rung: Rung, isFollowing: boolean) => void}
   */
  enter(rung, isFollowing) {
    const address = this.addressOf(rung);
    history[isFollowing || address === location.hash ? "replaceState" : "pushState"](null, "", address);
    this.rung = rung;
    this.save();
    const link = (each, index) => {
      const name = each === this.main ? say("main-task") : say("step", { number: index + 1 });
      return element("a", { href: this.addressOf(each), ariaCurrent: each === rung ? "step" : null }, name);
    };
    const hadFocus = byId("ladder").matches(":focus-within");
    byId("ladder").replaceChildren(...(this.rungs.length > 1 ? this.rungs.map(link) : []));
    if (hadFocus) byId("ladder").querySelector("[aria-current]")?.focus();
  }

  save() {
    this.#shelf.put(this.#key, this.rungs);
  }
}
