// Drawing a puzzle.

import { button } from "../controls.js";
import { notify } from "../dialogs.js";
import { newDraft } from "../editor/drafts.js";
import { Editor } from "../editor/editor.js";
import { exportDialog } from "../exporting.js";
import { addToSheets } from "../keep/sheets.js";
import { Thing, newId } from "../keep/things.js";
import { playDraft } from "../play/from_draft.js";
import { go } from "../router.js";

/** An id that is not kept yet is a blank board. */
export function drawView(id) {
  const drawing = new Thing("drawing", id, { now: newDraft() });
  const editor = new Editor(drawing, { resizable: true, onPhoto: false });
  // Editing is the review that its reading needed.
  const review = () => Boolean(drawing.about.review) && !drawing.canUndo;
  const play = () => playDraft(drawing, { ...drawing.about.origin, review: review() });
  editor.layOut(
    [
      button("plus", "New drawing", () => go(`draw/${newId()}`)),
      editor.action("play", "Play", play, { class: "primary", "aria-label": "Play this puzzle" }),
    ],
    [
      editor.action("share", "Export", (record) =>
        exportDialog(record, drawing.about.origin?.stem),
      ),
      editor.action("print", "Add to print", (record) =>
        addToSheets([{ ...record, review: review() }]),
      ),
    ],
  );
  // On a phone, the board's own instruction is below the fold.
  if (!drawing.isKept && matchMedia("(any-pointer: coarse)").matches) {
    notify("Choose Lines to draw the blocks, and Givens to enter the digits.");
  }
  return { ...editor.asView(), ids: [id] };
}
