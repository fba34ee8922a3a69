/** What this browser remembers. Where storage is refused or full, it lasts as long as the page. */

/** @type {Map<string, any>} */
const unsaved = new Map();

/** @template T @param {string} key @param {T} otherwise @returns {T} */
export function recall(key, otherwise) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(`wopr ${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`wopr ${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

const SHELF = 40;

/** One of many things of a kind, such as one for each table. Only the latest are kept. */
export class Shelf {
  /** @param {string} kind */
  constructor(kind) {
    this.kind = kind;
  }

  /** @param {string} id @returns {any} */
  get(id) {
    return this.#all().find(([other]) => other === id)?.[1];
  }

  /** @param {string} id @param {unknown} value */
  put(id, value) {
    const others = this.#all().filter(([other]) => other !== id);
    remember(this.kind, [...others.slice(1 - SHELF), [id, value]]);
  }

  /** @returns {[string, unknown][]} */
  #all() {
    return recall(this.kind, []);
  }
}
