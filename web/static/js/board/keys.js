// The keys that drawing and playing share.

import { largestDigit, symbolOf } from "../grids.js";

export const ARROWS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const SECOND_FIGURE_MILLISECONDS = 1200;
const LETTERS = "ABCDEFG"; // For 10 to 16.

/**
 * The handler of a view's keys, which says whether it used one.
 *
 * `enter(digit, again, isShifted)` gets 0 to erase, and `again` when a second figure turns a 1 into
 * 10 to 16. `shortcuts` maps further keys, in lower case, to what they do.
 */
export function boardKeys({ stage, store, enter, shortcuts }) {
  let lastOne = null;
  const type = (event) => {
    // With Shift the key is a sign such as "!", except where digits themselves need Shift.
    const isShifted = event.shiftKey && !/^\d$/.test(event.key);
    const figure = isShifted && /^Digit(\d)$/.exec(event.code)?.[1];
    const key = figure || event.key.toUpperCase();
    const [puzzle, largest, place] = [store.now, largestDigit(store.now), `${stage.cursor}`];
    const follows =
      lastOne?.place === place &&
      lastOne.isShifted === isShifted &&
      event.timeStamp - lastOne.time < SECOND_FIGURE_MILLISECONDS;
    const again = follows && !puzzle.symbols && /^\d$/.test(key) && 10 + Number(key) <= largest;
    const digit = again ? 10 + Number(key) : digitOf(puzzle, key, largest);
    if (digit === null || (figure && !digit)) return false;
    lastOne = digit === 1 ? { place, isShifted, time: event.timeStamp } : null;
    enter(digit, again, isShifted);
    return true;
  };
  return (event) => {
    const key = event.key.toLowerCase();
    if (event.altKey) return false;
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return false;
      store[key === "y" || event.shiftKey ? "redo" : "undo"]();
      return true;
    }
    const zoom = { "+": () => stage.zoomBy(1.5), "-": () => stage.zoomBy(1 / 1.5) };
    const action = { ...zoom, ...shortcuts }[key];
    if (ARROWS[event.key]) {
      stage.focus();
      stage.moveBy(ARROWS[event.key]);
    } else if (!type(event)) {
      if (!action) return false;
      action();
    }
    return true;
  };
}

function digitOf(puzzle, key, largest) {
  for (let digit = 1; digit <= largest; digit++) {
    if (symbolOf(puzzle, digit).toUpperCase() === key) return digit;
    if (!puzzle.symbols && LETTERS[digit - 10] === key) return digit;
  }
  return ["DELETE", "BACKSPACE", "0", " "].includes(key) ? 0 : null;
}
