// Whatever a person works on is a thing: a game, a drawing, an upload, the draft of a reading, the
// print list. Each is kept under its own id with its own undo history, and none is "the current".

import { complain, warn } from "../dialogs.js";
import { isSame } from "../grids.js";
import { announce, erase, keysUnder, read, watch, write } from "./storage.js";

// In characters. Browsers allow about five million for everything.
const LONGEST_PAST = 400_000;
const MOST_IDLE = 12;
const KEY = /^thing\.(\w+)\.(.*)$/;
const NOT_KEPT =
  "The browser's storage is full or switched off, so save the game before you reload.";
const OVERTAKEN = "Another tab had changed this, so your last move was not made. Try it again.";

// Once is enough for a run of moves that all fail.
let hasWarned = false;

/** Not `randomUUID`, which is withheld from a page that a phone reaches over plain HTTP. */
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");

export class Thing {
  #key;
  /** The text that this object last read or wrote: the version that its next save changes. */
  #version = null;
  #value;

  /** Until it is first saved, it is `blank`: any of `now`, `about`, `past` and `future`. */
  constructor(sort, id, blank = {}) {
    this.id = id;
    this.#key = `thing.${sort}.${id}`;
    this.#value = { now: null, about: {}, past: [], future: [], touched: 0, ...blank };
    this.#load();
  }

  static find(sort, id) {
    const thing = new Thing(sort, id);
    return thing.isKept ? thing : undefined;
  }

  /** The most lately touched first. */
  static all(sort) {
    return keysUnder(sort ? `thing.${sort}.` : "thing.")
      .map((key) => new Thing(...KEY.exec(key).slice(1)))
      .sort((one, other) => other.#value.touched - one.#value.touched);
  }

  /** Those that were only looked at, past the last few. Work is never among them. */
  static surplus(sort, holdsWork = (thing) => thing.wasChanged) {
    return Thing.all(sort)
      .filter((thing) => !holdsWork(thing))
      .slice(MOST_IDLE);
  }

  /** What moves change, and undo takes back. */
  get now() {
    return this.#value.now;
  }

  /** What undo leaves alone: where it came from, and how it is shown. */
  get about() {
    return this.#value.about;
  }

  get isKept() {
    return this.#version !== null;
  }

  get canUndo() {
    return this.#value.past.length > 0;
  }

  get canRedo() {
    return this.#value.future.length > 0;
  }

  get wasChanged() {
    return this.canUndo || this.canRedo;
  }

  /** A `joined` change is undone together with the one before it. */
  change(changes, joined = false) {
    const changed = Object.keys(changes).filter((key) => !isSame(changes[key], this.now[key]));
    if (!changed.length) return;
    let past = [...this.#value.past];
    past.push({ ...this.#current(changed), ...(joined && past.pop()) });
    while (past.length > 1 && JSON.stringify(past).length > LONGEST_PAST) {
      past = past.slice(Math.ceil(past.length / 4));
    }
    this.#save({ now: { ...this.now, ...changes }, past, future: [] });
  }

  undo() {
    this.#move("past", "future");
  }

  redo() {
    this.#move("future", "past");
  }

  /** Saves it, with these changes to `about`. They merge with whatever another tab has done. */
  keep(changes = {}, touched = Date.now()) {
    this.#load();
    this.#save({ about: { ...this.about, ...changes }, touched });
    return this;
  }

  forget() {
    erase(this.#key);
  }

  /** `watcher` is called after each change from any tab, until the view is left. */
  watch(watcher) {
    let seen = this.#value;
    watch(this.#key, () => {
      this.#load();
      if (seen !== (seen = this.#value)) watcher();
    });
  }

  /** Returns whether another version had been kept. One that was forgotten stays as it is here. */
  #load() {
    const text = read(this.#key);
    if (text === null || text === this.#version) return false;
    this.#version = text;
    this.#value = JSON.parse(text);
    return true;
  }

  #save(changes) {
    if (this.#load()) {
      complain(new Error(OVERTAKEN));
    } else {
      this.#value = { ...this.#value, touched: Date.now(), ...changes };
      this.#version = JSON.stringify(this.#value);
      const isKept = write(this.#key, this.#version, () => this.#makeRoom());
      if (!isKept && !hasWarned) warn(NOT_KEPT);
      hasWarned = !isKept;
    }
    announce(this.#key);
  }

  /** The longest untouched history gives way, but for its last step. No position ever does. */
  #makeRoom() {
    const oldest = Thing.all().findLast(
      (thing) => thing.#key !== this.#key && thing.#value.past.length > 1,
    );
    if (!oldest) return false;
    const past = oldest.#value.past.slice(-1);
    return write(oldest.#key, JSON.stringify({ ...oldest.#value, past }));
  }

  #move(from, to) {
    const step = this.#value[from].at(-1);
    if (!step) return;
    this.#save({
      now: { ...this.now, ...step },
      [from]: this.#value[from].slice(0, -1),
      [to]: [...this.#value[to], this.#current(Object.keys(step))],
    });
  }

  #current(keys) {
    return Object.fromEntries(keys.map((key) => [key, this.now[key] ?? null]));
  }
}
