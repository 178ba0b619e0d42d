// The list of what the reader was unsure of, each with its likely answers.

import { button } from "../controls.js";
import { html } from "../dom.js";
import { cellName, counted, isSame, symbolOf } from "../grids.js";
import { isAboutDigit, setDigit, setWall } from "./drafts.js";
import { closeUp, closeUpSource } from "./over_photo.js";

// How each doubt reads that the editor has no tool for, so that it can only be confirmed.
const AS_READ = {
  wall: (read) => (read ? "A cage's outline" : "No outline"),
  target: (read) => (read ? `Target ${read}` : "No target"),
  operator: (read) => (read ? `Operator ${{ "*": "×", "/": "÷" }[read] ?? read}` : "No operator"),
  sign: (read) => (read ? `The first is ${read === "<" ? "smaller" : "larger"}` : "No sign"),
  black: (read) => (read ? "Black" : "White"),
  across: (read) => (read ? `${read} across` : "No sum across"),
  down: (read) => (read ? `${read} down` : "No sum down"),
  ink: () => "The ringed marks are no clues",
};

export function doubtList(store, stage, photo) {
  const draft = store.now;
  const firstInk = draft.doubts.find(({ what }) => what === "ink");
  const listed = draft.doubts.filter((doubt) => doubt.what !== "ink" || doubt === firstInk);
  const item = (doubt, index) => {
    const cells = doubt.edge ?? [doubt.cell];
    const place = cells.map((cell) => cellName(draft, cell)).join("–");
    const choice = ([text, change]) => {
      const attributes = { "aria-label": `${place}: ${text}`, "data-key": index };
      return button(null, text, () => store.change(change(store.now)), attributes);
    };
    const name = doubt.what === "entry" ? `${place}, written` : place;
    const look = () => {
      stage.moveTo(cells[0]);
      stage.lookAt(cells);
      stage.element.scrollIntoView({ block: "nearest" });
    };
    const show = button(photo ? null : "query", name, look, { class: "quiet" });
    if (photo) show.prepend(closeUp(cells));
    return html("li", {}, show, answersTo(doubt, draft).map(choice));
  };
  return (
    draft.doubts.length > 0 && [
      html("h2", {}, `${counted(listed.length, "doubt")}: what does the photo show?`),
      html("ul", { class: "doubts" }, listed.map(item)),
      photo && closeUpSource(draft, photo),
    ]
  );
}

/** Each is its text, and the change that it makes. */
function answersTo(doubt, draft) {
  const { what, cell, edge, read, or } = doubt;
  if (!isAboutDigit(doubt) && (what !== "wall" || draft.cages)) {
    const stays = (other) => (what === "ink" ? other.what !== what : !isSame(other, doubt));
    return [[AS_READ[what](read), (now) => ({ doubts: now.doubts.filter(stays) })]];
  }
  const values = [...new Set([read, or ?? 0])];
  if (edge) return values.map((is) => [is ? "Line" : "No line", (now) => setWall(now, edge, is)]);
  const answer = (digit, kind, prefix = "") => [
    digit ? prefix + symbolOf(draft, digit) : "Empty",
    (now) => setDigit(now, cell, digit, kind),
  ];
  const given = what === "given" && values.includes(0) && Math.max(...values);
  const written = draft.entries[cell[0]][cell[1]] || given;
  if (what === "entry" || !written) return values.map((digit) => answer(digit, what));
  // What is no given may still be a digit: the player's own.
  const printed = values.filter(Boolean).map((digit) => answer(digit, "given", "Given "));
  return [...printed, answer(written, "entry", "Written "), answer(0, "given")];
}
