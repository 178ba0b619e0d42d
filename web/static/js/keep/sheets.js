// The puzzles that are waiting to be printed, and how.

import { complain, notify } from "../dialogs.js";
import { counted, puzzleOf } from "../grids.js";
import { setup } from "../server.js";
import { Thing } from "./things.js";

const BLANK = { puzzles: [], perPage: 4, paper: "a4", answers: false, grades: true };

export const printList = () => new Thing("sheets", "list", { now: BLANK });

export function addToSheets(records) {
  const sheets = printList();
  const { puzzles } = sheets.now;
  const added = records
    .slice(0, setup.mostPrinted - puzzles.length)
    .map((record) => ({ ...puzzleOf(record), review: record.review }));
  sheets.change({ puzzles: [...puzzles, ...added] });
  if (added.length < records.length) {
    complain(
      new Error(`Only ${added.length} were added: a PDF holds ${setup.mostPrinted} puzzles.`),
    );
  } else {
    notify(`Added ${counted(added.length, "puzzle")} to print.`);
  }
}
