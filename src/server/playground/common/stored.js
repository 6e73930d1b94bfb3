// What this browser keeps from one day to the next. Each value is an item of its own, so tabs do not undo each other.

const PREFIX = "tasksmith/";

/** @type {(prefix: string) => string[]} */
function namesUnder(prefix) {
  try {
    return Object.keys(localStorage).filter((name) => name.startsWith(prefix));
  } catch {
    return [];
  }
}

export class Shelf {
  #prefix;
  /** What the browser would not keep: it may be full, or deny storage to a framed page. It lasts until the page is left. */
  #unsaved = new Map();

  /**
   * @param {string} name
   * @param {number} most Of more values than this, the oldest are dropped.
   */
  constructor(name, most = Infinity) {
    this.#prefix = `${PREFIX}${name}/`;
    if (namesUnder(this.#prefix).length > most) for (const key of this.keys().slice(most)) this.remove(key);
  }

  /** @type {(key: string) => { time: number, value: any } | undefined} */
  #entry(key) {
    try {
      return JSON.parse(this.#unsaved.get(key) ?? localStorage.getItem(this.#prefix + key)) ?? undefined;
    } catch {
      return undefined;
    }
  }

  /**
   * The latest first.
   * @type {() => string[]}
   */
  keys() {
    const saved = namesUnder(this.#prefix).map((name) => name.slice(this.#prefix.length));
    const times = new Map([...saved, ...this.#unsaved.keys()].map((key) => [key, this.#entry(key)?.time]));
    return [...times.keys()].filter((key) => times.get(key)).sort((one, other) => times.get(other) - times.get(one));
  }

  /** @type {(key: string) => any} */
  get(key) {
    return this.#entry(key)?.value;
  }

  /**
   * Says whether the browser has kept it.
   * @type {(key: string, value: any) => boolean}
   */
  put(key, value) {
    const text = JSON.stringify({ time: Date.now(), value });
    try {
      localStorage.setItem(this.#prefix + key, text);
      this.#unsaved.delete(key);
      return true;
    } catch {
      this.#unsaved.set(key, text);
      return false;
    }
  }

  /** @param {string} key */
  remove(key) {
    this.#unsaved.delete(key);
    if (namesUnder(this.#prefix).length) localStorage.removeItem(this.#prefix + key);
  }
}

/**
 * Empties the shelves whose names start so.
 * @type {(start: string) => void}
 */
export function clearShelves(start) {
  for (const name of namesUnder(PREFIX + start)) localStorage.removeItem(name);
}

/** A seed or a name that JSON holds exactly. */
export const randomNumber = () => crypto.getRandomValues(new Uint32Array(1))[0];
