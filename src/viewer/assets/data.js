// What a page opens with: the data that it was written with, and the view that its address asks for.

// Browsers refuse an address that changes more than about three times a second.
const ADDRESS_PAUSE_MS = 350;

export const { page, outlines } = JSON.parse(document.getElementById("data").textContent);

/** Undoes base 64, gzip and JSON. */
export function unpack(text) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = letters.charCodeAt(index);
  return new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"))).json();
}

/** The part of the address after `#`, which holds a view as in `tick=900&unit=17`. */
export class Address {
  #pause = null;
  #unwritten = null;

  /** Gives `open` the view that is asked for, now and whenever the reader changes the address. */
  follow(open) {
    const read = (address) => open(Object.fromEntries(new URLSearchParams(new URL(address).hash.slice(1))));
    addEventListener("hashchange", ({ newURL }) => {
      this.#unwritten = null;
      read(newURL);
    });
    read(location.href);
  }

  /** Keys that are null are left out. Back still leaves the page, since no step is added to the history. */
  write(view) {
    // Nobody sees the address of a notebook's frame, and its sandbox forbids the change.
    if (window !== top) return;
    this.#unwritten = view;
    if (this.#pause === null) this.#flush();
  }

  #flush() {
    const view = this.#unwritten;
    this.#unwritten = this.#pause = null;
    if (view === null) return;
    const pairs = Object.entries(view).filter(([, value]) => value !== null);
    history.replaceState(null, "", `#${new URLSearchParams(pairs)}`);
    this.#pause = setTimeout(() => this.#flush(), ADDRESS_PAUSE_MS);
  }
}
