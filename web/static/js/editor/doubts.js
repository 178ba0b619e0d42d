// The list of what the reader was unsure of, each with its likely answers.

import { button } from "../controls.js";
import { html } from "../dom.js";
import { cellName, counted, symbolOf } from "../grids.js";
import { setDigit, setWall } from "./drafts.js";
import { closeUp, closeUpSource } from "./over_photo.js";

export function doubtList(store, stage, photo) {
  const draft = store.now;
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
      html("h2", {}, `${counted(draft.doubts.length, "doubt")}: what does the photo show?`),
      html("ul", { class: "doubts" }, draft.doubts.map(item)),
      photo && closeUpSource(draft, photo),
    ]
  );
}

/** Each is its text, and the change that it makes. */
function answersTo({ what, cell, edge, read, or }, draft) {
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
