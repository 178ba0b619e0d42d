// What can be done with the game as a whole.

import { button, card } from "../controls.js";
import { complain, notify, whileBusy } from "../dialogs.js";
import { html } from "../dom.js";
import { draftOf } from "../editor/drafts.js";
import { exportDialog, saveAs } from "../exporting.js";
import { puzzleOf } from "../grids.js";
import { game, savedRecord } from "../keep/games.js";
import { addToSheets } from "../keep/sheets.js";
import { upload } from "../keep/upload.js";
import { showOnPhoto } from "../on_photo.js";
import { go } from "../router.js";
import { ask } from "../server.js";
import { drawn } from "../views/draw.js";
import { clearEntries, fillIn, resetOptions } from "./moves.js";

export function gameActions() {
  const onPhoto = button("image", "Solution on photo", () =>
    showOnPhoto({ ...puzzleOf(game.now), ...game.now.photo.reading }, "solution"),
  );
  const actions = html(
    "div",
    { class: "actions" },
    button("reset", "Reset options", () => game.change(resetOptions())),
    button("trash", "Clear entries", () => game.change(clearEntries(game.now))),
    button("download", "Save game", () => saveAs(savedRecord(game.now), "json").catch(complain)),
    button("share", "Export", () => exportDialog(savedRecord(game.now))),
    button("print", "Add to print", () => addToSheets([game.now])),
    button("pencil", "Edit puzzle", edit),
    button("eye", "Show solution", solve),
    onPhoto,
  );
  const update = () => (onPhoto.hidden = !game.now.photo || game.now.photo.id !== upload.found?.id);
  return { element: card("Game", actions), update };
}

function edit() {
  drawn.change(draftOf(puzzleOf(game.now)));
  go("draw");
}

async function solve() {
  const record = await whileBusy("Solving…", (signal) =>
    ask("api/solve", puzzleOf(game.now), {}, signal),
  );
  if (!record) return;
  if (!record.solution) {
    const cause = { multiple: "has several solutions", none: "has no solution" }[record.status];
    return complain(new Error(`This puzzle ${cause ?? "was not solved in the time allowed"}.`));
  }
  game.change(fillIn(game.now, record.solution));
  notify("The solution is filled in. Undo takes it back.");
}
