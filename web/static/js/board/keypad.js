// The digits as buttons, for a touch screen or a mouse.

import { button, iconButton } from "../controls.js";
import { fill, html } from "../dom.js";
import { largestDigit, symbolOf } from "../grids.js";

export class Keypad {
  element = html("div", { class: "keypad", role: "group", "aria-label": "Keypad" });
  #signs = "";

  constructor(enter, { longestRow, extras = [] }) {
    Object.assign(this, { enter, longestRow });
    this.tail = [iconButton("erase", "Erase", () => enter(0)), ...extras];
  }

  show(puzzle) {
    const length = largestDigit(puzzle);
    const signs = Array.from({ length }, (_, index) => symbolOf(puzzle, index + 1));
    if (`${signs}` === this.#signs) return;
    this.#signs = `${signs}`;
    const keys = signs.map((sign, index) => button(null, sign, () => this.enter(index + 1)));
    const count = keys.length + this.tail.length;
    this.element.style.setProperty(
      "--keys",
      count > this.longestRow ? Math.ceil(count / 2) : count,
    );
    fill(this.element, keys, this.tail);
  }
}
