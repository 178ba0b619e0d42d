// Entering a target of several figures.

import { button, iconButton } from "../controls.js";
import { html } from "../dom.js";

const FIGURES = [..."1234567890"];

export class TargetPad {
  /** The draft as the last figure left it, and the place that it went to. */
  #typed = null;

  /**
   * `chosen()` gives the clue to fill in, if there is one: its `place`, its `target`, the most
   * `figures` that it may have, and `set(target)`, which gives the change.
   */
  constructor(store, chosen) {
    Object.assign(this, { store, chosen });
  }

  /** Two rows of keys. */
  build(extras) {
    const keys = FIGURES.map((figure) => button(null, figure, () => this.onKey(figure)));
    const all = [...keys, iconButton("erase", "Erase", () => this.onKey("Delete")), ...extras];
    const pad = html("div", { class: "keypad", role: "group", "aria-label": "Target" }, all);
    pad.style.setProperty("--keys", Math.ceil(all.length / 2));
    return pad;
  }

  /** The next figure starts a new number. */
  restart() {
    this.#typed = null;
  }

  /** Says whether the key is one of its own. */
  onKey(key) {
    const erases = ["Delete", "Backspace"].includes(key);
    if (!erases && !FIGURES.includes(key)) return false;
    const clue = this.chosen();
    if (!clue) return true;
    const before = `${clue.target ?? ""}`;
    const isSameRun = this.#typed?.now === this.store.now && this.#typed.place === clue.place;
    const goesOn = isSameRun && !erases && before.length < clue.figures;
    // A number is undone in one step, but its first figure may have changed nothing.
    const [now, joined] = [this.store.now, goesOn && this.#typed.hasChanged];
    this.store.change(clue.set(erases ? null : Number(goesOn ? before + key : key)), joined);
    const hasChanged = joined || now !== this.store.now;
    this.#typed = erases ? null : { now: this.store.now, place: clue.place, hasChanged };
    return true;
  }
}
