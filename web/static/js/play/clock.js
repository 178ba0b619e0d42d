// The time that a game has taken. It runs while the game is in front, and unsolved.

import { button, setPressed } from "../controls.js";
import { clockKey } from "../keep/games.js";
import { read, write } from "../keep/storage.js";
import { visit } from "../visit.js";

const HIDDEN = "hidesClock";

/** A button that shows the time. A press hides the time, in every game, or shows it again. */
export function clock(game, isRunning) {
  const seconds = () => Number(read(clockKey(game)));
  const show = () => {
    setPressed(element, !read(HIDDEN));
    element.lastChild.textContent = read(HIDDEN) ? "" : timeText(seconds());
  };
  const toggle = () => {
    write(HIDDEN, read(HIDDEN) ? "" : "1");
    show();
  };
  const element = button("clock", " ", toggle, { class: "quiet clock", title: "Timer" });
  const ticking = setInterval(() => {
    if (document.hasFocus() && isRunning()) write(clockKey(game), `${seconds() + 1}`);
    show();
  }, 1000);
  visit().addEventListener("abort", () => clearInterval(ticking));
  show();
  return element;
}

function timeText(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (count) => `${count}`.padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}
