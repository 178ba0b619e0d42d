// A kept object with undo and redo. A step remembers only the keys that it changed.

import { isSame } from "../grids.js";
import { Kept } from "./kept.js";

// In characters. Browsers allow about five million for everything.
const LONGEST_PAST = 400_000;

export class Undoable extends Kept {
  constructor(name, now = null) {
    super(name, { now, past: [], future: [] });
  }

  get now() {
    return this.value.now;
  }

  get canUndo() {
    return this.value.past.length > 0;
  }

  get canRedo() {
    return this.value.future.length > 0;
  }

  start(now) {
    this.set({ now, past: [], future: [] });
  }

  /** A `joined` change is undone together with the one before it. */
  change(changes, joined = false) {
    const changed = Object.keys(changes).filter((key) => !isSame(changes[key], this.now[key]));
    if (!changed.length) return;
    let past = [...this.value.past];
    past.push({ ...this.#current(changed), ...(joined && past.pop()) });
    while (past.length > 1 && JSON.stringify(past).length > LONGEST_PAST) {
      past = past.slice(Math.ceil(past.length / 4));
    }
    this.set({ now: { ...this.now, ...changes }, past, future: [] });
  }

  undo() {
    this.#move("past", "future");
  }

  redo() {
    this.#move("future", "past");
  }

  #move(from, to) {
    const step = this.value[from].at(-1);
    if (!step) return;
    this.set({
      now: { ...this.now, ...step },
      [from]: this.value[from].slice(0, -1),
      [to]: [...this.value[to], this.#current(Object.keys(step))],
    });
  }

  #current(keys) {
    return Object.fromEntries(keys.map((key) => [key, this.now[key] ?? null]));
  }
}
