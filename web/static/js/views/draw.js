// Drawing a puzzle.

import { newDraft } from "../editor/drafts.js";
import { Editor } from "../editor/editor.js";
import { exportDialog } from "../exporting.js";
import { playPuzzle } from "../keep/games.js";
import { addToSheets } from "../keep/sheets.js";
import { Undoable } from "../keep/undoable.js";
import { go } from "../router.js";

export const drawn = new Undoable("drawn", newDraft());

export function drawView() {
  const editor = new Editor(drawn, { resizable: true, onPhoto: false });
  const play = (record) => {
    playPuzzle(record);
    go("play");
  };
  editor.layOut(editor.action("play", "Play this puzzle", play, { class: "primary" }), [
    editor.action("share", "Export", exportDialog),
    editor.action("print", "Add to print", (record) => addToSheets([record])),
  ]);
  return editor.asView();
}
