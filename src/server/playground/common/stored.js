// Lists that outlive a reload, in this tab only.

export class StoredList {
  #name;
  items = [];

  /** @param {string} name */
  constructor(name) {
    this.#name = `tasksmith-${name}`;
    this.load();
  }

  load() {
    try {
      this.items = JSON.parse(sessionStorage.getItem(this.#name)) ?? [];
    } catch {
      // A browser may deny storage to a framed page. The list then lasts until the page is left.
    }
  }

  save() {
    try {
      sessionStorage.setItem(this.#name, JSON.stringify(this.items));
    } catch {
      // As above, or the storage is full.
    }
  }
}
