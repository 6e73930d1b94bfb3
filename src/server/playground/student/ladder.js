// A task with its simpler ones, and the attempt at each. The address names the one that is open, by holding the task
// itself, so that reloading, Back and Forward all come to the same thing: follow the address.

import { byId, element } from "../common/dom.js";
import { Refusal } from "../common/service.js";
import { StoredList } from "../common/stored.js";
import { say } from "../common/words.js";

const LADDERS_KEPT = 30;

/**
 * A teacher's rung also has the rest of the reply that it came in, and the `request` for it.
 * @typedef {{ task: object, language?: string, grant?: string, attempt?: import("./editor.js").Attempt }} Rung
 */

/** @type {(rung: Rung) => string} */
function addressOf({ task, grant, language }) {
  const bytes = Array.from(new TextEncoder().encode(JSON.stringify(task)), (byte) => String.fromCharCode(byte));
  const packed = btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `#${new URLSearchParams(Object.entries({ task: packed, grant, language }).filter(([, value]) => value))}`;
}

/** @type {(address: URLSearchParams) => Rung} */
export function rungAt(address) {
  try {
    const bytes = atob(address.get("task").replaceAll("-", "+").replaceAll("_", "/"));
    const task = JSON.parse(new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))));
    if (typeof task.domain !== "string") throw new TypeError("not a task");
    return { task, grant: address.get("grant") ?? undefined, language: address.get("language") ?? undefined };
  } catch {
    throw new Refusal({ code: "broken_link" });
  }
}

/** @type {(one: Rung, other: Rung) => boolean} */
const isSame = (one, other) => JSON.stringify(one.task) === JSON.stringify(other.task);

export class Ladders {
  /** The latest first. */
  #stored;
  /** @type {Rung | undefined} */
  rung;

  /** @param {string} name Keeps a teacher's ladders, which hold solutions, apart from a student's. */
  constructor(name) {
    this.#stored = new StoredList(name);
  }

  /** The open task's ladder, from the simplest. */
  get rungs() {
    return this.#stored.items[0];
  }

  /**
   * What this tab knows of a task.
   * @type {(wanted: Rung) => Rung | undefined}
   */
  find(wanted) {
    return this.#stored.items.flat().find((rung) => isSame(rung, wanted));
  }

  /**
   * Puts simpler tasks just below the open one, and gives the simplest.
   * @type {(simpler: Rung[]) => Rung}
   */
  addBelow(simpler) {
    const known = (rung) => this.rungs.find((other) => isSame(rung, other));
    this.rungs.splice(this.rungs.indexOf(this.rung), 0, ...simpler.filter((rung) => !known(rung)));
    return known(simpler[0]);
  }

  /**
   * Makes a rung the open one; one that is new starts a ladder. Back then leads to the one before, unless the address
   * is only being followed.
   * @type {(rung: Rung, isFollowing: boolean) => void}
   */
  enter(rung, isFollowing) {
    const ladder = this.#stored.items.find((rungs) => rungs.includes(rung)) ?? [rung];
    this.#stored.items = [ladder, ...this.#stored.items.filter((other) => other !== ladder)].slice(0, LADDERS_KEPT);
    history[isFollowing || rung === this.rung ? "replaceState" : "pushState"](null, "", addressOf(rung));
    this.rung = rung;
    this.save();
    const link = (each, index) => {
      const name = index + 1 === ladder.length ? say("main-task") : say("step", { number: index + 1 });
      return element("a", { href: addressOf(each), ariaCurrent: each === rung ? "step" : null }, name);
    };
    const hadFocus = byId("ladder").matches(":focus-within");
    byId("ladder").replaceChildren(...(ladder.length > 1 ? ladder.map(link) : []));
    if (hadFocus) byId("ladder").querySelector("[aria-current]")?.focus();
  }

  save() {
    this.#stored.save();
  }
}
