// @ts-check
// What outlasts a reload.

class Memory {
  #area;
  /** All that was kept since the page was loaded. A browser may refuse to store it. */
  #kept = new Map();

  /** @param {"localStorage" | "sessionStorage"} area */
  constructor(area) {
    this.#area = area;
  }

  /** @type {<T>(key: string, usual: T) => T} */
  recall(key, usual) {
    try {
      return this.#kept.get(key) ?? JSON.parse(window[this.#area][`threecrown ${key}`] ?? "null") ?? usual;
    } catch {
      return usual;
    }
  }

  /**
   * Tells whether it will outlast a reload.
   * @type {(key: string, value: unknown) => boolean}
   */
  keep(key, value) {
    this.#kept.set(key, value);
    try {
      // If there is no room for it, a reload must not find an older value.
      window[this.#area].removeItem(`threecrown ${key}`);
      window[this.#area].setItem(`threecrown ${key}`, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }
}

/** For decks and opponents, which every tab shares. */
export const browserMemory = new Memory("localStorage");
/** For the match, the sandbox and the answers of one tab. */
export const tabMemory = new Memory("sessionStorage");
