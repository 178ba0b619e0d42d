// A value that outlives a reload, and is shared by the page's tabs.

import { complain } from "../dialogs.js";

// A release that changes what is kept must read this version, and write under a new one.
const PREFIX = "puzzlelens.1.";

export class Kept {
  #key;
  #watchers = [];

  constructor(name, initial) {
    this.#key = PREFIX + name;
    const load = () => (this.value = JSON.parse(localStorage.getItem(this.#key)) ?? initial);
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
    } catch {
      complain(new Error("The browser's storage is full, so save the game before you reload."));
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
