// What can be done with the game as a whole.

import { button, card } from "../controls.js";
import { complain, notify, whileBusy } from "../dialogs.js";
import { html } from "../dom.js";
import { downloadsDialog } from "../downloads.js";
import { exportDialog, saveAs } from "../exporting.js";
import { cellsOf, puzzleOf } from "../grids.js";
import { drawingOf } from "../keep/drawings.js";
import { savedRecord } from "../keep/games.js";
import { addToSheets } from "../keep/sheets.js";
import { Upload } from "../keep/uploads.js";
import { showPicture } from "../pictures.js";
import { go } from "../router.js";
import { ask } from "../server.js";
import { clearEntries, fillIn, resetOptions } from "./moves.js";
import { newGameDialog } from "./new_game.js";

/** The cells whose entries are not those of the solution; nothing if that is not known. */
export async function mistakesOf(game) {
  const solution = await solutionOf(game);
  const { entries } = game.now;
  const isWrong = ([row, col]) => entries[row][col] && entries[row][col] !== solution[row][col];
  return solution && cellsOf(entries).filter(isWrong);
}

export function gameActions(game) {
  const { photo, stem } = game.about;

  async function solve() {
    const solution = await solutionOf(game);
    if (!solution) return;
    game.change(fillIn(game.now, solution));
    notify("The solution is filled in. Undo takes it back.");
  }

  async function solveOnPhoto() {
    const upload = await Upload.open(photo.id);
    if (!upload) return complain(new Error("The photo is no longer kept in this browser."));
    const record = { ...puzzleOf(game.now), ...photo.reading };
    showPicture(upload.file, stem ?? upload.stem(), record, "solution");
  }

  const edit = () => {
    const about = { game: game.id, review: game.about.review, origin: { photo, stem } };
    const drawing = drawingOf(puzzleOf(game.now), about);
    go(`draw/${drawing.id}`);
  };
  const actions = html(
    "div",
    { class: "actions" },
    button("plus", "New puzzle", newGameDialog),
    button("reset", "Reset options", () => game.change(resetOptions())),
    button("trash", "Clear entries", () => game.change(clearEntries(game.now))),
    button("download", "Save game", () => saveAs(savedRecord(game), "json", stem).catch(complain)),
    button("share", "Export", () => exportDialog(savedRecord(game), stem)),
    button("print", "Add to print", () => addToSheets([savedRecord(game)])),
    button("download", "Lesson or picture", () => downloadsDialog(savedRecord(game), stem)),
    button("pencil", "Edit puzzle", edit),
    button("eye", "Show solution", solve),
    photo && new Upload(photo.id).isKept && button("image", "Solution on photo", solveOnPhoto),
  );
  return card("Game", actions);
}

async function solutionOf(game) {
  const record = await whileBusy("Solving…", (signal) =>
    ask("api/solve", puzzleOf(game.now), {}, signal),
  );
  if (!record || record.solution) return record?.solution;
  const cause = { multiple: "has several solutions", none: "has no solution" }[record.status];
  complain(new Error(`This puzzle ${cause ?? "was not solved in the time allowed"}.`));
}
