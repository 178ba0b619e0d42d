// A value that outlives a reload, and is shared by the page's tabs.

import { complain } from "../dialogs.js";

// A release that changes what is kept must read this version, and write under a new one.
const PREFIX = "puzzlelens.1.";
const NOT_KEPT =
  "The browser's storage is full or switched off, so save the game before you reload.";

// Once is enough for a run of moves that all fail.
let hasWarned = false;

/** A browser that blocks site data refuses even to be asked. */
function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export class Kept {
  #key;
  #watchers = [];

  constructor(name, initial) {
    this.#key = PREFIX + name;
    const load = () => (this.value = stored(this.#key) ?? initial);
    load();
    addEventListener("storage", ({ key }) => {
      if (key !== this.#key) return;
      load();
      this.#tell();
    });
  }

  set(value) {
    this.value = value;
    try {
      localStorage.setItem(this.#key, JSON.stringify(value));
      hasWarned = false;
    } catch {
      if (!hasWarned) complain(new Error(NOT_KEPT));
      hasWarned = true;
    }
    this.#tell();
  }

  update(changes) {
    this.set({ ...this.value, ...changes });
  }

  watch(watcher) {
    this.#watchers.push(watcher);
  }

  #tell() {
    for (const watcher of this.#watchers) watcher();
  }
}
