// The list of what the reader was unsure of, each with its likely answers.

import { button } from "../controls.js";
import { html } from "../dom.js";
import { cellName, counted, symbolOf } from "../grids.js";
import { setDigit, setWall } from "./drafts.js";

export function doubtList(store, stage) {
  const draft = store.now;
  const item = (doubt, index) => {
    const cells = doubt.edge ?? [doubt.cell];
    const place = cells.map((cell) => cellName(draft, cell)).join("–");
    const choice = (value) => {
      const text = doubt.edge ? (value ? "Line" : "No line") : symbolOf(draft, value) || "Empty";
      const settle = () => {
        store.change(doubt.edge ? setWall(draft, doubt.edge, value) : settled(draft, doubt, value));
      };
      return button(null, text, settle, { "aria-label": `${place}: ${text}`, "data-key": index });
    };
    const name = doubt.what === "entry" ? `${place}, written` : place;
    const look = () => {
      stage.moveTo(cells[0]);
      stage.lookAt(cells);
    };
    const show = button("query", name, look, { class: "quiet" });
    const values = new Set([doubt.read, doubt.or ?? 0]);
    return html("li", {}, show, [...values].map(choice));
  };
  return (
    draft.doubts.length > 0 && [
      html("h2", {}, `${counted(draft.doubts.length, "doubt")}: what does the photo show?`),
      html("ul", { class: "doubts" }, draft.doubts.map(item)),
    ]
  );
}

/** That a cell has no given leaves it free to hold the player's writing. */
function settled(draft, { cell, what }, digit) {
  const entry = draft.entries[cell[0]][cell[1]];
  const isWritten = what === "given" && !digit && entry;
  return isWritten ? setDigit(draft, cell, entry, "entry") : setDigit(draft, cell, digit, what);
}
